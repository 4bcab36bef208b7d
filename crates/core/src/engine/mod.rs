//! The engines. Each reads a [`Problem`](crate::problem::Problem), and may decline it.

pub(crate) mod backtrack;
pub(crate) mod queens;
pub(crate) mod repair;
pub(crate) mod rook_numbers;
pub(crate) mod sat;
pub(crate) mod sweep;

use crate::keyword::keywords;
use crate::problem::Word;
use crate::run::{Run, Work};
use crate::{Error, Result};

keywords! {
    /// A method of answering. The planner picks one; forcing another is an independent check.
    pub enum Engine {
        /// Depth-first search. It takes every puzzle and every question.
        Backtrack,
        /// Counts n queens on an n by n board by joining half boards.
        Queens,
        /// Counts by merging partial placements that leave the same future.
        Sweep,
        /// Counts rooks, bishops and their like by a recurrence.
        RookNumbers,
        /// Finds one solution by local search, also on a huge board. It cannot prove that there is none.
        Repair,
        /// Finds solutions, or proves that there are no more, with a SAT solver.
        Sat,
    }
}

impl Engine {
    /// Whether it never sees a solution, so that one must be found by counting.
    pub(crate) fn only_counts(self) -> bool {
        matches!(self, Self::Queens | Self::Sweep | Self::RookNumbers)
    }

    pub(crate) fn unsuited(self, reason: impl Into<String>) -> Error {
        Error::Unsuited { engine: self, reason: reason.into() }
    }
}

/// How far a [`Finder`] got.
pub(crate) enum Step {
    Found(Word),
    OutOfFuel,
    /// Every solution has been found.
    Exhausted,
    /// The engine can do no more, and has proved nothing.
    Retired,
}

/// An engine that looks for solutions in any order, and can be set aside and taken up again.
pub(crate) trait Finder: Send {
    /// Works until it finds a solution or has spent `fuel`. It may find a solution twice.
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step>;
}
