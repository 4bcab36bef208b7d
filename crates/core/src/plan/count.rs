//! Choosing the engine for a count.
//!
//! An engine for a special form takes the problem if it has that form. Otherwise random probes
//! price the search, and the other engines may try while they look cheaper than that.

use std::cell::OnceCell;

use super::find;
use crate::engine::backtrack::PricedSearch;
use crate::engine::{Budget, Plan, declined};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::{Run, SLICE, Work};

/// A search this short is over before a race has begun.
const SHORT_SEARCH: Work = SLICE / 5;
/// A search this long is worth a race, which gets a hundredth of it: enough for its first turn.
const LONG_SEARCH: Work = 20 * SLICE;
/// More solutions than this are not counted by finding them, unless the user insists on it. Each
/// adds a clause to the SAT solver and slows it. The number was not tuned.
const RARE: usize = 2000;

pub(crate) fn count(problem: &Problem, run: &Run) -> Result<Count> {
    plan(problem, run)?.count(run)
}

pub(super) fn plan(problem: &Problem, run: &Run) -> Result<Plan> {
    run.check()?;
    if problem.is_impossible() || problem.open.is_clear() {
        run.working(run.forced().unwrap_or(Engine::Backtrack));
        return Ok(Plan::Known(u32::from(problem.is_satisfied()).into()));
    }
    let Some(engine) = run.forced() else { return choose(problem, run) };
    match engine.count(problem, Budget::Unlimited, run) {
        // An engine that took the puzzle is not held to the smaller problems that come of it.
        Err(Error::Unsuited { .. }) if engine.only_counts() => choose(problem, run),
        plan => plan?.map_or_else(|| count_by_finding(problem, run), Ok),
    }
}

/// Fails if the user insists on an engine that counts only some problems, and not this one.
pub(crate) fn require_suited(problem: &Problem, run: &Run) -> Result<()> {
    let forced = run.forced().filter(|engine| engine.only_counts() && !problem.is_impossible());
    forced.map_or(Ok(()), |engine| engine.require_form(problem, run))
}

fn count_by_finding(problem: &Problem, run: &Run) -> Result<Plan> {
    // The engine keeps a clause for each solution, and the race a copy.
    let most = run.memory().free() / (100 + 32 * problem.choices());
    match find::find(problem, most, run)?.len() {
        found if found < most => Ok(Plan::Known(found.into())),
        _ => Err(run.memory().exhausted()),
    }
}

fn choose(problem: &Problem, run: &Run) -> Result<Plan> {
    let planner = Planner { problem, run, search: OnceCell::new() };
    if let Some(plan) = planner.ask(true, Engine::count)? {
        return Ok(plan);
    }
    if let Some(count) = planner.try_race()? {
        return Ok(Plan::Known(count));
    }
    planner.ask(false, Engine::count)?.map_or_else(|| planner.search()?.plan(run), Ok)
}

/// The solutions for each number of pieces added, if an engine gives them all in one pass.
pub(super) fn count_by_amount(problem: &Problem, run: &Run) -> Result<Option<Vec<Count>>> {
    if let Some(engine) = run.forced() {
        return Ok(declined(engine.count_by_amount(problem, Budget::Unlimited, run))?.flatten());
    }
    let planner = Planner { problem, run, search: OnceCell::new() };
    match planner.ask(true, Engine::count_by_amount)? {
        None => planner.ask(false, Engine::count_by_amount),
        counts => Ok(counts),
    }
}

struct Planner<'a> {
    problem: &'a Problem,
    run: &'a Run,
    search: OnceCell<PricedSearch>,
}

impl Planner<'_> {
    fn search(&self) -> Result<&PricedSearch> {
        if let Some(search) = self.search.get() {
            return Ok(search);
        }
        let search = PricedSearch::new(self.problem, self.run)?;
        Ok(self.search.get_or_init(|| search))
    }

    /// The first answer of the engines that count: the specialists, or the others.
    fn ask<T>(
        &self,
        specialists: bool,
        question: fn(Engine, &Problem, Budget, &Run) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let price = || Ok(self.search()?.estimate.work);
        let is_asked = |e: &&Engine| e.only_counts() && e.profile().is_specialist == specialists;
        for &engine in Engine::ALL.iter().filter(is_asked) {
            match question(engine, self.problem, Budget::Below(&price), self.run) {
                // The search would take centuries, so the lack of memory is the honest answer.
                Err(error @ Error::OutOfMemory { .. }) if !specialists && price()? == Work::MAX => {
                    return Err(error);
                }
                attempt => match declined(attempt)?.flatten() {
                    None => {}
                    answer => return Ok(answer),
                },
            }
        }
        Ok(None)
    }

    /// Where solutions look rare, tries to find them all.
    fn try_race(&self) -> Result<Option<Count>> {
        let estimate = self.search()?.estimate;
        let budget = match estimate.work {
            _ if estimate.met_solution => return Ok(None),
            // Where quotas overlap, probes end early, and the price is often far too low.
            SHORT_SEARCH.. if self.problem.features().contains(Feature::OverlappingQuotas) => {
                Work::MAX
            }
            work @ LONG_SEARCH.. => work / 100,
            _ => return Ok(None),
        };
        let found = find::race(self.problem, RARE, budget, self.run)?;
        Ok(found.filter(|(_, all)| all.len() < RARE).map(|(engine, all)| {
            self.run.credit(engine);
            all.len().into()
        }))
    }
}
