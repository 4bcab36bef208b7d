//! The questions about the best solutions.

use super::Solver;
use super::witness::{checked, explain_none};
use crate::model::{Error, Fault, FaultKind, Objective, Placement, Result, checker};

impl Solver {
    /// What `max` or `min` comes to, proved, without counting the solutions. That is the number of
    /// pieces of the kinds with that amount; the other kinds are no part of it. `None` means that there
    /// is proved to be no solution.
    ///
    /// ```
    /// use standoff_core::{Amount, Board, Puzzle, Solver, Standard};
    ///
    /// let puzzle = Puzzle::builder(Board::square(8)?).piece(Standard::Bishop, Amount::Max).build()?;
    /// assert_eq!(Solver::new(&puzzle).optimum()?, Some(14));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn optimum(&self) -> Result<Option<u64>> {
        if !self.puzzle.has_optimum() {
            return Err(Error::NoOptimum);
        }
        Ok(self.best_value()?.map(i64::unsigned_abs))
    }

    /// The same for a puzzle with an [`Objective`](crate::Objective) too: the proved
    /// [value](Placement::value) of its solutions, which may be below 0.
    pub fn best_value(&self) -> Result<Option<i64>> {
        if !self.puzzle.seeks_best() {
            return Err(Error::NoOptimum);
        }
        let whole = Self { assumptions: None, ..self.clone() }.distinct(false);
        let run = whole.run();
        let best = match whole.solve_without_table(&run)? {
            Some(best) => best,
            None => {
                let settled = whole.settle_whole(&run)?;
                if settled.witness.is_none() {
                    explain_none(&settled, &run);
                }
                let best = settled.witness.as_ref().map(|best| settled.compiled.placement(best));
                best.map(checked).transpose()?
            }
        };
        run.note(|summary| summary.placed = best.as_ref().map(|best| best.len() as u64));
        Ok(best.map(|best| best.value()))
    }

    /// Everything that is wrong with an attempt at this puzzle; nothing, if it is a solution.
    /// An attempt that keeps all the rules is then held against the proved optimum.
    pub fn judge(&self, attempt: &Placement) -> Result<Vec<Fault>> {
        let run = self.run();
        let attempt = attempt.moved_to(&self.puzzle)?;
        let mut faults = checker::faults(&attempt);
        if !faults.is_empty() || !self.puzzle.seeks_best() {
            return Ok(faults);
        }
        let (own, settled) = (attempt.value(), self.settle_whole(&run)?);
        let best = settled.witness.as_ref().map(|best| settled.compiled.placement(best).value());
        if let Some(best) = best.filter(|&best| best != own) {
            let message = match (self.puzzle.rules().objective(), self.puzzle.maximizes()) {
                (None, true) => format!("{own} placed, but the most that fit are {best}"),
                (None, false) => format!("{own} placed, but the fewest that do are {best}"),
                (Some(Objective::Covered), _) => {
                    format!("it covers {own} squares, but the best placements cover {best}")
                }
                (Some(_), _) => format!("its score is {own}, but the best score is {best}"),
            };
            faults.push(Fault::new(FaultKind::NotOptimal, message, []));
        }
        Ok(faults)
    }
}
