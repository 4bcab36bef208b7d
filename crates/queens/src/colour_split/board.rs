//! The four quarters of the board, and the diagonals through their squares.
//!
//! A quarter is the squares on the even or the odd ranks, and on the even or the odd files. Its ranks
//! and files are numbered among themselves, so that a set of them has at most 16 bits. A colour is two
//! quarters, and has at most 32 diagonals each way.

use crate::sets::{all, members};

/// The most ranks or files of a quarter.
pub(super) const SIDE: usize = 16;

/// A placement of one colour, as the diagonals that it leaves free: the falling ones in the low half,
/// and the rising ones in the high half.
pub(super) type Node = u64;

/// One rank of a quarter.
#[derive(Clone, Copy, Default)]
pub(super) struct Rank {
    /// The files that have an open square.
    pub(super) open: u32,
    /// The two diagonals of its first square. Each later file has the next two.
    pub(super) falling: usize,
    pub(super) rising: usize,
}

impl Rank {
    /// The diagonals of its first square.
    #[inline(always)]
    pub(super) fn first(self) -> Node {
        1 << self.falling | 1 << 32 << self.rising
    }

    /// The files on which the node leaves a square free.
    #[inline(always)]
    pub(super) fn free(self, node: Node) -> u32 {
        self.open & node as u32 >> self.falling & (node >> 32) as u32 >> self.rising
    }
}

pub(super) struct Quarter {
    pub(super) ranks: Vec<Rank>,
    pub(super) files: usize,
    /// Its ranks from the middle of the board outwards. Those in the middle are attacked most, so a
    /// search that begins with them has the fewest nodes.
    pub(super) order: Vec<usize>,
}

/// The squares of one colour.
pub(super) struct Colour {
    /// Those on the even files, whose placements are listed.
    pub(super) head: Quarter,
    /// Those on the odd files, whose placements are tallied by their files.
    pub(super) tail: Quarter,
}

impl Quarter {
    /// `ranks` and `files` are 0 for the even ones, and 1 for the odd.
    fn new(open: &[u32], ranks: usize, files: usize) -> Self {
        let n = open.len();
        let rank = |rank: usize| Rank {
            open: members(open[rank])
                .filter(|file| file % 2 == files)
                .map(|file| 1 << (file / 2))
                .sum(),
            falling: (rank + files) / 2,
            rising: (n - 1 - rank + files) / 2,
        };
        let mut order = Vec::from_iter(0..(n + 1 - ranks) / 2);
        order.sort_by_key(|at| (2 * (2 * at + ranks)).abs_diff(n - 1));
        Self { ranks: (ranks..n).step_by(2).map(rank).collect(), files: (n + 1 - files) / 2, order }
    }

    /// The ranks of a set, from the middle of the board outwards.
    pub(super) fn in_order(&self, set: u32) -> impl Iterator<Item = Rank> {
        self.order.iter().filter(move |&rank| set >> rank & 1 == 1).map(|&rank| self.ranks[rank])
    }

    /// The ranks that have an open square.
    pub(super) fn open_ranks(&self) -> u32 {
        self.ranks.iter().enumerate().map(|(at, rank)| u32::from(rank.open != 0) << at).sum()
    }

    /// The files that have an open square.
    pub(super) fn open_files(&self) -> u32 {
        self.ranks.iter().fold(0, |files, rank| files | rank.open)
    }

    pub(super) fn all_ranks(&self) -> u32 {
        all(self.ranks.len())
    }
}

impl Colour {
    /// The colour of a1, and then the other.
    pub(super) fn both(open: &[u32]) -> [Self; 2] {
        [0, 1].map(|ranks| Self {
            head: Quarter::new(open, ranks, 0),
            tail: Quarter::new(open, 1 - ranks, 1),
        })
    }
}

/// The four sets that the dark queens use, which leave the rest to the light ones.
pub(super) type Sets = [u32; 4];

/// The places in [`Sets`]. The lowest bit of each is the parity of its lines.
pub(super) const EVEN_FILES: usize = 0;
pub(super) const ODD_FILES: usize = 1;
pub(super) const EVEN_RANKS: usize = 2;
pub(super) const ODD_RANKS: usize = 3;

/// The board whose only open squares are those that queens on these sets may use.
pub(super) fn restricted(open: &[u32], sets: Sets) -> Vec<u32> {
    let is_dark = |first: usize, line: usize| sets[first + line % 2] >> (line / 2) & 1 == 1;
    let rank = |(rank, &files): (usize, &u32)| {
        let is_used = |file: &usize| {
            [is_dark(EVEN_RANKS, rank), is_dark(EVEN_FILES, *file)]
                == [(rank + file).is_multiple_of(2); 2]
        };
        members(files).filter(is_used).map(|file| 1 << file).sum()
    };
    open.iter().enumerate().map(rank).collect()
}
