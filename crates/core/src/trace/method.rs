//! The methods of search that a course compares.

use crate::model::error::read_keywords;
use crate::model::keyword::keywords;

keywords! {
    /// A way to search, for [`Solver::trace_by`](crate::Solver::trace_by). The descriptions are for queens, which stand
    /// one to a file. In other puzzles, any group of squares that needs a piece takes the place of a file.
    #[derive(Default)]
    pub enum SearchMethod {
        /// The textbook search. It tries each square of a file in turn, and then goes on to the next file.
        #[default]
        Backtrack,
        /// In the same order, but a piece removes the squares that it attacks, and is taken back at once if a file
        /// has none left.
        ForwardChecking,
        /// Forward checking that fills the file with the fewest squares left. The letters stand for minimum remaining
        /// values.
        Mrv,
        /// Forward checking that also removes each square which clashes with all those left in another file.
        ArcConsistency,
        /// It puts all the pieces down, and keeps moving one that is in conflict to a square with the fewest conflicts.
        MinConflicts,
    }
}

read_keywords!(SearchMethod);

impl SearchMethod {
    /// Whether it meets every solution, and so can prove that there is none.
    pub fn is_complete(self) -> bool {
        self != Self::MinConflicts
    }
}

/// How much work a search took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The pieces that were put down, also those that were taken back at once. A move puts a piece down too.
    pub placements: u64,
    /// The pieces that were taken back.
    pub backtracks: u64,
    /// The solutions that were met.
    pub solutions: u64,
}
