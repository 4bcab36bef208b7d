//! Choosing the engine for a count.
//!
//! An engine for a special form takes the problem if it has that form. Otherwise random probes
//! price the search, and the other engines may try while they look cheaper than that.

use std::sync::Arc;

use itertools::Itertools;

use super::find;
use crate::engine::backtrack::{Estimate, Layout, Subtrees};
use crate::engine::queens::Ranks;
use crate::engine::repair;
use crate::engine::rook_numbers::Parts;
use crate::engine::sweep::{self, Seams};
use crate::jobs::{self, Jobs};
use crate::problem::Problem;
use crate::run::{Run, SLICE, Work};
use crate::{Count, Engine, Error, Result};

/// A search this short is over before a sweep is set up.
const SHORT_SEARCH: Work = SLICE / 5;
/// A search this long is worth a race.
const LONG_SEARCH: Work = 20 * SLICE;
/// More solutions than this are not counted by finding them, unless the user insists on `sat`.
const RARE: usize = 2000;

/// A count that is done already, or cut into jobs.
pub(crate) enum Plan {
    Known(Count),
    Jobs(Box<dyn Jobs>),
}

impl Plan {
    pub(crate) fn count(self, run: &Run) -> Result<Count> {
        match self {
            Self::Known(count) => Ok(count),
            Self::Jobs(list) => jobs::total(&*list, run),
        }
    }
}

pub(crate) fn count(problem: &Problem, run: &Run) -> Result<Count> {
    plan(problem, run)?.count(run)
}

pub(crate) fn plan(problem: &Problem, run: &Run) -> Result<Plan> {
    run.check()?;
    if problem.is_impossible() || problem.open.is_clear() {
        run.working(run.forced().unwrap_or(Engine::Backtrack));
        return Ok(Plan::Known(u32::from(problem.is_satisfied()).into()));
    }
    match run.forced().map(|engine| with_engine(engine, problem, run)) {
        // An engine that took the puzzle is not held to the smaller problems that come of it.
        Some(Err(Error::Unsuited { engine, .. })) if engine.only_counts() => choose(problem, run),
        Some(plan) => plan,
        None => choose(problem, run),
    }
}

/// Fails if the user insists on an engine that counts only some problems, and not this one.
pub(crate) fn require_suited(problem: &Problem, run: &Run) -> Result<()> {
    match run.forced().filter(|_| !problem.is_impossible()) {
        Some(Engine::Queens) => Ranks::of(problem).map(drop),
        Some(Engine::RookNumbers) => Parts::of(problem).map(drop),
        Some(Engine::Sweep) => sweep::require_narrow(problem, run),
        _ => Ok(()),
    }
}

fn with_engine(engine: Engine, problem: &Problem, run: &Run) -> Result<Plan> {
    match engine {
        Engine::Backtrack => Search::new(problem, run)?.into_plan(run),
        Engine::Queens => Ok(Plan::Jobs(Box::new(Ranks::of(problem)?.into_jobs(run)?))),
        Engine::Sweep => known(
            engine,
            sweep::count(problem, None, run)?.expect("a sweep without a budget ends"),
            run,
        ),
        Engine::RookNumbers => {
            known(engine, Parts::of(problem)?.tally(run)?.into_iter().sum(), run)
        }
        Engine::Sat => {
            // It keeps a clause and a copy of each solution.
            let most = run.memory().free() / (100 + 32 * problem.choices());
            match find::find(problem, most, run)?.len() {
                found if found < most => known(engine, found.into(), run),
                _ => Err(run.memory().exhausted()),
            }
        }
        Engine::Repair => Err(repair::refusal()),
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
    if let Some((engine, count)) = search.try_race(problem, run)? {
        return known(engine, count, run);
    }
    if let Some(seams) = search.try_seams(problem, run)? {
        // Cutting a torus open pays only if the plain sweep is not over at once.
        return match declined(sweep::count(problem, Some(LONG_SEARCH), run))?.flatten() {
            Some(count) => known(Engine::Sweep, count, run),
            None => Ok(Plan::Jobs(Box::new(seams))),
        };
    }
    match search.try_sweep(|budget| sweep::count(problem, Some(budget), run))? {
        Some(count) => known(Engine::Sweep, count, run),
        None => search.into_plan(run),
    }
}

/// The solutions for each number of pieces added, if an engine gives them all in one pass.
pub(crate) fn tally(problem: &Problem, run: &Run) -> Result<Option<Vec<Count>>> {
    if run.allows(Engine::RookNumbers)
        && let Some(tally) = declined(Parts::of(problem).and_then(|parts| parts.tally(run)))?
    {
        run.credit(Engine::RookNumbers);
        return Ok(Some(tally));
    }
    let tally = match run.forced() {
        Some(Engine::Sweep) => declined(sweep::tally(problem, None, run))?.flatten(),
        Some(_) => None,
        None => {
            let search = Search::new(problem, run)?;
            match search.try_seams(problem, run)? {
                Some(seams) => declined(seams.tally(run))?,
                None => search.try_sweep(|budget| sweep::tally(problem, Some(budget), run))?,
            }
        }
    };
    Ok(tally.inspect(|_| run.credit(Engine::Sweep)))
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
        run.working(Engine::Backtrack);
        let layout = Arc::new(Layout::new(problem, run)?);
        Ok(Self { estimate: Estimate::new(&layout, run)?, layout })
    }

    /// Where solutions look rare, tries to find them all.
    fn try_race(&self, problem: &Problem, run: &Run) -> Result<Option<(Engine, Count)>> {
        // Where quotas cross, probes die young, and the price is often far too low.
        let crossing = !problem.quotas.iter().flat_map(|quota| quota.choices()).all_unique();
        let budget = match self.estimate.work {
            _ if self.estimate.met_solution => return Ok(None),
            SHORT_SEARCH.. if crossing => Work::MAX,
            work @ LONG_SEARCH.. => work / 100,
            _ => return Ok(None),
        };
        let all = find::race(problem, RARE, budget, run)?.filter(|(_, words)| words.len() < RARE);
        Ok(all.map(|(engine, words)| (engine, words.len().into())))
    }

    /// The jobs of a torus that is cut open, if they look cheaper than the search.
    fn try_seams(&self, problem: &Problem, run: &Run) -> Result<Option<Seams>> {
        let work = self.estimate.work;
        let seams = if work < LONG_SEARCH { None } else { Seams::of(problem, run)? };
        let Some(seams) = seams else { return Ok(None) };
        Ok((declined(seams.cheaper_than(work, run))? == Some(true)).then_some(seams))
    }

    /// Lets a sweep run for as long as it looks like beating the search.
    fn try_sweep<T>(&self, sweep: impl FnOnce(Work) -> Result<Option<T>>) -> Result<Option<T>> {
        match self.estimate.work {
            ..SHORT_SEARCH => Ok(None),
            work => match sweep(work / 2) {
                // The search would take centuries, so the lack of memory is the honest answer.
                Err(error @ Error::OutOfMemory { .. }) if work == Work::MAX => Err(error),
                attempt => Ok(declined(attempt)?.flatten()),
            },
        }
    }

    fn into_plan(self, run: &Run) -> Result<Plan> {
        Ok(Plan::Jobs(Box::new(Subtrees::new(&self.layout, Subtrees::wanted(self.estimate), run)?)))
    }
}
