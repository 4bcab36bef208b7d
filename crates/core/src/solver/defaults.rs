//! The questions that a puzzle answers by itself, with a solver's default settings.

use super::{Solutions, Solver};
use crate::model::{Count, Placement, Puzzle, Result};
use crate::trace::Trace;

impl Puzzle {
    /// How many solutions there are.
    pub fn count(&self) -> Result<Count> {
        Solver::new(self).count()
    }

    /// One solution, if there is any.
    pub fn solve(&self) -> Result<Option<Placement>> {
        Solver::new(self).solve()
    }

    /// All the solutions, lazily and in order.
    pub fn solutions(&self) -> Solutions {
        Solver::new(self).solutions()
    }

    /// The textbook search for those solutions, step by step.
    pub fn trace(&self) -> Result<Trace> {
        Solver::new(self).trace()
    }
}
