//! Choosing the engine for a count.
//!
//! An engine for a special form takes the problem if it has that form; of two, the cheaper does.
//! Otherwise random probes
//! price the search, and some engines name their own price. The rest may try while they look cheaper
//! than the lowest.

use std::cell::OnceCell;

use itertools::Itertools;

use super::find::{self, Race};
use crate::engine::backtrack::PricedSearch;
use crate::engine::{Budget, Plan, declined};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::{Run, SLICE, Work};

/// A search this short is over before a race has begun.
const SHORT_SEARCH: Work = SLICE / 5;
/// A search this long is worth a race, which gets a hundredth of it: enough for its first turn.
const LONG_SEARCH: Work = 20 * SLICE;
/// A race that finds too few solutions to stop it must not hold up the other engines. So they take
/// turns, from this length on, each so many times the one before.
const FIRST_TURN: Work = 4 * SLICE;
const TURN_GROWTH: Work = 8;
/// A shorter search is cut into shards though another engine offers less, as the first release did.
/// Its shards then still merge with new ones.
const SHARDED_AS_RELEASED: Work = 60_000 * SLICE;
/// A race in which an engine has good odds gets a third of the search, up to this. No checkpoint
/// saves it.
const LONGEST_FAVOURITE: Work = 60_000 * SLICE;
/// A race without a budget ends at so many solutions, and one with a budget at ten times that. Each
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

/// How many solutions fit in memory. An engine keeps a clause for each, and the race a copy.
pub(super) fn most_found(problem: &Problem, run: &Run) -> usize {
    run.memory().free() / (100 + 32 * problem.choices())
}

fn count_by_finding(problem: &Problem, run: &Run) -> Result<Plan> {
    let most = most_found(problem, run);
    match find::find(problem, most, run)?.len() {
        found if found < most => Ok(Plan::Known(found.into())),
        _ => Err(run.memory().exhausted()),
    }
}

fn choose(problem: &Problem, run: &Run) -> Result<Plan> {
    if let Some(plan) = ask_specialists(problem, Engine::count, run)? {
        return Ok(plan);
    }
    let planner = Planner::new(problem, run)?;
    if let Some(plan) = planner.before_the_search()? {
        return Ok(plan);
    }
    if let Some(plan) = planner.try_race()? {
        return Ok(plan);
    }
    if let Some(plan) = planner.try_last(Engine::count)? {
        return Ok(plan);
    }
    match planner.offer_below(planner.search_price()?)? {
        Some(plan) => Ok(plan),
        None => planner.search()?.plan(run),
    }
}

/// The solutions for each number of pieces added, if an engine gives them all in one pass.
pub(super) fn count_by_amount(problem: &Problem, run: &Run) -> Result<Option<Vec<Count>>> {
    if let Some(engine) = run.forced() {
        return Ok(declined(engine.count_by_amount(problem, Budget::Unlimited, run))?.flatten());
    }
    if let Some(counts) = ask_specialists(problem, Engine::count_by_amount, run)? {
        return Ok(Some(counts));
    }
    let planner = Planner::new(problem, run)?;
    match planner.try_first(Engine::count_by_amount)? {
        None => planner.try_last(Engine::count_by_amount),
        counts => Ok(counts),
    }
}

/// Whether it is plain, without trying, that a count is best done as one job.
pub(super) fn is_one_job(problem: &Problem, run: &Run) -> Result<bool> {
    let has_form = |engine: Engine| engine.require_form(problem, run).is_ok();
    if run.forced().is_some() || problem.is_impossible() || counters(true).any(has_form) {
        return Ok(false);
    }
    let planner = Planner::new(problem, run)?;
    let offered =
        |price| planner.offer.filter(|&(offer, _)| offer < price).map(|(_, engine)| engine);
    let mut sure = offered(planner.search_setup());
    for engine in counters(false) {
        if sure.is_none() && engine.is_sure_to_beat(problem, planner.search_price()?, run)? {
            sure = Some(engine);
        }
    }
    if sure.is_none() {
        sure = offered(planner.search_price()?);
    }
    Ok(sure.inspect(|&engine| run.working(engine)).is_some())
}

type Question<T> = fn(Engine, &Problem, Budget, &Run) -> Result<Option<T>>;

/// The engines that only count, and are made for speed: the specialists, or the others.
fn counters(specialists: bool) -> impl Iterator<Item = Engine> {
    let is_meant = move |e: &Engine| e.only_counts() && e.profile().is_specialist == specialists;
    Engine::ALL.iter().copied().filter(is_meant).filter(|&engine| engine != Engine::Reference)
}

fn ask_specialists<T>(problem: &Problem, question: Question<T>, run: &Run) -> Result<Option<T>> {
    let planner = Planner { problem, run, search: OnceCell::new(), offer: None };
    let price = || planner.search_price();
    let ask = |engine| declined(question(engine, problem, Budget::Below(&price), run));
    let cheapest_first = counters(true).sorted_by_cached_key(|engine| engine.price(problem, run));
    cheapest_first
        .into_iter()
        .find_map(|engine| ask(engine).map(Option::flatten).transpose())
        .transpose()
}

