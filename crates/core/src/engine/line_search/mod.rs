//! What the searches that decide lines before squares share: each tries one of every symmetric family
//! of ways to use the ranks and files, and must then give all the images of what it finds.

pub(super) mod solutions;
pub(super) mod symmetry;

use enumset::enum_set;
use itertools::Itertools;

use super::method::{Answers, Method};
use crate::model::Engine;
use crate::problem::Feature;

/// Users know three methods by the one name `lines`, so a refusal speaks for all of them.
pub(super) const LINES: Method = Method {
    engine: Engine::Lines,
    answers: Answers::AllSolutions,
    features: enum_set!(Feature::Cardinalities | Feature::Clauses),
    refusal: "it takes two armies of stated or equal sizes that clash along lines, or a cover by queens",
    ..Method::NO_BIDS
};

/// So many lines, each beside its mirror image, so that symmetry cuts early.
pub(super) fn from_the_ends(lines: usize) -> impl Iterator<Item = usize> {
    (0..lines).interleave((0..lines).rev()).take(lines)
}
