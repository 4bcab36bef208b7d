//! One pass over all the choices, from the first layer to the counts.

use super::layer::Layer;
use super::schedule::{self, Schedule};
use super::{PROFILE, order};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Choice, Problem, Quota};
use crate::runtime::{Run, Work};

/// The bytes that a pass with a limit may fill when its order is expected to make far too many
/// states. Filling them takes a few hundredths of a second, which is the price of being sure.
const MOST_BYTES_IN_A_POOR_ORDER: u64 = 32 << 20;

/// What a sweep may spend. It gives `None` once it expects to need more.
pub(super) type Limit = Option<Work>;

/// How many solutions there are.
pub(super) fn count(problem: &Problem, limit: Limit, run: &Run) -> Result<Option<Count>> {
    let mut problem = problem.tightened();
    let axis = take_axis(&mut problem);
    let swept = Pass::new(&problem, &axis, run)?.run(limit, run)?;
    Ok(swept.map(|(counts, _)| counts.into_iter().sum()))
}

/// For each number of pieces added to those taken, the solutions.
pub(super) fn count_by_amount(
    problem: &Problem,
    limit: Limit,
    run: &Run,
) -> Result<Option<Vec<Count>>> {
    let problem = problem.tightened();
    let sweep = Pass::new(&problem, &axis_of_pieces(&problem), run)?;
    Ok(sweep.run(limit, run)?.map(|(counts, _)| counts))
}

/// Fails if the problem is too wide to sweep.
pub(super) fn require_narrow(problem: &Problem, run: &Run) -> Result<()> {
    order::narrowest(&problem.tightened(), run)?.map(drop).ok_or_else(too_wide)
}

fn too_wide() -> Error {
    PROFILE.unsuited("the pieces reach so far that a state would pass 1,024 bits")
}

/// Takes out the quota that would cost most as a tally in the key.
pub(super) fn take_axis(problem: &mut Problem) -> Quota {
    let size = |quota: &usize| (problem.quotas[*quota].most, problem.quotas[*quota].members.len());
    match (0..problem.quotas.len()).max_by_key(size) {
        Some(widest) => problem.quotas.swap_remove(widest),
        None => Quota { members: Vec::new(), least: 0, most: 0 },
    }
}

/// An axis that counts all the pieces, and limits nothing.
pub(super) fn axis_of_pieces(problem: &Problem) -> Quota {
    let members = problem.open.ones().map(|choice| (choice, problem.pieces(choice).len() as u32));
    Quota { members: members.collect(), least: 0, most: u32::MAX }
}

/// A sweep that is ready to run. Its axis is not among the problem's quotas.
pub(super) struct Pass {
    /// `None` if there is plainly no solution.
    schedule: Option<Schedule>,
    /// A rough count of its states.
    expected_states: f64,
    /// Whether the threads and the progress are its own.
    is_whole: bool,
}

impl Pass {
    fn new(problem: &Problem, axis: &Quota, run: &Run) -> Result<Self> {
        run.working(Engine::Sweep);
        let (order, expected_states) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
        Ok(Self { expected_states, ..Self::in_order(problem, axis, &order)? })
    }

    pub(super) fn in_order(problem: &Problem, axis: &Quota, order: &[Choice]) -> Result<Self> {
        let schedule = (!problem.is_impossible())
            .then(|| Schedule::new(problem, axis, order).ok_or_else(too_wide));
        Ok(Self { schedule: schedule.transpose()?, expected_states: 0.0, is_whole: true })
    }

    pub(super) fn into_job(self) -> Self {
        Self { is_whole: false, ..self }
    }

    /// The solutions for each amount of the axis, and the work that they took.
    pub(super) fn run(&self, limit: Limit, run: &Run) -> Result<Option<(Vec<Count>, Work)>> {
        let Some(schedule) = self.schedule.as_ref().filter(|schedule| !schedule.is_refuted) else {
            return Ok(Some((Vec::new(), 0)));
        };
        let run_with = match schedule.key_words {
            1 => Self::run_with::<1>,
            2 => Self::run_with::<2>,
            3..=4 => Self::run_with::<4>,
            5..=8 => Self::run_with::<8>,
            _ => Self::run_with::<{ schedule::KEY_WORDS }>,
        };
        let _steps = run.memory().lease(size_of_val(&schedule.steps[..]))?;
        run_with(self, schedule, limit, run)
    }

    fn run_with<const WORDS: usize>(
        &self,
        schedule: &Schedule,
        limit: Limit,
        run: &Run,
    ) -> Result<Option<(Vec<Count>, Work)>> {
        let mut layer = Layer::<WORDS>::first(schedule, run)?;
        let mut spent: Work = 0;
        while !layer.is_last(schedule) {
            let (batch, steps) = (layer.steps(), schedule.steps.len());
            // Layers grow and later shrink, so half of the present one is a modest guess for the rest.
            let ahead = layer.work_of_a_step().saturating_mul((steps - batch.start) as Work) / 2;
            let is_hopeless = |work: Work| {
                self.expected_states > 100.0 * work as f64
                    && layer.bytes() > MOST_BYTES_IN_A_POOR_ORDER
            };
            if limit.is_some_and(|work| spent.saturating_add(ahead) > work || is_hopeless(work)) {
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
