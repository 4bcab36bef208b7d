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
mod best_table;
mod key;
mod layer;
mod lengths;
mod pages;
mod partition;
mod pass;
mod refuter;
mod schedule;
mod seam;
mod series;
mod snapshot;
mod states;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod windows;

use best::Swept;
use enumset::enum_set;
use refuter::Refuter;
use seam::Seams;

use super::method::{Aim, Answers, Best, ByAmount, Counts, Method, Plan, Rectangle, Started};
use super::offer::{Bid, Limit, Offer, declined};
use crate::model::{Engine, Result};
use crate::problem::{Feature, LINEAR, Problem, order};
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run, SLICE, Work};

/// A search this short is over before a sweep has chosen its order.
const SHORT_SEARCH: Work = SLICE / 5;
/// A shorter search is over before the placements on a seam are listed and sampled.
const WORTH_A_SEAM: Work = 20 * SLICE;
/// The guess at an order's states is seldom off by a hundred times, and a state takes tens of ns.
const SURE_WORK_OF_A_STATE: f64 = 10_000.0;

pub(super) const METHOD: Method = Method {
    engine: Engine::Sweep,
    answers: Answers::Counts,
    features: enum_set!(LINEAR | Feature::AttackCounts | Feature::Connection),
    refusal: "it knows no pieces that block, and counts or lists under no objective",
    count: Some(count),
    appraise_count: Some(appraise_count),
    count_by_amount: Some(count_by_amount),
    find: Some(find),
    optimum: Some(optimum),
    count_rectangle: Some(count_rectangle),
    follow: Some(follow),
    recipes: &[seam::RECIPE],
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    Ok(Offer::trial(|limit| try_count(problem, limit, run)))
}

fn appraise_count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let (order, states) =
        order::narrowest(&problem.tightened(), run)?.ok_or_else(pass::too_wide)?;
    // The widest layer may have several times the mean, and each state a long row.
    let fits = states / order.len().max(1) as f64 * 500.0 < run.memory().limit as f64;
    let is_sure = fits && Seams::of(problem, run)?.is_none();
    let at_most = if is_sure { (states * SURE_WORK_OF_A_STATE) as Work } else { Work::MAX };
    Ok(Offer::Trial { at_most, attempt: Box::new(|limit| try_count(problem, limit, run)) })
}

fn count_by_amount<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, ByAmount> {
    Ok(Offer::trial(move |limit| {
        let counts = match route(problem, limit, run)? {
            Route::None => None,
            Route::Whole(limit) => pass::count_by_amount(problem, limit, run)?,
            Route::CutOpen(seams) => declined(seams.count_by_amount(run))?,
        };
        Ok(counts.map(Some))
    }))
}

fn find<'a>(problem: &'a Problem, _: &'a Run) -> Bid<'a, Started<'a>> {
    let setup = 10 * (SLICE + order::work(problem));
    Ok(Offer::price(setup, || Ok(Box::new(Refuter::new(problem)) as _)))
}

fn optimum<'a>(problem: &'a Problem, aim: Aim<'a>, run: &'a Run) -> Bid<'a, Best> {
    Ok(Offer::trial(move |limit| {
        if limit.is_some_and(|limit| order::work(problem) > limit) {
            return Ok(None);
        }
        Ok(match best::optimum(problem, aim, limit, run)? {
            Swept::TooLong => None,
            Swept::NoSolution => Some(None),
            Swept::Best(best) => Some(Some((best.witness, best.count))),
        })
    }))
}

fn count_rectangle<'a>(rectangle: Rectangle<'a>, run: &'a Run) -> Bid<'a, Counts> {
    Ok(Offer::trial(move |limit| series::count(rectangle, limit, run)))
}

fn follow(_: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
    Ok(Box::new(Seams::of(problem, run)?.ok_or(METHOD.unsuited("the board has no seam"))?))
}

fn try_count(problem: &Problem, limit: Limit, run: &Run) -> Result<Option<Plan>> {
    Ok(match route(problem, limit, run)? {
        Route::None => None,
        Route::Whole(limit) => pass::count(problem, limit, run)?.map(Plan::Known),
        // Cutting a torus open pays only if the plain sweep is not over at once.
        Route::CutOpen(seams) => {
            let count = declined(pass::count(problem, Some(WORTH_A_SEAM), run))?.flatten();
            Some(count.map_or(Plan::Jobs(seams), Plan::Known))
        }
    })
}

/// How a count is swept.
enum Route {
    None,
    Whole(Limit),
    CutOpen(Box<Seams>),
}

fn route(problem: &Problem, limit: Limit, run: &Run) -> Result<Route> {
    let Some(search) = limit else { return Ok(Route::Whole(None)) };
    if search >= WORTH_A_SEAM
        && let Some(seams) = Seams::of(problem, run)?
        && declined(seams.cheaper_than(search, run))? == Some(true)
    {
        return Ok(Route::CutOpen(Box::new(seams)));
    }
    // Half, as the work is lost if the sweep gives up.
    Ok(if search < SHORT_SEARCH { Route::None } else { Route::Whole(Some(search / 2)) })
}
