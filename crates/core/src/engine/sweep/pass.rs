//! One pass over all the choices, from the first layer to the counts.

use itertools::Itertools;

use super::METHOD;
use super::layer::Layer;
use super::schedule::{Schedule, with_key_words};
use super::snapshot::Snapshots;
use super::table::Fold;
use crate::engine::offer::Limit;
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Cardinality, Choice, Problem, order};
use crate::runtime::{Run, Work};

/// The bytes that a pass with a limit may fill when its order is expected to make far too many
/// states. Filling them takes a few hundredths of a second, which is the price of being sure.
const MOST_BYTES_IN_A_POOR_ORDER: usize = 32 << 20;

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

pub(super) fn too_wide() -> Error {
    METHOD.unsuited("the pieces reach so far that a state would pass 1,024 bits")
}

/// Takes out the cardinality constraint that would cost most as a tally in the key.
pub(super) fn take_axis(problem: &mut Problem) -> Cardinality {
    let sizes = problem.cardinalities.iter().map(|one| (one.most, one.members.len()));
    let widest = sizes.position_max();
    widest.map(|widest| problem.cardinalities.swap_remove(widest)).unwrap_or_default()
}

/// An axis that counts all the pieces, and limits nothing.
pub(super) fn axis_of_pieces(problem: &Problem) -> Cardinality {
    let members = problem.open.ones().map(|choice| (choice, problem.pieces(choice).len() as u32));
    Cardinality { members: members.collect(), least: 0, most: u32::MAX }
}

/// A sweep that is ready to run. Its axis is not among the problem's cardinality constraints.
pub(super) struct Pass {
    /// `None` if there is plainly no solution.
    schedule: Option<Schedule>,
    /// A rough count of its states.
    expected_states: f64,
    /// Whether the threads and the progress are its own.
    is_whole: bool,
}

impl Pass {
    fn new(problem: &Problem, axis: &Cardinality, run: &Run) -> Result<Self> {
        run.working(Engine::Sweep);
        let (order, expected_states) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
        Ok(Self { expected_states, ..Self::in_order(problem, axis, &order)? })
    }

    pub(super) fn in_order(
        problem: &Problem,
        axis: &Cardinality,
        order: &[Choice],
    ) -> Result<Self> {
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
        let _steps = run.memory().lease(schedule.bytes())?;
        with_key_words!(schedule, run_with(self, schedule, limit, run))
    }
}

fn run_with<const WORDS: usize>(
    pass: &Pass,
    schedule: &Schedule,
    limit: Limit,
    run: &Run,
) -> Result<Option<(Vec<Count>, Work)>> {
    let notes = run.notes().filter(|_| pass.is_whole);
    let mut snapshots = notes.map(|notes| Snapshots::new(notes, schedule));
    let saved = snapshots.as_mut().map(|snapshots| snapshots.restore(run)).transpose()?.flatten();
    let (mut layer, mut spent) = match saved {
        Some(saved) => saved,
        None => (Layer::<WORDS>::first(schedule, Fold::Counts, run)?, 0),
    };
    let threads = if pass.is_whole { usize::MAX } else { 1 };
    let is_poor = limit.is_some_and(|work| pass.expected_states > 100.0 * work as f64);
    let mut outcome = None;
    loop {
        if layer.is_last(schedule) {
            outcome = Some((layer.counts(&[0; WORDS]), spent));
            break;
        }
        let (batch, steps) = (layer.steps(), schedule.steps.len());
        let mut most = layer.most_states(schedule, limit, &mut spent);
        if is_poor {
            most = most.min(MOST_BYTES_IN_A_POOR_ORDER / (layer.bytes() / layer.len()));
        }
        let Some(next) = layer.advance(schedule, threads, most, run)? else { break };
        layer = next;
        if pass.is_whole {
            run.advance(batch.end as f64 / steps as f64);
        }
        snapshots.iter_mut().try_for_each(|snapshots| snapshots.offer(&layer, spent, run))?;
    }
    snapshots.into_iter().for_each(Snapshots::finish);
    Ok(outcome)
}
