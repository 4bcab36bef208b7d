//! Choosing the engine for a count.

use std::sync::Arc;

use crate::engine::backtrack::{Estimate, Layout, Subtrees};
use crate::engine::queens::Ranks;
use crate::jobs::{self, Jobs};
use crate::problem::Problem;
use crate::run::Run;
use crate::{Count, Engine, Error, Result};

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
    }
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
    search.map_or_else(|| Search::new(problem, run), Ok)?.into_plan(run)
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

    fn into_plan(self, run: &Run) -> Result<Plan> {
        Ok(Plan::Jobs(Box::new(Subtrees::new(&self.layout, self.estimate, run)?)))
    }
}
