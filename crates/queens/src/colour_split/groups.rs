//! The nodes that have a whole core, sorted by their files.

use standoff_simd::{Aligned, LANES, Vector, first_lanes};

/// The nodes that one vector holds: their falling diagonals, and then their rising ones.
pub(super) const OCTET: usize = LANES / 2;

/// The octets of a full group. No more can be counted together in registers.
pub(super) const OCTETS: usize = 4;

/// The nodes of a full group.
pub(super) const GROUP: usize = OCTETS * OCTET;

/// Where there is no node, a group has one that leaves nothing free.
pub(super) type Group = [Aligned; OCTETS];

/// A node's turn: the place of its group in the high half, and how many nodes that has had before it in
/// the low half.
pub(super) type Turn = u32;

/// A group for each set of files.
#[derive(Default)]
pub(super) struct Groups {
    pub(super) groups: Vec<Group>,
    /// The next turn of each, and then a vector more.
    pub(super) turns: Vec<Turn>,
    /// The turns of the groups that hold one octet, two, and so on.
    lists: [Vec<Turn>; OCTETS],
}

pub(super) fn place_of(turn: Turn) -> usize {
    (turn >> 16) as usize
}

/// Replaces the files of each node by its turn. This is a loop of its own, as a CPU will not read a turn
/// that may have changed until it knows where all earlier nodes go.
#[inline(always)]
pub(super) fn enrol(files: &mut [u32], places: &[u16; 1 << 16], turns: &mut [Turn]) {
    for files in files {
        let turn = &mut turns[usize::from(places[usize::from(*files as u16)])];
        *files = *turn;
        *turn += 1;
    }
}

/// Puts a node in its group, and tells whether that is now full.
#[inline(always)]
pub(super) fn put(group: &mut Group, turn: Turn, falling: u32, rising: u32) -> bool {
    let at = turn as usize % GROUP;
    let words = &mut group[at / OCTET].0;
    (words[at % OCTET], words[OCTET + at % OCTET]) = (falling, rising);
    at == GROUP - 1
}

impl Groups {
    /// Room for so many groups.
    pub(super) fn new(groups: usize) -> Self {
        let turns = Vec::from_iter((0..groups + LANES).map(|place| (place as Turn) << 16));
        Self {
            groups: vec![Group::default(); groups],
            lists: std::array::from_fn(|_| turns.clone()),
            turns,
        }
    }

    /// Lists the first so many groups by the octets that they hold, and begins their turns anew.
    #[inline(always)]
    pub(super) fn sort_out<V: Vector>(
        &mut self,
        groups: usize,
    ) -> ([&[Turn]; OCTETS], &mut [Group]) {
        let mut lens = [0; OCTETS];
        for first in (0..groups).step_by(LANES) {
            let turns = V::load(&self.turns[first..]);
            let nodes = turns & V::splat(GROUP as u32 - 1);
            let octets = (nodes + V::splat(OCTET as u32 - 1)).down(OCTET.ilog2());
            for (at, len) in lens.iter_mut().enumerate() {
                let chosen = (octets ^ V::splat(at as u32 + 1)).disjoint(V::splat(!0))
                    & first_lanes(groups - first);
                turns.compress(chosen, &mut self.lists[at][*len..]);
                *len += chosen.count_ones() as usize;
            }
            self.turns[first..][..LANES].copy_from_slice(&(turns & V::splat(!0xffff)).words());
        }
        (std::array::from_fn(|at| &self.lists[at][..lens[at]]), &mut self.groups)
    }
}
