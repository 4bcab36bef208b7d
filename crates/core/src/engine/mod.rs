//! The engines. The rest of the crate puts a [`Goal`] to an engine and gets an [`Offer`], and knows
//! nothing else of it. An engine sees only problems whose features it has declared.

mod armies;
mod backtrack;
mod bounds;
mod clusters;
pub(crate) mod goal;
mod line_search;
mod linear;
mod method;
mod offer;
mod queen_cover;
mod queens;
mod reference;
mod repair;
mod residues;
mod rook_numbers;
mod sat;
mod sweep;
#[cfg(test)]
mod tests;

use crate::model::{Engine, Result};
use crate::problem::Problem;
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run};

pub(crate) use goal::Goal;
pub(crate) use method::{
    Aim, Answers, Counts, Method, Odds, Outcome, Plan, Rectangle, Started, Walk, Walked,
};
pub(crate) use offer::{Basis, Offer, declined};

impl Engine {
    /// The methods that go by this name, in the order in which they are asked.
    fn methods(self) -> &'static [Method] {
        match self {
            Self::Backtrack => &[backtrack::METHOD],
            Self::Queens => &[queens::half_board::METHOD],
            Self::Sweep => &[sweep::METHOD],
            Self::RookNumbers => &[rook_numbers::METHOD],
            Self::Repair => &[repair::METHOD],
            Self::Sat => &[sat::METHOD],
            Self::Clusters => &[clusters::METHOD],
            Self::Linear => &[linear::METHOD],
            Self::Lines => &[residues::METHOD, armies::METHOD, queen_cover::METHOD],
            Self::Reference => &[reference::METHOD],
            Self::ColourSplit => &[queens::colour_split::METHOD],
            Self::Bounds => &[bounds::METHOD],
        }
    }

    /// What it declares of itself. The methods of one name agree on that.
    pub(crate) fn method(self) -> &'static Method {
        &self.methods()[0]
    }

    pub(crate) fn only_counts(self) -> bool {
        self.method().answers == Answers::Counts
    }

    /// What a goal would cost this engine, or why it declines.
    pub(crate) fn bid<'a, T>(self, goal: &Goal<'a, T>) -> Result<Offer<'a, T>> {
        let (last, others) = self.methods().split_last().expect("an engine has a method");
        for method in others {
            if let Some(offer) = declined(goal.put_to(method))? {
                return Ok(offer);
            }
        }
        goal.put_to(last)
    }

    /// Has this engine reach a goal, whatever that costs.
    pub(crate) fn reach<T>(self, goal: &Goal<T>) -> Result<T> {
        self.bid(goal)?.accept()
    }

    /// The engine that cuts jobs by this recipe.
    pub(crate) fn of_recipe(recipe: &Recipe) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.method().recipes.contains(&&*recipe.name))
    }

    /// Cuts the jobs of one of its recipes again.
    pub(crate) fn follow(
        self,
        recipe: &Recipe,
        problem: &Problem,
        run: &Run,
    ) -> Result<Box<dyn Jobs>> {
        let method = self.method();
        method.require(problem.features())?;
        method.follow.ok_or_else(|| method.refused())?(recipe, problem, run)
    }
}
