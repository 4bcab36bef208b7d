//! What the search for an optimum needs to know of the thing that is to be best.

use std::ops::Range;

use crate::problem::{Cardinality, Choice, Compiled, Problem};

/// A quantity of a solution, here called its amount, which is a whole number from 0.
pub(super) trait Target {
    fn compiled(&self) -> &Compiled;

    /// The solutions among which the best are sought.
    fn problem(&self) -> &Problem;

    /// Whether a higher amount is better.
    fn maximises(&self) -> bool;

    /// No solution has an amount outside these.
    fn amounts(&self) -> Range<u64>;

    fn amount_in(&self, selection: &[Choice]) -> u64;

    /// The solutions that are at least as good as `amount`, or enough of them to tell if there is one,
    /// given that none is better than those `undecided`.
    fn as_good_as(&self, amount: u64, undecided: &Range<u64>) -> Problem;

    /// What users are told of a bound. `None` if the problem is only one case of the puzzle.
    fn value(&self, amount: u64) -> Option<i64>;

    /// A sum that is best just when the amount is, and whether it is to be high, if there is such.
    fn sum(&self) -> Option<(Cardinality, bool)>;

    /// Whether each amount must be asked for by itself.
    fn is_asked_singly(&self) -> bool {
        false
    }

    /// Whether a solution gives one of each lower amount.
    fn survives_removal(&self) -> bool {
        false
    }
}
