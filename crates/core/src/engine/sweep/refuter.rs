//! The sweep's part in a race. It shows that there is no solution, or finds one with the best amount.

use super::best::{self, Swept};
use super::pass;
use crate::engine::method::{Aim, Finder, Outcome};
use crate::engine::offer::declined;
use crate::model::Result;
use crate::problem::Problem;
use crate::runtime::{Run, Work};

/// Tries ever longer sweeps.
pub(super) struct Refuter<'a> {
    problem: &'a Problem,
    offered: Work,
    tried: Work,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    Best,
    /// The best amount is better than is wanted, so only a count can tell.
    Count,
    Done,
}

impl<'a> Refuter<'a> {
    pub(super) fn new(problem: &'a Problem) -> Self {
        Self { problem, offered: 0, tried: 0, stage: Stage::Best }
    }

    fn try_best(&mut self, run: &Run) -> Result<Outcome> {
        let mut problem = self.problem.tightened();
        let (axis, limit) = (&pass::take_axis(&mut problem), Some(self.offered));
        // Clauses make it hard to do with few pieces, and clashes to find room for many.
        let aim = Aim { sum: axis, maximise: self.problem.clauses.is_empty() };
        Ok(match best::optimum(&problem, aim, limit, run)? {
            Swept::TooLong => Outcome::Paused,
            Swept::NoSolution => Outcome::Exhausted,
            Swept::Best(best) if (axis.least..=axis.most).contains(&best.amount) => {
                self.stage = Stage::Done;
                Outcome::Found(best.witness)
            }
            Swept::Best(_) => {
                self.stage = Stage::Count;
                Outcome::Paused
            }
        })
    }

    fn try_count(&self, run: &Run) -> Result<Outcome> {
        Ok(match pass::count(self.problem, Some(self.offered), run)? {
            None => Outcome::Paused,
            Some(count) if count.is_zero() => Outcome::Exhausted,
            Some(_) => Outcome::GaveUp,
        })
    }
}

impl Finder for Refuter<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        self.offered += std::mem::take(allowance);
        if self.offered < 3 * self.tried {
            return Ok(Outcome::Paused);
        }
        self.tried = self.offered;
        let outcome = match self.stage {
            Stage::Best => self.try_best(run),
            Stage::Count => self.try_count(run),
            Stage::Done => Ok(Outcome::GaveUp),
        };
        Ok(declined(outcome)?.unwrap_or(Outcome::GaveUp))
    }
}
