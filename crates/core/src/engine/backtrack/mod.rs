//! Backtracking: take a choice, close all that clashes with it, and go on.
//!
//! It applies to every problem. A node is a bitset of open choices, and is given up when cliques
//! show that a cardinality constraint is out of reach. Counting branches where the options are fewest,
//! uses the symmetries near the root, and leaves the last pieces to the [`tail`] or, where they are of
//! one kind, to the [`endgame`]. The cost grows with the number of placements of all pieces but the
//! last.
//!
//! Where the pieces fill every rank and file, a single solution is sought by [`lookahead`].
//!
//! Rules that are no clashes, clauses or sums are applied at each node by a `Propagator`. Where placing
//! the blockers leaves a plain problem, a count places them first, and counts each case as such.

mod cut;
mod endgame;
mod estimate;
mod finder;
mod last_two;
mod layout;
mod lookahead;
mod population;
mod search;
mod stack;
mod subtrees;
mod tail;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

use estimate::Estimate;
use finder::DepthFirst;
use layout::Layout;
use lookahead::{FullLines, Lookahead};
use subtrees::Subtrees;
use walk::InOrder;

use super::method::{Answers, Finder, Method, Plan, Started, Walk};
use super::offer::{Basis, Bid, Offer};
use crate::model::{Engine, Result};
use crate::problem::{PROPAGATED, Problem};
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run, Work};

pub(super) const METHOD: Method = Method {
    engine: Engine::Backtrack,
    answers: Answers::AllSolutions,
    features: PROPAGATED,
    refusal: "it does not know one of the rules",
    count: Some(count),
    find: Some(find),
    list: Some(list),
    follow: Some(follow),
    recipes: &cut::RECIPES,
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let quote = move || {
        run.working(Engine::Backtrack);
        let layout = Arc::new(Layout::new(problem, run)?);
        let Estimate { mut work, met_solution } = Estimate::new(&layout, run)?;
        if !met_solution && !problem.clauses.is_empty() && !problem.needs_propagator() {
            work = work.max(population::estimate(&layout, run)?);
        }
        let cut = move || {
            let wanted = Subtrees::wanted(&layout, work, run);
            Ok(Plan::Jobs(Box::new(Subtrees::new(&layout, layout.order(), wanted, run)?)))
        };
        let basis = if met_solution { Basis::Estimate } else { Basis::Guess };
        Ok(Offer::Price(work, basis, Box::new(cut)))
    };
    Ok(Offer::Quote(setup(problem), Box::new(quote)))
}

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    Ok(Offer::price(setup(problem), move || {
        // Only the plain search makes use of symmetry.
        Ok(match problem.symmetries.is_empty().then(|| FullLines::of(problem)).flatten() {
            Some(form) => Box::new(Lookahead::new(problem, form, run)?) as Box<dyn Finder>,
            None => Box::new(DepthFirst::new(problem, run)?),
        })
    }))
}

fn list<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Box<dyn Walk>> {
    let start = || Ok(Box::new(InOrder::new(Layout::new(problem, run)?)) as _);
    Ok(Offer::price(setup(problem), start))
}

fn follow(recipe: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
    let layout = Arc::new(Layout::new(problem, run)?);
    let order = cut::Order::of_recipe(&recipe.name);
    Ok(Box::new(Subtrees::new(&layout, order, recipe.size.unwrap_or(0), run)?))
}

/// About what it costs to lay out a problem as bitsets.
fn setup(problem: &Problem) -> Work {
    (problem.open.count_ones(..) as Work).pow(2)
}
