//! The cluster expansion: a few pieces on a large board.
//!
//! Write the counts as a polynomial, with a variable for each cardinality constraint. Its logarithm is
//! a sum over clusters: placements, with repeats, that hang together by clashes. There are far fewer of
//! those than placements, when the pieces have room. The [`walk`] lists them with their [`weight`]s,
//! and [`amounts`] turns the sums back into a count.
//!
//! Where a third piece matters, the weights are [`cumulants`].
//!
//! On a bare rectangle each of the [`shapes`] is listed once, wherever it stands, so the size of the
//! board costs nothing. Any other problem has its clusters listed among its [`choices`].

mod amounts;
mod choices;
mod cumulants;
mod shapes;
mod sums;
#[cfg(test)]
mod tests;
mod walk;
mod weight;

use choices::Choices;
use enumset::enum_set;
use sums::Expansion;

use super::method::{Answers, Counts, Method, Plan, Rectangle};
use super::offer::{Bid, Offer};
use crate::model::{Engine, Error};
use crate::problem::{CARDINALITIES, Feature, PlainPuzzle, Problem};
use crate::runtime::Run;

pub(super) const METHOD: Method = Method {
    engine: Engine::Clusters,
    answers: Answers::Counts,
    features: enum_set!(CARDINALITIES | Feature::AttackCounts | Feature::Blocking),
    refusal: "it knows no cover, and it takes pieces that block or count attacks only on a bare board",
    count: Some(count),
    count_rectangle: Some(count_rectangle),
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let by_shapes = PlainPuzzle::of_problem(problem).and_then(|plain| Expansion::of(&plain, run));
    if let Some(expansion) = by_shapes {
        return Ok(Offer::price(expansion.price, move || expansion.count(run).map(Plan::Known)));
    }
    if problem.attack_rules.is_some() {
        return Err(METHOD.refused());
    }
    let choices = Choices::of(problem).ok_or_else(too_many)?;
    Ok(Offer::price(choices.price, move || choices.count(run).map(Plan::Known)))
}

fn count_rectangle<'a>(rectangle: Rectangle<'a>, run: &'a Run) -> Bid<'a, Counts> {
    let plain = PlainPuzzle::of_puzzle(rectangle.puzzle).ok_or_else(too_many)?;
    let expansion = Expansion::of(&plain, run).ok_or_else(too_many)?;
    let least = plain.amounts.iter().sum::<u32>() as usize;
    Ok(Offer::price(expansion.price, move || {
        Ok(Counts { least, counts: vec![expansion.count(run)?] })
    }))
}

fn too_many() -> Error {
    METHOD.unsuited("it takes at most 12 pieces, and they need room")
}
