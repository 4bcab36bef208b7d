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

use crate::problem::{Problem, Quota};
use crate::run::{Run, Work};
use crate::{Count, Engine, Result};

/// What a sweep may spend before it declines.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub(crate) work: Work,
    /// For the states alone. Unlike the memory limit, this is the same on every machine.
    pub(crate) bytes: u64,
}

impl Budget {
    pub(crate) const UNLIMITED: Self = Self { work: Work::MAX, bytes: u64::MAX };
}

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
    let order = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
    let schedule = Schedule::new(problem, axis, &order).ok_or_else(too_wide)?;
    let sweep = match schedule.key_words {
        1 => sweep::<1>,
        2 => sweep::<2>,
        3..=4 => sweep::<4>,
        5..=8 => sweep::<8>,
        _ => sweep::<{ schedule::KEY_WORDS }>,
    };
    sweep(&schedule, budget, run)
}

fn sweep<const WORDS: usize>(schedule: &Schedule, budget: Budget, run: &Run) -> Result<Vec<Count>> {
    let mut layer = Layer::<WORDS>::first(schedule);
    let mut spent: Work = 0;
    while !layer.is_last(schedule) {
        let (done, steps) = (layer.steps(), schedule.steps.len());
        // Layers grow and later shrink, so half of the present one is a modest guess for the rest.
        let ahead = layer.work_of_a_step().saturating_mul((steps - done.start) as Work) / 2;
        if spent.saturating_add(ahead) > budget.work || layer.bytes() > budget.bytes {
            return Err(Engine::Sweep.unsuited("another engine looks faster"));
        }
        spent += layer.work_of_a_step() * done.len() as Work;
        layer = layer.advance(schedule, run)?;
        run.advance(done.end as f64 / steps as f64);
    }
    Ok(layer.into_counts())
}
