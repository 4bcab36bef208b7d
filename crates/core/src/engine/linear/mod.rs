//! Branch and bound on a linear program: let a choice be taken in part, and see how few pieces
//! could then cover the board, or how many could fit.
//!
//! It applies to a problem with an amount, and without rules that count or block attacks. Clauses,
//! cliques and the other cardinality constraints are the constraints. It is strong where the fractional
//! optimum is near the true one, as for the covers of leapers, and weak for queens. A node costs some
//! tens of pivots, each the square of the number of choices; the nodes grow exponentially with the gap
//! between the two optima. Floating point only guides it: every branch that it gives up is refuted in
//! integers.

mod branching;
mod node;
mod program;
mod search;
mod tableau;

use enumset::enum_set;

use super::method::{Answers, Finder, Method, Profile};
use crate::model::{Engine, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::{Run, Work};

/// With so many, a table takes 20 MB and the first bound several seconds.
const MOST_CHOICES: usize = 1600;

const PROFILE: Profile = Profile {
    engine: Engine::Linear,
    features: enum_set!(
        Feature::Cardinalities
            | Feature::Weights
            | Feature::OverlappingCardinalities
            | Feature::Clauses
            | Feature::Orbits
    ),
    refusal: "it knows no rule that counts attacks, and no pieces that block",
    answers: Answers::AllSolutions,
    is_specialist: false,
    recipes: &[],
};

pub(super) struct Linear;

impl Method for Linear {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn finder_setup(&self, problem: &Problem) -> Work {
        match problem.open.count_ones(..) {
            choices @ ..=MOST_CHOICES => 100_000 + 20 * (choices as Work).pow(2),
            _ => 0,
        }
    }

    fn finder<'a>(&self, problem: &'a Problem, run: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        if problem.open.count_ones(..) > MOST_CHOICES {
            return Err(PROFILE.unsuited("the puzzle has more than 1,600 choices"));
        }
        Ok(Box::new(search::Search::new(problem, run)?))
    }
}
