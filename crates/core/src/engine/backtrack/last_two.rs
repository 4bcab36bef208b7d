//! The last two pieces of an army, for sixteen nodes at a time.
//!
//! A node has too few open squares for a loop of its own: the CPU would guess its end wrongly, and
//! that costs more than the work. So the nodes under one [`tail`](super::tail) wait in the lanes of
//! vectors, and all try every square that the tail began with.

use standoff_simd::bits::ones;
use standoff_simd::{LANES, Vector};

/// The most words of 64 bits that a set of squares has.
const MOST_WORDS: usize = 4;

/// How many nodes can wait. Each has at most 2^16 ways, so their sum fits a lane.
const NODES: usize = 512;

/// One word of 32 bits of each node. The extra vector also keeps the columns apart in the cache.
type Column = [u32; NODES + LANES];

/// A square of the last piece but one.
#[derive(Clone, Copy, Default)]
struct Square {
    /// Which word of 32 bits has it, and how far it lies below the highest bit there.
    column: u32,
    below_top: u32,
    /// The squares that it leaves to the last piece.
    kept_open: [u32; 2 * MOST_WORDS],
}

/// Nodes that lack the same two pieces.
pub(super) struct LastTwo {
    /// The open squares of the last piece, and of the one before it.
    open: [[Column; 2 * MOST_WORDS]; 2],
    waiting: usize,
    squares: [Square; 64 * MOST_WORDS],
    square_count: usize,
}

impl LastTwo {
    pub(super) fn new() -> Box<Self> {
        let squares = [Square::default(); _];
        Box::new(Self { open: [[[0; _]; _]; _], waiting: 0, squares, square_count: 0 })
    }

    /// Starts anew. The last piece but one has at most these `squares`, and on each of them leaves
    /// the last piece what `kept_open` says.
    #[inline(always)]
    pub(super) fn begin<const WORDS: usize>(
        &mut self,
        squares: &[u64; WORDS],
        kept_open: impl Fn(usize) -> [u64; WORDS],
    ) {
        let mut count = 0;
        for bit in ones(squares) {
            let square = &mut self.squares[count];
            (square.column, square.below_top) = (bit as u32 / 32, 31 - bit as u32 % 32);
            for (halves, word) in square.kept_open.as_chunks_mut().0.iter_mut().zip(kept_open(bit))
            {
                *halves = [word as u32, (word >> 32) as u32];
            }
            count += 1;
        }
        (self.square_count, self.waiting) = (count, 0);
    }

    /// Whether there is room for a node on each square of one more piece.
    #[inline(always)]
    pub(super) fn has_room<const WORDS: usize>(&self) -> bool {
        self.waiting + 64 * WORDS <= NODES
    }

    /// Adds a node, as the open squares of the last piece and of the one before it.
    #[inline(always)]
    pub(super) fn push<const WORDS: usize>(&mut self, open: [[u64; WORDS]; 2]) {
        let at = self.waiting;
        for (columns, words) in self.open.iter_mut().zip(open) {
            for (index, word) in words.into_iter().enumerate() {
                columns[2 * index][at] = word as u32;
                columns[2 * index + 1][at] = (word >> 32) as u32;
            }
        }
        self.waiting = at + 1;
    }

    /// The ways to finish the nodes that wait, which are then forgotten.
    #[inline(always)]
    pub(super) fn drain<V: Vector, const WORDS: usize>(&mut self) -> u64 {
        let waiting = std::mem::take(&mut self.waiting);
        let [last, before] = &mut self.open;
        // The lanes past the last node are empty, and so count for nothing.
        for column in &mut last[..2 * WORDS] {
            column[waiting..][..LANES].fill(0);
        }
        let mut sums = V::splat(0);
        for first in (0..waiting).step_by(LANES) {
            let mut open = [V::splat(0); 2 * MOST_WORDS];
            for index in 0..2 * WORDS {
                open[index] = V::load(&last[index][first..]);
            }
            for square in &self.squares[..self.square_count] {
                let column = &before[square.column as usize % (2 * MOST_WORDS)];
                let is_open = V::load(&column[first..]).up(square.below_top).signs();
                for (&open, &kept_open) in open[..2 * WORDS].iter().zip(&square.kept_open) {
                    sums = sums + (open & is_open & V::splat(kept_open)).count_ones();
                }
            }
        }
        sums.words().into_iter().sum::<u32>().into()
    }
}
