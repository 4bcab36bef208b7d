//! Branch and bound on a linear program: let a choice be taken in part, and see how few pieces
//! could then cover the board, or how many could fit.
//!
//! It applies to a problem with an amount. Clauses, cliques and the other cardinality constraints are the
//! constraints, with what is linear in the rules on attacks. A propagator sees to the rest of those.
//! It is strong where the fractional
//! optimum is near the true one, as for the covers of leapers, and weak for queens. A node costs some
//! tens of pivots, each the square of the number of choices; the nodes grow exponentially with the gap
//! between the two optima. Floating point only guides it: every branch that it gives up is refuted in
//! integers.

mod branching;
mod node;
mod odd_cycles;
mod program;
mod search;
mod tableau;

use super::method::{Answers, Method, Started};
use super::offer::{Bid, Offer};
use crate::model::Engine;
use crate::problem::{Feature, PROPAGATED, Problem};
use crate::runtime::{Run, Work};

/// With so many, a table takes 20 MB and the first bound several seconds.
const MOST_CHOICES: usize = 1600;
/// Each stretch of a line is a constraint, so with this many they have a million terms.
const MOST_CHOICES_THAT_BLOCK: usize = 600;

pub(super) const METHOD: Method = Method {
    engine: Engine::Linear,
    answers: Answers::AllSolutions,
    features: PROPAGATED,
    refusal: "it does not know one of the rules",
    find: Some(find),
    ..Method::NO_BIDS
};

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    let choices = problem.open.count_ones(..);
    if choices > MOST_CHOICES {
        return Err(METHOD.unsuited("the puzzle has more than 1,600 choices"));
    }
    if choices > MOST_CHOICES_THAT_BLOCK && problem.features().contains(Feature::Blocking) {
        return Err(METHOD.unsuited("pieces block, and the puzzle has more than 600 choices"));
    }
    let start = || Ok(Box::new(search::Search::new(problem, run)?) as _);
    let each = if problem.attack_rules.is_some() { 100 } else { 20 };
    Ok(Offer::price(100_000 + each * (choices as Work).pow(2), start))
}
