//! A list of nodes that have the same number of queens, and wait for one more.

use standoff_simd::{LANES, Mask, Vector, first_lanes};

use super::board::{Node, Rank};

/// The most nodes that get a child at a time. The levels then stay in the first cache.
pub(super) const STEP: usize = 128;

/// A level is worked on once it has a step of nodes, so it never has two. This is a power of two, as a
/// remainder then spares checking a place.
const ROOM: usize = 2 * STEP;

/// The place of a node's free squares in its word of files.
const FREE: u32 = 16;

/// Nodes, as three lists of words.
pub(super) struct Level {
    /// The diagonals that they leave free.
    pub(super) falling: [u32; ROOM + LANES],
    pub(super) rising: [u32; ROOM + LANES],
    /// The files that they may not use; and above those, the squares of the next rank that are still to
    /// be tried, of which there is at least one.
    pub(super) files: [u32; ROOM + LANES],
    pub(super) len: usize,
}

/// A vector of nodes.
#[derive(Clone, Copy)]
struct Nodes<V> {
    falling: V,
    rising: V,
    files: V,
}

impl Default for Level {
    fn default() -> Self {
        Self { falling: [0; _], rising: [0; _], files: [0; _], len: 0 }
    }
}

impl Level {
    /// Adds up to a step of nodes that use these files. If there is a `next` rank, only those are added
    /// that leave a square of it free.
    pub(super) fn extend(&mut self, nodes: &[Node], next: Option<Rank>, files: u32) {
        let mut len = self.len;
        for &node in nodes {
            let (at, free) = (len % ROOM, next.map_or(0, |rank| rank.free(node) & !files));
            (self.falling[at], self.rising[at], self.files[at]) =
                (node as u32, (node >> 32) as u32, free << FREE | files);
            len += usize::from(free != 0 || next.is_none());
        }
        self.len = len;
    }

    pub(super) fn nodes(&self) -> impl Iterator<Item = Node> {
        let halves = self.falling[..self.len].iter().zip(&self.rising);
        halves.map(|(&falling, &rising)| Node::from(falling) | Node::from(rising) << 32)
    }

    /// Gives each of the last nodes a queen on its first free square of the rank, and keeps those that
    /// have another. The children go to the next level. If there is a `next` rank, only those go that
    /// leave a square of it free.
    #[inline(always)]
    pub(super) fn step<V: Vector>(&mut self, rank: Rank, next: Option<Rank>, children: &mut Self) {
        let (first, end) = (self.len.saturating_sub(STEP), self.len);
        let (mut at, mut kept, mut born) = (first, first, children.len);
        while at < end {
            let (mut parents, lanes) = (self.load::<V>(at), first_lanes(end - at));
            let free = parents.files.down(FREE);
            let queen = free.without(free + V::splat(!0));
            let mut nodes = Nodes {
                falling: parents.falling ^ queen.up(rank.falling as u32),
                rising: parents.rising ^ queen.up(rank.rising as u32),
                files: parents.files & V::splat(0xffff) | queen,
            };
            if let Some(next) = next {
                let free =
                    nodes.falling.down(next.falling as u32) & nodes.rising.down(next.rising as u32);
                nodes.files =
                    nodes.files | (free & V::splat(next.open)).without(nodes.files).up(FREE);
                born = children.keep(born, nodes, lanes);
            } else {
                children.store(born, nodes);
                born += LANES.min(end - at);
            }
            parents.files = parents.files ^ queen.up(FREE);
            kept = self.keep(kept, parents, lanes);
            at += LANES;
        }
        (self.len, children.len) = (kept, born);
    }

    #[inline(always)]
    fn load<V: Vector>(&self, at: usize) -> Nodes<V> {
        let at = at % ROOM;
        Nodes {
            falling: V::load(&self.falling[at..]),
            rising: V::load(&self.rising[at..]),
            files: V::load(&self.files[at..]),
        }
    }

    #[inline(always)]
    fn store<V: Vector>(&mut self, at: usize, nodes: Nodes<V>) {
        let at = at % ROOM;
        self.falling[at..][..LANES].copy_from_slice(&nodes.falling.words());
        self.rising[at..][..LANES].copy_from_slice(&nodes.rising.words());
        self.files[at..][..LANES].copy_from_slice(&nodes.files.words());
    }

    /// Writes those of the lanes that have a free square, and gives the place after them.
    #[inline(always)]
    fn keep<V: Vector>(&mut self, at: usize, nodes: Nodes<V>, lanes: Mask) -> usize {
        let kept = lanes & !nodes.files.disjoint(V::splat(!0 << FREE));
        nodes.falling.compress(kept, &mut self.falling[at % ROOM..]);
        nodes.rising.compress(kept, &mut self.rising[at % ROOM..]);
        nodes.files.compress(kept, &mut self.files[at % ROOM..]);
        at + kept.count_ones() as usize
    }
}
