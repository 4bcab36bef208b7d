//! One solution of more queens than a table suits.

use super::witness::checked;
use super::{Assumptions, Solver};
use crate::engine::goal;
use crate::model::{Engine, Error, Placement, Puzzle, Result};
use crate::runtime::Run;

impl Solver {
    /// The puzzle with what is assumed as givens, if it is such.
    pub(super) fn many_queens(&self, run: &Run) -> Option<Puzzle> {
        let is_many = self.puzzle.is_large() && self.puzzle.is_plain_queens();
        if self.up_to.is_some() || !is_many || !run.allows(Engine::Repair) {
            return None;
        }
        let Some(Assumptions { placed, empty }) = self.assumptions.as_deref() else {
            return Some(self.puzzle.clone());
        };
        let queen = &self.puzzle.kinds()[0];
        let squares = placed.iter().map(|piece| piece.square);
        let new = squares.filter(|at| queen.given().binary_search(at).is_err());
        // Givens could change an optimum, and assumptions do not.
        let is_same = empty.is_empty() && !queen.amount().is_optimum();
        is_same.then(|| self.puzzle.to_builder().given(queen.name(), new).build().ok())?
    }

    pub(super) fn solve_many_queens(
        &self,
        queens: &Puzzle,
        run: &Run,
    ) -> Result<Option<Placement>> {
        let outcome = Engine::Repair.reach(&goal::place_queens(queens, run))?;
        if run.verifies() && (outcome.is_err() || queens.has_optimum()) {
            return Err(Error::Unverified { engine: Engine::Repair });
        }
        match outcome {
            Ok(placement) => {
                let solution = checked(placement)?;
                let is_own = self.assumptions.is_none();
                let solution = if is_own { solution } else { solution.moved_to(&self.puzzle)? };
                run.check().map(|()| Some(solution))
            }
            Err(reason) => {
                run.note(|summary| summary.reason = Some(reason));
                Ok(None)
            }
        }
    }
}
