//! The cluster expansion: a few pieces on a large board.
//!
//! Write the counts as a polynomial, with a variable for each cardinality constraint. Its logarithm is
//! a sum over clusters: placements, with repeats, that hang together by clashes. There are far fewer of
//! those than placements, when the pieces have room. The [`walk`] lists them with their [`weight`]s,
//! and [`amounts`] turns the sums back into a count.
//!
//! On a bare rectangle each of the [`shapes`] is listed once, wherever it stands, so the size of the
//! board costs nothing. Any other problem has its clusters listed among its [`choices`].

mod amounts;
mod choices;
mod shapes;
mod sums;
#[cfg(test)]
mod tests;
mod walk;
mod weight;

use choices::Choices;
use enumset::enum_set;
use sums::Expansion;

use super::method::{Answers, Budget, Method, Plan, Profile};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Feature, PlainPuzzle, Problem};
use crate::runtime::{Run, Work};

const PROFILE: Profile = Profile {
    engine: Engine::Clusters,
    features: enum_set!(
        Feature::Cardinalities
            | Feature::Weights
            | Feature::OverlappingCardinalities
            | Feature::Orbits
    ),
    refusal: "it knows no cover, no count of attacks, and no pieces that block",
    answers: Answers::Counts,
    is_specialist: false,
    recipes: &[],
};

pub(super) struct Clusters;

impl Method for Clusters {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn require_form(&self, problem: &Problem, run: &Run) -> Result<()> {
        self.price(problem, run).map(drop).ok_or_else(too_many)
    }

    fn price(&self, problem: &Problem, run: &Run) -> Option<Work> {
        let by_shapes =
            PlainPuzzle::of_problem(problem).and_then(|plain| price_of_plain(&plain, run));
        by_shapes.or_else(|| Some(Choices::of(problem)?.price))
    }

    fn count(&self, problem: &Problem, _: Budget, run: &Run) -> Result<Option<Plan>> {
        let count =
            match PlainPuzzle::of_problem(problem).and_then(|plain| Expansion::of(&plain, run)) {
                Some(expansion) => expansion.count(run),
                None => Choices::of(problem).ok_or_else(too_many)?.count(run),
            };
        Ok(Some(Plan::Known(count?)))
    }
}

/// What [`count_plain`] costs, if it applies.
pub(crate) fn price_of_plain(plain: &PlainPuzzle, run: &Run) -> Option<Work> {
    Some(Expansion::of(plain, run)?.price)
}

/// Counts without a table of the board.
pub(crate) fn count_plain(plain: &PlainPuzzle, run: &Run) -> Result<Count> {
    let count = Expansion::of(plain, run).ok_or_else(too_many)?.count(run)?;
    run.credit(Engine::Clusters);
    Ok(count)
}

fn too_many() -> Error {
    PROFILE.unsuited("it takes at most 12 pieces, and they need room")
}
