//! Choosing the engine for a count.

use std::sync::Arc;

use crate::engine::backtrack::{Estimate, Layout, Subtrees};
use crate::engine::queens::Ranks;
use crate::engine::rook_numbers;
use crate::engine::sweep::{self, Budget};
use crate::jobs::{self, Jobs};
use crate::problem::Problem;
use crate::run::{Run, Work};
use crate::{Count, Engine, Error, Result};

/// A search this short is over before a sweep is set up.
const SHORT_SEARCH: Work = 200_000;

/// A count that is done already, or cut into jobs.
pub(crate) enum Plan {
    Known(Count),
    Jobs(Box<dyn Jobs>),
}

impl Plan {
    pub(crate) fn total(self, run: &Run) -> Result<Count> {
        match self {
            Self::Known(count) => Ok(count),
            Self::Jobs(list) => jobs::total(&*list, run),
        }
    }
}

pub(crate) fn count(problem: &Problem, run: &Run) -> Result<Count> {
    plan(problem, run)?.total(run)
}

pub(crate) fn plan(problem: &Problem, run: &Run) -> Result<Plan> {
    run.check()?;
    if problem.is_impossible() {
        run.working(run.forced().unwrap_or(Engine::Backtrack));
        return Ok(Plan::Known(Count::default()));
    }
    match run.forced().map(|engine| with_engine(engine, problem, run)) {
        // An engine that took the puzzle is not held to the smaller problems that come of it.
        Some(Err(Error::Unsuited { .. })) if run.has_answered() => choose(problem, run),
        Some(plan) => plan,
        None => choose(problem, run),
    }
}

fn with_engine(engine: Engine, problem: &Problem, run: &Run) -> Result<Plan> {
    match engine {
        Engine::Backtrack => Search::new(problem, run)?.into_plan(run),
        Engine::Queens => Ok(Plan::Jobs(Box::new(Ranks::of(problem)?.into_jobs(run)?))),
        Engine::Sweep => known(engine, sweep::count(problem, Budget::UNLIMITED, run)?, run),
        Engine::RookNumbers => known(engine, rook_numbers::tally(problem)?.into_iter().sum(), run),
    }
}

fn known(engine: Engine, count: Count, run: &Run) -> Result<Plan> {
    run.credit(engine);
    Ok(Plan::Known(count))
}

fn choose(problem: &Problem, run: &Run) -> Result<Plan> {
    let mut search = None;
    if let Ok(ranks) = Ranks::of(problem) {
        // Many givens or holes help a search more than they help the kernel.
        search = if ranks.is_bare() { None } else { Some(Search::new(problem, run)?) };
        if search.as_ref().is_none_or(|search| search.estimate.work > ranks.work())
            && let Some(kernel) = declined(ranks.into_jobs(run))?
        {
            return Ok(Plan::Jobs(Box::new(kernel)));
        }
    }
    if let Some(plan) = declined(with_engine(Engine::RookNumbers, problem, run))? {
        return Ok(plan);
    }
    let search = search.map_or_else(|| Search::new(problem, run), Ok)?;
    match search.try_sweep(|budget| sweep::count(problem, budget, run), run)? {
        Some(count) => known(Engine::Sweep, count, run),
        None => search.into_plan(run),
    }
}

/// The solutions for each number of pieces added, if an engine gives them all in one pass.
pub(crate) fn tally(problem: &Problem, run: &Run) -> Result<Option<Vec<Count>>> {
    let sweep = |budget| sweep::tally(problem, budget, run);
    let (engine, tally) = match run.forced() {
        Some(Engine::Sweep) => (Engine::Sweep, declined(sweep(Budget::UNLIMITED))?),
        None | Some(Engine::RookNumbers) => match declined(rook_numbers::tally(problem))? {
            None if run.forced().is_none() => {
                (Engine::Sweep, Search::new(problem, run)?.try_sweep(sweep, run)?)
            }
            tally => (Engine::RookNumbers, tally),
        },
        Some(_) => return Ok(None),
    };
    Ok(tally.inspect(|_| run.credit(engine)))
}

/// Turns an engine's refusal into `None`, so that the next can be asked.
pub(super) fn declined<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Ok(answer) => Ok(Some(answer)),
        Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// The search, which takes any problem, and so sets the price that the others must beat.
struct Search {
    layout: Arc<Layout>,
    estimate: Estimate,
}

impl Search {
    fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let layout = Arc::new(Layout::new(problem, run)?);
        Ok(Self { estimate: Estimate::new(&layout, run)?, layout })
    }

    /// Lets a sweep run for as long as it looks like beating the search.
    fn try_sweep<T>(
        &self,
        sweep: impl FnOnce(Budget) -> Result<T>,
        run: &Run,
    ) -> Result<Option<T>> {
        match self.estimate.work {
            ..SHORT_SEARCH => Ok(None),
            // The search would take centuries, so a lack of memory is the honest answer.
            Work::MAX => match sweep(Budget::UNLIMITED) {
                Err(Error::OutOfMemory { .. }) => Err(run.out_of_memory()),
                attempt => declined(attempt),
            },
            work => declined(sweep(Budget { work: work / 2, bytes: u64::MAX })),
        }
    }

    fn into_plan(self, run: &Run) -> Result<Plan> {
        Ok(Plan::Jobs(Box::new(Subtrees::new(&self.layout, self.estimate, run)?)))
    }
}
