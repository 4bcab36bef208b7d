//! The questions that count.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::Solver;
use super::witness::explain_none;
use crate::ledger::{Ledger, Shard};
use crate::model::{Count, Engine, Error, Result, Square};
use crate::plan::{Answer, Census, Estimator, census, verify, without_table};
use crate::runtime::{Run, Settings};

impl Solver {
    /// How many solutions there are.
    pub fn count(&self) -> Result<Count> {
        Ok(self.census(Census::Total, &self.run())?.into_iter().sum())
    }

    /// How many solutions have 0 pieces, 1 piece, and so on, up to the most that any has.
    pub fn count_by_amount(&self) -> Result<Vec<Count>> {
        Ok(census::trimmed(self.census(Census::ByAmount, &self.run())?))
    }

    /// For each usable square, how many solutions occupy it.
    pub fn count_by_square(&self) -> Result<BTreeMap<Square, Count>> {
        let board = self.puzzle.board();
        if self.up_to.is_none() {
            return Ok(board.squares().zip(self.census(Census::BySquare, &self.run())?).collect());
        }
        // A class is shown by its first member, and only listing finds those.
        self.puzzle.require_table()?;
        if self.settings.verifies {
            return Err(Error::Unverified { engine: Engine::Backtrack });
        }
        let mut counts: BTreeMap<_, _> = board.squares().map(|s| (s, Count::default())).collect();
        for solution in self.solutions() {
            for (_, square) in solution?.pieces() {
                *counts.entry(square).or_default() += Count::from(1u32);
            }
        }
        Ok(counts)
    }

    /// Opens an empty ledger for a count, or for one shard of it.
    pub fn ledger(&self, census: Census, shard: Shard) -> Result<Ledger> {
        let run = self.run();
        Ledger::open(&*self.group(&run)?, census, shard, &run)
    }

    /// Does the jobs that a ledger lacks, on any machine and any number of threads.
    ///
    /// `save` is shown the ledger about every second, and can stop the work. After an error the
    /// ledger still holds every finished job, so it is worth saving once more in any case.
    ///
    /// Under [`verify`](Self::verify), another engine first counts a few parts of the jobs again.
    pub fn fill(
        &self,
        ledger: &mut Ledger,
        mut save: impl FnMut(&Ledger) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        ledger.fill(|run| self.group(run), |run| self.settle_for_all(run), self.run(), &mut save)
    }

    /// About how many seconds a count would take on one core, from a sample of it. `max` and `min`
    /// are settled in full.
    pub fn estimate(&self, census: Census) -> Result<f64> {
        let settings = &Settings { threads: 1, ..self.settings.clone() };
        let run = &Run::new(settings);
        let mut estimator = Estimator::new(settings, run);
        if let Some(None) = estimator.add_work(|run| self.count_without_table(census, run))? {
            estimator.add_census(census, &*self.settle_for_all(run)?, &*self.group(run)?)?;
        }
        Ok(estimator.seconds())
    }

    fn count_without_table(&self, census: Census, run: &Run) -> Result<Option<Answer<Vec<Count>>>> {
        let is_plain = self.up_to.is_none() && self.assumptions.is_none();
        if is_plain { without_table::count(&self.puzzle, census, run) } else { Ok(None) }
    }

    /// Has engines that need a table confirm counts that were made without one.
    fn verify_by_table(
        &self,
        census: Census,
        answer: &Answer<Vec<Count>>,
        run: &Run,
    ) -> Result<()> {
        self.puzzle.require_table().map_err(|_| Error::Unverified { engine: answer.engine() })?;
        let counts = match census {
            Census::Total => &vec![answer.value.iter().cloned().sum()],
            _ => &answer.value,
        };
        let settled = self.settle_for_all(run)?;
        census.terms(&settled, &*self.group(run)?, run, &mut |slots, subcount| {
            let count = answer.with(counts.get(slots[0]).cloned().unwrap_or_default());
            verify::count(&subcount.problem(), &count, run)
        })
    }

    pub(super) fn census(&self, census: Census, run: &Run) -> Result<Vec<Count>> {
        // The reason why there is no solution takes a table.
        let may_explain = run.series().is_none() && !self.puzzle.is_large();
        if let Some(counts) = self.count_without_table(census, run)?
            && !(may_explain && counts.value.iter().all(Count::is_zero))
        {
            if run.verifies() {
                self.verify_by_table(census, &counts, run)?;
            }
            return Ok(counts.value);
        }
        let settled = self.settle_for_all(run)?;
        let counts = census.take(&settled, &*self.group(run)?, run)?;
        if counts.iter().all(Count::is_zero) {
            explain_none(&settled, run);
        }
        Ok(counts)
    }
}
