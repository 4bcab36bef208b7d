//! Many small searches in one puzzle, as parts of one question.

use std::sync::Arc;

use super::Solver;
use super::witness::{checked, explain_none};
use crate::model::{Placement, Puzzle, Result};
use crate::plan::{self, Settled};
use crate::problem::{Compiled, PlacedPiece};
use crate::runtime::Run;

/// Finds the solutions that have some pieces and lack others.
pub(crate) struct Completions<'a> {
    settled: Arc<Settled>,
    run: &'a Run,
}

impl Solver {
    /// They pay no heed to assumptions.
    pub(crate) fn completions<'a>(&self, run: &'a Run) -> Result<Completions<'a>> {
        Ok(Completions { settled: self.settle_whole(run)?, run })
    }
}

impl<'a> Completions<'a> {
    /// For a puzzle other than the one that was asked about.
    pub(crate) fn of(puzzle: &Puzzle, run: &'a Run) -> Result<Self> {
        let compiled = Arc::new(Compiled::new(puzzle, run)?);
        Ok(Self { settled: Arc::new(plan::settle(compiled, run)?), run })
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.settled.compiled.puzzle
    }

    /// What `max` or `min` comes to.
    pub(crate) fn optimum(&self) -> Option<u64> {
        self.settled.optimum
    }

    /// `most` of them, or all if there are fewer.
    pub(crate) fn find(
        &self,
        with: impl IntoIterator<Item = PlacedPiece>,
        without: impl IntoIterator<Item = PlacedPiece>,
        most: usize,
    ) -> Result<Vec<Placement>> {
        let compiled = &self.settled.compiled;
        let (forced, forbidden) = (compiled.choices_of(with), compiled.choices_of(without));
        let mut found = Vec::new();
        for case in &self.settled.cases {
            self.run.check()?;
            let case = case.restrict(forced.iter().copied(), forbidden.iter().copied());
            found.extend(plan::find(&case, most - found.len(), self.run)?.value);
        }
        found.iter().map(|selection| checked(compiled.placement(selection))).collect()
    }

    /// Tells the observer why the puzzle has no solution, where that is plain.
    pub(crate) fn note_obstacle(&self) {
        explain_none(&self.settled, self.run);
    }
}
