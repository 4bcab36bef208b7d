//! A sweep that keeps, for each state, only its best amount.
//!
//! A state then takes a few words however many pieces there are. It has a trail of the latest decisions on
//! one way to it. Before the trails overflow, they go to a history, which leads back to the first step.

use super::layer::{LONGEST_BATCH, Layer};
use super::pass::too_wide;
use super::schedule::{Schedule, with_key_words};
use super::table::Fold;
use crate::engine::method::Aim;
use crate::engine::offer::Limit;
use crate::model::{Count, Engine, Result};
use crate::problem::{Choice, Problem, Selection, order};
use crate::runtime::Run;

/// The solutions with the best amount of an axis.
pub(super) struct Optimum {
    /// Without what is taken.
    pub(super) amount: u32,
    pub(super) witness: Selection,
    pub(super) count: Count,
}

/// How a sweep for the best amount ended.
pub(super) enum Swept {
    /// It expected to pass its limit.
    TooLong,
    NoSolution,
    Best(Optimum),
}

/// The sum of the `aim` may leave out amounts that are too poor, but not those that are too good.
pub(super) fn optimum(problem: &Problem, aim: Aim, limit: Limit, run: &Run) -> Result<Swept> {
    if problem.is_impossible() {
        return Ok(Swept::NoSolution);
    }
    let (order, states) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
    // A connected sweep has a long leash, which riders would only use up.
    if problem.connection.is_some() && limit.is_some_and(|limit| states > 1e6 * limit as f64) {
        return Ok(Swept::TooLong);
    }
    let schedule = Schedule::new(problem, aim.sum, &order).ok_or_else(too_wide)?;
    if schedule.is_refuted {
        return Ok(Swept::NoSolution);
    }
    run.working(Engine::Sweep);
    with_key_words!(schedule, sweep(problem, &schedule, &order, aim.maximise, limit, run))
}

fn sweep<const WORDS: usize>(
    problem: &Problem,
    schedule: &Schedule,
    order: &[Choice],
    maximise: bool,
    limit: Limit,
    run: &Run,
) -> Result<Swept> {
    let mut layer = Layer::<WORDS>::first(schedule, Fold::Best { maximise }, run)?;
    let (lease, mut spent) = (run.memory().lease(schedule.bytes())?, 0);
    // Each entry has some steps, and the trails after them. A trail's high half is its place in the entry before.
    let (mut history, mut start) = (Vec::new(), 0);
    loop {
        let (end, is_last) = (layer.steps().start, layer.is_last(schedule));
        if is_last || end - start + LONGEST_BATCH > 32 {
            lease.grow(if u32::try_from(layer.len()).is_ok() {
                8 * layer.len() + 64
            } else {
                usize::MAX
            })?;
            let mut trails = Vec::with_capacity(layer.len());
            trails.extend(
                layer.trails().zip(0..).map(|(trail, place)| std::mem::replace(trail, place << 32)),
            );
            history.push((std::mem::replace(&mut start, end)..end, trails));
        }
        if is_last {
            break;
        }
        let Some(next) = layer.advance_within(schedule, limit, &mut spent, run)? else {
            return Ok(Swept::TooLong);
        };
        layer = next;
    }
    let Some((amount, count)) = layer.best(&[0; WORDS]) else { return Ok(Swept::NoSolution) };
    let (mut chosen, mut place) = (Vec::new(), 0);
    for (steps, trails) in history.into_iter().rev() {
        let trail = trails[place];
        chosen.extend(
            steps
                .rev()
                .zip(0..)
                .filter(|(_, bit)| trail >> bit & 1 == 1)
                .map(|(step, _)| order[step]),
        );
        place = (trail >> 32) as usize;
    }
    Ok(Swept::Best(Optimum { amount, witness: problem.selection(chosen), count }))
}
