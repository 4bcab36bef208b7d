//! Putting a count to the engines.

use super::answer::Answer;
use super::components;
use super::find::find;
use super::race::Race;
use super::scheduler::{Enumeration, LONG, Scheduler};
use crate::engine::{Basis, Offer, Plan, declined, goal};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Components, Feature, Problem};
use crate::runtime::{Run, SLICE, Work};

/// A search this short is over before a race has begun.
const SHORT_SEARCH: Work = SLICE / 5;
/// How long a race runs before the trials get their first turn.
const FIRST_TURN: Work = 4 * SLICE;
/// A race in which an engine has good odds gets a third of the search, up to this. No checkpoint
/// saves it.
const LONGEST_FAVOURITE: Work = 60_000 * SLICE;
/// A race without a budget ends at so many solutions, and one with a budget at ten times that. Each
/// adds a clause to the SAT solver and slows it. The number was not tuned.
const RARE: usize = 2000;
/// A search is cut into more jobs than this once it takes about a tenth of a second.
const FEW_JOBS: u64 = 500;

pub(crate) fn count(problem: &Problem, run: &Run) -> Result<Answer<Count>> {
    plan(problem, run)?.try_map(|plan| plan.count(run))
}

pub(super) fn plan(problem: &Problem, run: &Run) -> Result<Answer<Plan>> {
    run.check()?;
    if problem.is_impossible() || problem.open.is_clear() {
        let engine = run.forced().unwrap_or(Engine::Backtrack);
        run.working(engine);
        return Ok(Answer::by(engine, Plan::Known(u32::from(problem.is_satisfied()).into())));
    }
    let goal = goal::count(problem, run);
    let answer = match run.forced().map(|engine| (engine, engine.reach(&goal))) {
        Some((engine, Err(Error::Unsuited { .. }))) if !engine.only_counts() => {
            count_by_finding(problem, run)?
        }
        // An engine that took the puzzle is not held to the smaller problems that come of it.
        Some((_, Err(Error::Unsuited { .. }))) | None => Scheduler::new(bidders(), &goal)?
            .run_beside(|price, basis| enumeration(problem, price, basis, run))?
            // The search takes every problem that fits in memory.
            .ok_or_else(|| run.memory().exhausted())?,
        Some((engine, plan)) => Answer::by(engine, plan?),
    };
    let answer = match independent_components(problem, &answer.value, run) {
        Some(split) => {
            components::count(&split, count, run)?.try_map(|count| Ok(Plan::Known(count)))?
        }
        None => answer,
    };
    if let Plan::Known(_) = answer.value {
        run.credit(answer.engine());
    }
    Ok(answer)
}

/// Those of a problem that would otherwise take a long search. A ledger keeps to its jobs.
fn independent_components(problem: &Problem, plan: &Plan, run: &Run) -> Option<Components> {
    let is_long = matches!(plan, Plan::Jobs(jobs) if jobs.len() > FEW_JOBS && jobs.engine() == Engine::Backtrack);
    (is_long && run.forced().is_none() && run.notes().is_none()).then(|| Components::of(problem))?
}

/// The solutions for each number of pieces added, if an engine gives them all in one pass.
pub(super) fn count_by_amount(problem: &Problem, run: &Run) -> Result<Option<Answer<Vec<Count>>>> {
    let goal = goal::count_by_amount(problem, run);
    let answer = match run.forced() {
        Some(engine) => declined(engine.reach(&goal))?.map(|counts| Answer::by(engine, counts)),
        None => Scheduler::new(bidders(), &goal)?.run()?,
    };
    let answer =
        answer.and_then(|mut answer| answer.value.take().map(|counts| answer.with(counts)));
    Ok(answer.inspect(|answer| run.credit(answer.engine())))
}

/// Whether it is plain, without trying, that a count is best done as one job.
pub(super) fn is_one_job(problem: &Problem, run: &Run) -> Result<bool> {
    if run.forced().is_some() || problem.is_impossible() {
        return Ok(false);
    }
    let favourite = Scheduler::new(bidders(), &goal::appraise_count(problem, run))?.favourite()?;
    let whole = favourite.filter(|(engine, offer)| {
        matches!(offer, Offer::Trial { .. }) || engine.method().recipes.is_empty()
    });
    Ok(whole.inspect(|&(engine, _)| run.working(engine)).is_some())
}

/// Fails if the user insists on an engine that counts only some problems, and not this one.
pub(crate) fn require_suited(problem: &Problem, run: &Run) -> Result<()> {
    let forced = run.forced().filter(|engine| engine.only_counts() && !problem.is_impossible());
    forced.map_or(Ok(()), |engine| engine.bid(&goal::appraise_count(problem, run)).map(drop))
}

/// The engines that are made for speed. The one that is left is kept for verifying.
fn bidders() -> impl Iterator<Item = Engine> {
    let others =
        Engine::ALL.iter().copied().filter(|it| ![Engine::Reference, Engine::Bounds].contains(it));
    // Trials run in this order, and that of `bounds` takes next to no time.
    [Engine::Bounds].into_iter().chain(others)
}

/// How many solutions fit in memory. An engine keeps a clause for each, and the race a copy.
pub(super) fn most_found(problem: &Problem, run: &Run) -> usize {
    run.memory().free() / (100 + 32 * problem.choices())
}

fn count_by_finding(problem: &Problem, run: &Run) -> Result<Answer<Plan>> {
    let most = most_found(problem, run);
    find(problem, most, run)?.try_map(|found| match found.len() {
        found if found < most => Ok(Plan::Known(found.into())),
        _ => Err(run.memory().exhausted()),
    })
}

/// Where solutions look rare, a race may find them all for less than the price.
fn enumeration<'a>(
    problem: &'a Problem,
    price: Work,
    basis: Basis,
    run: &'a Run,
) -> Option<Enumeration<'a>> {
    // Where the constraints outnumber the choices, as straight lines do, the search is far ahead of the others.
    let is_dense = problem.cardinalities.len() > problem.open.count_ones(..);
    let (budget, too_many) = match price {
        _ if basis != Basis::Guess => return None,
        // Probes die early under such rules, and the price is often far too low.
        SHORT_SEARCH..
            if !is_dense && problem.features().contains(Feature::OverlappingCardinalities) =>
        {
            (Work::MAX, RARE)
        }
        LONG.. => (price / 100, most_found(problem, run).clamp(RARE, 10 * RARE)),
        _ => return None,
    };
    let budget_with_favourite = if run.is_shard() { 0 } else { (price / 3).min(LONGEST_FAVOURITE) };
    let race = Race::new(problem, too_many, run);
    Some(Enumeration { race, first_turn: FIRST_TURN, budget, budget_with_favourite, too_many })
}
