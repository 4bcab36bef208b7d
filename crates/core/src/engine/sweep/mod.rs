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
mod schedule;
mod table;

use layer::Layer;
use schedule::Schedule;

use super::{Finder, Step};
use crate::problem::{Problem, Quota};
use crate::run::{Run, Work};
use crate::{Count, Engine, Error, Result};

/// The states that a sweep with a budget may have when its order promises nothing good.
const ON_PROBATION: u64 = 32 << 20;

/// What a sweep may spend before it declines. With `None` it goes on while memory lasts.
type Budget = Option<Work>;

/// Takes part in a race by trying ever longer sweeps. It can show that there is no solution.
pub(crate) struct Refuter<'a> {
    problem: &'a Problem,
    offered: Work,
    tried: Work,
}

impl<'a> Refuter<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, offered: 0, tried: 0 }
    }
}

impl Finder for Refuter<'_> {
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step> {
        self.offered += std::mem::take(fuel);
        if self.offered < 3 * self.tried {
            return Ok(Step::OutOfFuel);
        }
        self.tried = self.offered;
        match count(self.problem, Some(self.offered), run) {
            Ok(count) if count.is_zero() => Ok(Step::Exhausted),
            Err(Error::Unsuited { reason: OVER_BUDGET, .. }) => Ok(Step::OutOfFuel),
            Ok(_) | Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(Step::Retired),
            Err(error) => Err(error),
        }
    }
}

const OVER_BUDGET: &str = "another engine looks faster";

/// How many solutions there are.
pub(crate) fn count(problem: &Problem, budget: Budget, run: &Run) -> Result<Count> {
    let mut problem = problem.tightened();
    let widest = (0..problem.quotas.len())
        .max_by_key(|&q| (problem.quotas[q].most, problem.quotas[q].members.len()));
    let axis = match widest {
        Some(widest) => problem.quotas.swap_remove(widest),
        None => Quota { members: Vec::new(), least: 0, most: 0 },
    };
    Ok(along(&problem, &axis, budget, run)?.into_iter().sum())
}

/// For each number of pieces added to those taken, the solutions.
pub(crate) fn tally(problem: &Problem, budget: Budget, run: &Run) -> Result<Vec<Count>> {
    let problem = problem.tightened();
    let members =
        problem.open.ones().map(|choice| (choice, problem.men(choice).len() as u32)).collect();
    along(&problem, &Quota { members, least: 0, most: u32::MAX }, budget, run)
}

/// The solutions for each amount of the axis, which is not among the problem's quotas.
fn along(problem: &Problem, axis: &Quota, budget: Budget, run: &Run) -> Result<Vec<Count>> {
    if problem.is_impossible() {
        return Ok(Vec::new());
    }
    run.working(Engine::Sweep);
    let too_wide =
        || Engine::Sweep.unsuited("the pieces reach so far that a state would pass 1,024 bits");
    let (order, promise) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
    let schedule = Schedule::new(problem, axis, &order).ok_or_else(too_wide)?;
    let sweep = match schedule.key_words {
        1 => sweep::<1>,
        2 => sweep::<2>,
        3..=4 => sweep::<4>,
        5..=8 => sweep::<8>,
        _ => sweep::<{ schedule::KEY_WORDS }>,
    };
    let doubtful = budget.is_some_and(|work| promise > 100.0 * work as f64);
    sweep(
        &schedule,
        budget.unwrap_or(Work::MAX),
        if doubtful { ON_PROBATION } else { u64::MAX },
        run,
    )
}

fn sweep<const WORDS: usize>(
    schedule: &Schedule,
    most_work: Work,
    most_bytes: u64,
    run: &Run,
) -> Result<Vec<Count>> {
    let mut layer = Layer::<WORDS>::first(schedule);
    let mut spent: Work = 0;
    while !layer.is_last(schedule) {
        let (done, steps) = (layer.steps(), schedule.steps.len());
        // Layers grow and later shrink, so half of the present one is a modest guess for the rest.
        let ahead = layer.work_of_a_step().saturating_mul((steps - done.start) as Work) / 2;
        if spent.saturating_add(ahead) > most_work || layer.bytes() > most_bytes {
            return Err(Engine::Sweep.unsuited(OVER_BUDGET));
        }
        spent += layer.work_of_a_step() * done.len() as Work;
        layer = layer.advance(schedule, run)?;
        run.advance(done.end as f64 / steps as f64);
    }
    Ok(layer.into_counts())
}
