//! The lines of a quadrant that some queens attack, in two words.

use standoff_simd::{Mask, Vector};

use super::packing::{Diagonals, Move};

/// Where the ranks start in each word, and how many of them the first word holds.
const FIRST_RANK: u32 = 24;
const LOW_RANKS: u32 = 32 - FIRST_RANK;

/// How many files a quadrant of `side` ranks has: as many, or fewer if their diagonals do not fit.
pub(super) fn quadrant_files(side: usize) -> usize {
    side.min(FIRST_RANK as usize + 1 - side)
}

/// The bits of each word that are diagonals.
pub(super) const DIAGONALS: u32 = (1 << FIRST_RANK) - 1;

/// A line that no queen attacks. Every probe claims it, so that the padding of a table never fits.
pub(super) const GUARD: u32 = 1 << 31;

/// A word for each direction of diagonals, with the ranks in their spare bits and the [`GUARD`] in
/// `left`. Queens on different files fit together if their lines share no bit.
#[derive(Clone, Copy)]
pub(super) struct Attacks<W> {
    pub(super) right: W,
    pub(super) left: W,
}

impl<V: Vector> Attacks<V> {
    /// The same `diagonals` and `ranks` in every lane.
    #[inline(always)]
    pub(super) fn splat(diagonals: Diagonals, ranks: u32) -> Self {
        Self {
            right: V::splat(diagonals.right as u32 & DIAGONALS | ranks << FIRST_RANK),
            left: V::splat(diagonals.left as u32 & DIAGONALS | ranks >> LOW_RANKS << FIRST_RANK),
        }
    }

    /// The same, to be tried against a table.
    #[inline(always)]
    pub(super) fn probe(diagonals: Diagonals, ranks: u32) -> Self {
        let Self { right, left } = Self::splat(diagonals, ranks);
        Self { right, left: left | V::splat(GUARD) }
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self { right: self.right | other.right, left: self.left | other.left }
    }

    /// As another quadrant of the same half sees them, given the move to its numbers of diagonals.
    #[inline(always)]
    pub(super) fn moved(self, across: Move) -> Self {
        let diagonals = V::splat(DIAGONALS);
        Self {
            right: across.apply(self.right) | self.right.without(diagonals),
            left: across.apply(self.left) | self.left.without(diagonals),
        }
    }

    /// The set of ranks, of lines that lack the guard.
    #[inline(always)]
    pub(super) fn ranks(self) -> V {
        self.right.down(FIRST_RANK) | self.left.down(FIRST_RANK).up(LOW_RANKS)
    }

    /// The lanes in which the two share no line.
    #[inline(always)]
    pub(super) fn clear_of(self, other: Self) -> Mask {
        let shared = self.right & other.right | self.left & other.left;
        shared.disjoint(shared)
    }
}
