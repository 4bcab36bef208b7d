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
//! Rules on attacks that are no clashes are applied at each node by a `Propagator`. Where placing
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

use enumset::enum_set;
use estimate::Estimate;
use finder::DepthFirst;
use lookahead::{FullLines, Lookahead};
use subtrees::Subtrees;

use super::method::{Answers, Budget, Finder, Method, Plan, Profile};
use crate::model::{Engine, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run, Work};

pub(crate) use layout::Layout;
pub(crate) use walk::{Walk, Walked};

const PROFILE: Profile = Profile {
    engine: Engine::Backtrack,
    features: enum_set!(
        Feature::Cardinalities
            | Feature::Weights
            | Feature::OverlappingCardinalities
            | Feature::Clauses
            | Feature::Orbits
            | Feature::AttackCounts
            | Feature::Blocking
    ),
    refusal: "it does not know one of the rules",
    answers: Answers::AllSolutions,
    is_specialist: false,
    recipes: &cut::RECIPES,
};

pub(super) struct Backtrack;

impl Method for Backtrack {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn count(&self, problem: &Problem, _: Budget, run: &Run) -> Result<Option<Plan>> {
        PricedSearch::new(problem, run)?.plan(run).map(Some)
    }

    fn follow(&self, recipe: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
        let layout = Arc::new(Layout::new(problem, run)?);
        Ok(Box::new(Subtrees::new(
            &layout,
            cut::Order::of_recipe(&recipe.name),
            recipe.size.unwrap_or(0),
            run,
        )?))
    }

    fn finder_setup(&self, problem: &Problem) -> Work {
        (problem.open.count_ones(..) as Work).pow(2)
    }

    fn finder<'a>(&self, problem: &'a Problem, run: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        // Only the plain search makes use of symmetry.
        Ok(match problem.symmetries.is_empty().then(|| FullLines::of(problem)).flatten() {
            Some(form) => Box::new(Lookahead::new(problem, form, run)?),
            None => Box::new(DepthFirst::new(problem, run)?),
        })
    }
}

/// A count by search, which takes any problem, and so sets the price that the others must beat.
pub(crate) struct PricedSearch {
    layout: Arc<Layout>,
    /// It sets the number of jobs, so shards of different releases fit only while it stays as it is.
    estimate: Estimate,
    pub(crate) price: Work,
}

impl PricedSearch {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        run.working(Engine::Backtrack);
        let layout = Arc::new(Layout::new(problem, run)?);
        let estimate = Estimate::new(&layout, run)?;
        let is_doubtful =
            !estimate.met_solution && !problem.clauses.is_empty() && problem.attack_rules.is_none();
        let deeper = if is_doubtful { population::estimate(&layout, run)? } else { 0 };
        Ok(Self { layout, estimate, price: estimate.work.max(deeper) })
    }

    /// Whether any probe came to a solution.
    pub(crate) fn met_solution(&self) -> bool {
        self.estimate.met_solution
    }

    pub(crate) fn plan(&self, run: &Run) -> Result<Plan> {
        Ok(Plan::Jobs(Box::new(Subtrees::new(
            &self.layout,
            self.layout.order(),
            Subtrees::wanted(&self.layout, self.estimate, run),
            run,
        )?)))
    }
}
