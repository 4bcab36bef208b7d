//! Local search: put all the pieces down, then keep moving one that is in trouble to the square
//! where it is in least.
//!
//! It applies when no choice counts towards two cardinality constraints. A move costs one look at each
//! square, and a puzzle with many solutions takes few moves, however large its board. It can find a
//! solution, and never shows that there is none. [`queens`] does the same without tables, and two large
//! armies at peace are found by [`annealing`].

mod annealing;
mod blockers;
mod local_search;
mod queens;

use enumset::enum_set;

use self::annealing::Annealing;
use self::blockers::RandomBlockers;
use self::local_search::LocalSearch;
use super::method::{Answers, Method, Placed, Started};
use super::offer::{Bid, Offer};
use crate::model::{Engine, Puzzle, Result};
use crate::problem::armies::Armies;
use crate::problem::{Feature, Problem};
use crate::runtime::Run;

/// The moves for each piece after which the engine gives up. In a race the others go on meanwhile,
/// so it only has to end a forced search within seconds; it was not tuned further.
const MOVES_FOR_A_PIECE: u64 = 20_000;

pub(super) const METHOD: Method = Method {
    engine: Engine::Repair,
    answers: Answers::SomeSolution,
    features: enum_set!(
        Feature::Cardinalities | Feature::Clauses | Feature::Orbits | Feature::Blocking
    ),
    refusal: "it keeps amounts, but no rule for ranks, files or regions, and none that counts attacks",
    find: Some(find),
    place_queens: Some(place_queens),
    ..Method::NO_BIDS
};

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    Ok(Offer::price(0, || start(problem, run)))
}

fn place_queens<'a>(puzzle: &'a Puzzle, run: &'a Run) -> Bid<'a, Placed> {
    Ok(Offer::price(0, || queens::solve(puzzle, run)))
}

fn start<'a>(problem: &'a Problem, run: &Run) -> Result<Started<'a>> {
    if let Some(armies) = Armies::of(problem, run)?.filter(Armies::are_large) {
        return Ok(Box::new(Annealing::new(problem, armies)));
    }
    Ok(match problem.attack_rules {
        None => Box::new(LocalSearch::new(problem.clone(), MOVES_FOR_A_PIECE)),
        Some(_) => Box::new(
            RandomBlockers::new(problem)
                .ok_or(METHOD.unsuited("it knows blockers, but no other pieces that block"))?,
        ),
    })
}
