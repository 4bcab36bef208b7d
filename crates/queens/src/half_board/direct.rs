//! Pairs the placements of two quadrants that make a half by themselves, straight from their tables.
//!
//! With no loose queen, each set of ranks on one side meets just one on the other. So nothing is
//! worth laying out as in [`pairing`](super::pairing): a vector of one side stays in registers
//! while those of the other pass by.

use std::ops::Range;

use standoff_simd::{LANES, Vector};

use super::attacks::{DIAGONALS, GUARD};
use super::list::Writer;
use super::packing::{Move, Packer};
use super::quadrant::Placements;

/// The most pairs of two [`Strip`]s.
pub(super) const MOST_PAIRS: usize = LANES * LANES;

/// The placements of one quadrant, and how to read them.
#[derive(Clone, Copy)]
pub(super) struct Side<'a, const WORDS: usize> {
    placements: Placements<'a>,
    packer: Packer<WORDS>,
    /// Bring the diagonals that both quadrants have into half a word for each direction.
    to_shared: [Move; 2],
}

/// Up to a vector of placements on the same ranks.
#[derive(Clone, Copy)]
pub(super) struct Strip<V, const WORDS: usize> {
    /// The diagonals that they attack in the other quadrant.
    shared: V,
    signatures: [V; WORDS],
    len: usize,
}

impl<'a, const WORDS: usize> Side<'a, WORDS> {
    /// For a quadrant whose diagonals from `first_shared` on are those of the right one.
    #[inline(always)]
    pub(super) fn new(
        placements: Placements<'a>,
        packer: Packer<WORDS>,
        first_shared: usize,
    ) -> Self {
        let to = |bit: i32| Move::new(DIAGONALS, bit - first_shared as i32, 0x7fff << bit);
        Self { placements, packer, to_shared: [to(0), to(16)] }
    }

    /// The first placements of a range.
    #[inline(always)]
    pub(super) fn strip<V: Vector>(&self, range: Range<u32>) -> Strip<V, WORDS> {
        let lines = self.placements.load::<V>(range.start as usize);
        Strip {
            shared: self.to_shared[0].apply(lines.right) | self.to_shared[1].apply(lines.left),
            signatures: self.packer.signatures(lines.right, lines.left),
            len: range.len().min(LANES),
        }
    }
}

impl<V: Vector, const WORDS: usize> Strip<V, WORDS> {
    /// Writes the signature of each pair of one of these and one of `others` that fit.
    #[inline(always)]
    pub(super) fn try_against(self, others: Self, writer: &mut Writer<WORDS>) {
        // The lanes past the end of the others clash on the guard.
        let others_shared = others.shared | V::splat(GUARD).without(V::first(others.len));
        let (shared, mut signatures) =
            ((self.shared | V::splat(GUARD)).words(), [[0; LANES]; WORDS]);
        for (words, vector) in signatures.iter_mut().zip(self.signatures) {
            *words = vector.words();
        }
        for lane in 0..self.len.min(LANES) {
            let mut joined = others.signatures;
            for (words, own) in joined.iter_mut().zip(&signatures) {
                *words = *words | V::splat(own[lane]);
            }
            writer.push(joined, others_shared.disjoint(V::splat(shared[lane])));
        }
    }
}
