//! The sweep: counts that are far too large to visit one by one.
//!
//! It decides the choices in a fixed [`order`], and merges the partial placements that leave the
//! same future: the same later choices closed, the same needs met, the same tallies. Each such
//! state keeps how many ways lead to it, for each amount of one quota, the axis.
//!
//! It applies to any problem whose states fit a key. The cost is the number of states, which grows
//! exponentially with the width of the frontier between decided and open choices, and only
//! linearly with the length of the board. That suits leapers and thin boards.
//!
//! A few steps touch only a few bits of the key, so states that differ elsewhere cannot merge in
//! them. A [`layer`] is therefore kept in buckets, and each bucket goes through a batch of steps by
//! itself, in a [`table`] that fits the cache, on any thread.

mod layer;
mod order;
mod refuter;
mod schedule;
mod seam;
mod table;
#[cfg(test)]
mod tests;

use layer::Layer;
pub(crate) use refuter::Refuter;
use schedule::Schedule;
pub(crate) use seam::Seams;

use crate::problem::{Choice, Problem, Quota};
use crate::run::{Run, Work};
use crate::{Count, Engine, Error, Result};

/// The states that a sweep with a budget may have when its order promises nothing good.
const ON_PROBATION: u64 = 32 << 20;

/// What a sweep may spend. It gives `None` once it expects to need more.
type Budget = Option<Work>;

/// How many solutions there are.
pub(crate) fn count(problem: &Problem, budget: Budget, run: &Run) -> Result<Option<Count>> {
    let mut problem = problem.tightened();
    let axis = take_axis(&mut problem);
    let swept = Sweep::new(&problem, &axis, run)?.run(budget, run)?;
    Ok(swept.map(|(counts, _)| counts.into_iter().sum()))
}

/// For each number of pieces added to those taken, the solutions.
pub(crate) fn tally(problem: &Problem, budget: Budget, run: &Run) -> Result<Option<Vec<Count>>> {
    let problem = problem.tightened();
    let sweep = Sweep::new(&problem, &axis_of_pieces(&problem), run)?;
    Ok(sweep.run(budget, run)?.map(|(counts, _)| counts))
}

/// Fails if the problem is too wide to sweep.
pub(crate) fn require_narrow(problem: &Problem, run: &Run) -> Result<()> {
    order::narrowest(&problem.tightened(), run)?.map(drop).ok_or_else(too_wide)
}

fn too_wide() -> Error {
    Engine::Sweep.unsuited("the pieces reach so far that a state would pass 1,024 bits")
}

/// Takes out the quota that would cost most as a tally in the key.
fn take_axis(problem: &mut Problem) -> Quota {
    let size = |quota: &usize| (problem.quotas[*quota].most, problem.quotas[*quota].members.len());
    match (0..problem.quotas.len()).max_by_key(size) {
        Some(widest) => problem.quotas.swap_remove(widest),
        None => Quota { members: Vec::new(), least: 0, most: 0 },
    }
}

/// An axis that counts all the pieces, and limits nothing.
fn axis_of_pieces(problem: &Problem) -> Quota {
    let members = problem.open.ones().map(|choice| (choice, problem.men(choice).len() as u32));
    Quota { members: members.collect(), least: 0, most: u32::MAX }
}

/// A sweep that is ready to run. Its axis is not among the problem's quotas.
struct Sweep {
    /// `None` if there is plainly no solution.
    schedule: Option<Schedule>,
    /// A rough count of its states.
    promise: f64,
    /// Whether the threads and the progress are its own.
    is_whole: bool,
}

impl Sweep {
    fn new(problem: &Problem, axis: &Quota, run: &Run) -> Result<Self> {
        run.working(Engine::Sweep);
        let (order, promise) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
        Ok(Self { promise, ..Self::in_order(problem, axis, &order)? })
    }

    fn in_order(problem: &Problem, axis: &Quota, order: &[Choice]) -> Result<Self> {
        let schedule = (!problem.is_impossible())
            .then(|| Schedule::new(problem, axis, order).ok_or_else(too_wide));
        Ok(Self { schedule: schedule.transpose()?, promise: 0.0, is_whole: true })
    }

    fn into_job(self) -> Self {
        Self { is_whole: false, ..self }
    }

    /// The solutions for each amount of the axis, and the work that they took.
    fn run(&self, budget: Budget, run: &Run) -> Result<Option<(Vec<Count>, Work)>> {
        let Some(schedule) = &self.schedule else { return Ok(Some((Vec::new(), 0))) };
        let run_with = match schedule.key_words {
            1 => Self::run_with::<1>,
            2 => Self::run_with::<2>,
            3..=4 => Self::run_with::<4>,
            5..=8 => Self::run_with::<8>,
            _ => Self::run_with::<{ schedule::KEY_WORDS }>,
        };
        let _steps = run.memory().lease(size_of_val(&schedule.steps[..]))?;
        run_with(self, schedule, budget, run)
    }

    fn run_with<const WORDS: usize>(
        &self,
        schedule: &Schedule,
        budget: Budget,
        run: &Run,
    ) -> Result<Option<(Vec<Count>, Work)>> {
        let mut layer = Layer::<WORDS>::first(schedule, run)?;
        let mut spent: Work = 0;
        while !layer.is_last(schedule) {
            let (batch, steps) = (layer.steps(), schedule.steps.len());
            // Layers grow and later shrink, so half of the present one is a modest guess for the rest.
            let ahead = layer.work_of_a_step().saturating_mul((steps - batch.start) as Work) / 2;
            let doubtful =
                |work: Work| self.promise > 100.0 * work as f64 && layer.bytes() > ON_PROBATION;
            if budget.is_some_and(|work| spent.saturating_add(ahead) > work || doubtful(work)) {
                return Ok(None);
            }
            spent += layer.work_of_a_step() * batch.len() as Work;
            layer = layer.advance(schedule, if self.is_whole { usize::MAX } else { 1 }, run)?;
            if self.is_whole {
                run.advance(batch.end as f64 / steps as f64);
            }
        }
        Ok(Some((layer.into_counts(), spent)))
    }
}