struct Planner<'a> {
    problem: &'a Problem,
    run: &'a Run,
    search: OnceCell<Result<PricedSearch>>,
    /// The lowest price that an engine names.
    offer: Option<(Work, Engine)>,
}

impl<'a> Planner<'a> {
    fn new(problem: &'a Problem, run: &'a Run) -> Result<Self> {
        let mut planner = Self { problem, run, search: OnceCell::new(), offer: None };
        let offers =
            counters(false).filter_map(|engine| Some((engine.price(problem, run)?, engine)));
        planner.offer = offers.min_by_key(|&(price, _)| price);
        if run.is_shard()
            && planner.offer.is_some()
            && planner.search_setup() < LONG_SEARCH
            && planner.search_price()? < SHARDED_AS_RELEASED
        {
            planner.offer = None;
        }
        Ok(planner)
    }

    fn search(&self) -> Result<&PricedSearch> {
        let search = self.search.get_or_init(|| PricedSearch::new(self.problem, self.run));
        search.as_ref().map_err(Error::clone)
    }

    /// It has no end if the search does not fit in memory.
    fn search_price(&self) -> Result<Work> {
        Ok(declined(self.search())?.map_or(Work::MAX, |search| search.price))
    }

    /// What it costs merely to price the search.
    fn search_setup(&self) -> Work {
        Engine::Backtrack.finder_setup(self.problem)
    }

    /// The lower of a price and the offer.
    fn or_offer(&self, price: Work) -> Work {
        self.offer.map_or(price, |(offer, _)| offer.min(price))
    }

    /// Takes the offer if it is below a price.
    fn offer_below(&self, price: Work) -> Result<Option<Plan>> {
        let Some((_, engine)) = self.offer.filter(|&(offer, _)| offer < price) else {
            return Ok(None);
        };
        match engine.count(self.problem, Budget::Unlimited, self.run) {
            attempt if price == Work::MAX => attempt,
            attempt => Ok(declined(attempt)?.flatten()),
        }
    }

    fn before_the_search(&self) -> Result<Option<Plan>> {
        match self.offer_below(self.search_setup())? {
            None => self.try_first(Engine::count),
            plan => Ok(plan),
        }
    }

    /// On a large board, lets the engines try before the search is priced.
    fn try_first<T>(&self, question: Question<T>) -> Result<Option<T>> {
        match self.search_setup() {
            setup @ LONG_SEARCH.. => Ok(declined(self.try_within(setup, question))?.flatten()),
            _ => Ok(None),
        }
    }

    fn try_last<T>(&self, question: Question<T>) -> Result<Option<T>> {
        let search = self.search_price()?;
        match self.try_within(search, question) {
            // The search would take centuries, so the lack of memory is the honest answer.
            attempt if self.or_offer(search) == Work::MAX => attempt,
            attempt => Ok(declined(attempt)?.flatten()),
        }
    }

    /// The first answer of the engines that name no price.
    fn try_within<T>(&self, price: Work, question: Question<T>) -> Result<Option<T>> {
        let price = || Ok(self.or_offer(price));
        for engine in counters(false).filter(|&e| self.offer.is_none_or(|(_, priced)| priced != e))
        {
            match question(engine, self.problem, Budget::Below(&price), self.run) {
                Ok(None) | Err(Error::Unsuited { .. }) => {}
                answer => return answer,
            }
        }
        Ok(None)
    }

    /// Where solutions look rare, tries to find them all.
    fn try_race(&self) -> Result<Option<Plan>> {
        let Some(search) = declined(self.search())? else {
            return Ok(None);
        };
        let price = self.or_offer(search.price);
        let (mut budget, most) = match price {
            _ if search.met_solution() => return Ok(None),
            // Probes die early under such rules, and the price is often far too low.
            SHORT_SEARCH..
                if self.problem.features().contains(Feature::OverlappingCardinalities) =>
            {
                (self.or_offer(Work::MAX), RARE)
            }
            LONG_SEARCH.. => {
                (price / 100, most_found(self.problem, self.run).clamp(RARE, 10 * RARE))
            }
            _ => return Ok(None),
        };
        let (mut race, mut turn) = (Race::new(self.problem, most, self.run), FIRST_TURN);
        loop {
            let finish = race.run_until(turn.min(budget))?;
            if race.has_favourite() && !self.run.is_shard() {
                budget = budget.max((price / 3).min(LONGEST_FAVOURITE));
            }
            match finish {
                Some((engine, all)) if all.len() < most => {
                    self.run.credit(engine);
                    return Ok(Some(Plan::Known(all.len().into())));
                }
                None if race.spent < budget && !race.is_abandoned() => {
                    turn = turn.saturating_mul(TURN_GROWTH)
                }
                _ => return Ok(None),
            }
            if let Some(plan) =
                declined(self.try_within(turn.min(search.price), Engine::count))?.flatten()
            {
                return Ok(Some(plan));
            }
        }
    }
}
