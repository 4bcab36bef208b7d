//! The sweep: counts that are far too large to visit one by one.
//!
//! It decides the choices in a fixed [`order`], and merges the partial placements that leave the
//! same future: the same later choices closed, the same needs met, the same sums. Each such
//! state keeps how many ways lead to it, for each amount of one cardinality constraint, the axis.
//!
//! It applies to any problem whose states fit a key. The cost is the number of states, which grows
//! exponentially with the width of the frontier between decided and open choices, and only
//! linearly with the length of the board. That suits leapers and thin boards.
//!
//! A few steps touch only a few bits of the key, so states that differ elsewhere cannot merge in
//! them. A [`layer`] is therefore kept in buckets, and each bucket goes through a batch of steps by
//! itself, in a [`table`] that fits the cache, on any thread.

mod automaton;
mod best;
mod layer;
mod lengths;
mod order;
mod pages;
mod pass;
mod refuter;
mod schedule;
mod seam;
mod snapshot;
mod states;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod windows;

use enumset::enum_set;
use refuter::Refuter;
use seam::Seams;

use super::method::{Answers, Budget, Finder, Method, Plan, Profile, declined};
use crate::model::{Count, Engine, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run, SLICE, Work};

pub(crate) use best::Swept;
pub(crate) use lengths::{Counts, Reading, count_each_length};
pub(super) use order::narrowest;

/// A search this short is over before a sweep has chosen its order.
const SHORT_SEARCH: Work = SLICE / 5;
/// A shorter search is over before the placements on a seam are listed and sampled.
const WORTH_A_SEAM: Work = 20 * SLICE;
/// The guess at an order's states is seldom off by a hundred times, and a state takes tens of ns.
const SURE_WORK_OF_A_STATE: f64 = 10_000.0;

const PROFILE: Profile = Profile {
    engine: Engine::Sweep,
    features: enum_set!(
        Feature::Cardinalities
            | Feature::Weights
            | Feature::OverlappingCardinalities
            | Feature::Clauses
            | Feature::Orbits
            | Feature::AttackCounts
    ),
    refusal: "it knows no pieces that block",
    answers: Answers::Counts,
    is_specialist: false,
    recipes: &[seam::RECIPE],
};

pub(super) struct Sweep;

impl Method for Sweep {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn require_form(&self, problem: &Problem, run: &Run) -> Result<()> {
        pass::require_narrow(problem, run)
    }

    fn count(&self, problem: &Problem, budget: Budget, run: &Run) -> Result<Option<Plan>> {
        Ok(match route(problem, budget, run)? {
            Route::None => None,
            Route::Whole(limit) => pass::count(problem, limit, run)?.map(Plan::Known),
            // Cutting a torus open pays only if the plain sweep is not over at once.
            Route::CutOpen(seams) => {
                let count = declined(pass::count(problem, Some(WORTH_A_SEAM), run))?.flatten();
                Some(count.map_or(Plan::Jobs(seams), Plan::Known))
            }
        })
    }

    fn count_by_amount(
        &self,
        problem: &Problem,
        budget: Budget,
        run: &Run,
    ) -> Result<Option<Vec<Count>>> {
        match route(problem, budget, run)? {
            Route::None => Ok(None),
            Route::Whole(limit) => pass::count_by_amount(problem, limit, run),
            Route::CutOpen(seams) => declined(seams.count_by_amount(run)),
        }
    }

    fn is_sure_to_beat(&self, problem: &Problem, search: Work, run: &Run) -> Result<bool> {
        let Some((order, states)) = order::narrowest(&problem.tightened(), run)? else {
            return Ok(false);
        };
        // The widest layer may have several times the mean, and each state a long row.
        let fits = states / order.len().max(1) as f64 * 500.0 < run.memory().limit as f64;
        Ok(fits
            && states * SURE_WORK_OF_A_STATE < search as f64
            && Seams::of(problem, run)?.is_none())
    }

    fn follow(&self, _: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
        Ok(Box::new(Seams::of(problem, run)?.ok_or(PROFILE.unsuited("the board has no seam"))?))
    }

    fn finder_setup(&self, problem: &Problem) -> Work {
        10 * (SLICE + order::work(problem))
    }

    fn finder<'a>(&self, problem: &'a Problem, _: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        Ok(Box::new(Refuter::new(problem)))
    }
}

/// The solutions with the most or the fewest pieces of the kinds that `counts` picks: one of them and
/// their number.
pub(crate) fn optimum(
    problem: &Problem,
    counts: impl Fn(usize) -> bool,
    maximise: bool,
    limit: Work,
    run: &Run,
) -> Result<Swept<best::Optimum>> {
    PROFILE.require(problem)?;
    // The way back takes about a byte for every two nanoseconds.
    let limit = limit.min((run.memory().free() as Work).saturating_mul(2));
    if order::work(problem) > limit {
        return Ok(Swept::TooLong);
    }
    let axis = &problem.cardinality_of_kinds(counts, 0..=u32::MAX);
    let goal = best::Goal { axis, maximise, keeps_moves: true };
    best::optimum(problem, goal, Some(limit), run)
}

/// How a count is swept.
enum Route {
    None,
    Whole(pass::Limit),
    CutOpen(Box<Seams>),
}

fn route(problem: &Problem, budget: Budget, run: &Run) -> Result<Route> {
    let Budget::Below(search) = budget else { return Ok(Route::Whole(None)) };
    let search = search()?;
    if search >= WORTH_A_SEAM
        && let Some(seams) = Seams::of(problem, run)?
        && declined(seams.cheaper_than(search, run))? == Some(true)
    {
        return Ok(Route::CutOpen(Box::new(seams)));
    }
    // Half, as the work is lost if the sweep gives up.
    Ok(if search < SHORT_SEARCH { Route::None } else { Route::Whole(Some(search / 2)) })
}
