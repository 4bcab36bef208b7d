//! The rules that no clash, clause or cardinality constraint can state, as a search applies them.
//!
//! Each such rule is one module with a [`Propagate`]. A search knows the open choices by bits of its own.

use super::{Cardinality, Choice, PlacedPiece, Problem};
use crate::runtime::Work;

/// A kind, and the number of its square.
pub(crate) type Piece = (usize, usize);

/// A part of a solution cannot be completed.
pub(crate) struct Dead;

/// Some open choices to branch on, which are in [`Propagate::options`].
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    /// Every solution has one of so many.
    OneOf(u32),
    /// They are the blockers, which are best placed first.
    Blockers,
}

/// What one rule makes of a part of a solution. With no choice open, its verdict must be exact.
pub(crate) trait Propagate: Send + Sync {
    /// Closes choices that cannot join those `chosen`, and says where to branch, if it knows.
    /// `held` is what each cardinality constraint has so far.
    fn propagate(
        &mut self,
        chosen: &[usize],
        held: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead>;

    /// The choices of its last demand, and perhaps some that are closed.
    fn options(&self) -> &[u64] {
        &[]
    }

    /// Whether the blockers are all placed, so that the rule can be put as clashes.
    fn is_past_blockers(&self, _open: &[u64]) -> bool {
        false
    }

    /// What the calls since the last one cost.
    fn take_work(&mut self) -> Work;

    fn boxed(&self) -> Box<dyn Propagate>;
}

/// A problem as a search numbers it.
pub(super) struct Bits<'a> {
    pub(super) problem: &'a Problem,
    pub(super) cardinalities: &'a [&'a Cardinality],
    pub(super) words: usize,
    pub(super) bit: &'a dyn Fn(Choice) -> usize,
}

impl Bits<'_> {
    /// Something of each open choice, by its bit.
    pub(super) fn tabulate<T: Clone + Default>(&self, of: impl Fn(Choice) -> T) -> Vec<T> {
        let mut table = vec![T::default(); 64 * self.words];
        self.problem.open.ones().for_each(|choice| table[(self.bit)(choice)] = of(choice));
        table
    }

    /// The pieces that are taken, and those of each bit, with their squares numbered in this way.
    pub(super) fn pieces(
        &self,
        square: impl Fn(PlacedPiece) -> usize,
    ) -> (Vec<Piece>, Vec<Vec<Piece>>) {
        let of =
            |choice| self.problem.pieces(choice).iter().map(|&piece| (piece.kind, square(piece)));
        let taken = self.problem.taken.iter().flat_map(|&choice| of(choice)).collect();
        (taken, self.tabulate(|choice| of(choice).collect()))
    }
}
