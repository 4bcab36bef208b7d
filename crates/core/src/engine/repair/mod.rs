//! Local search: put all the pieces down, then keep moving one that is in trouble to the square
//! where it is in least.
//!
//! It applies when no choice counts towards two cardinality constraints. A move costs one look at each
//! square, and a puzzle with many solutions takes few moves, however large its board. It can find a
//! solution, and never shows that there is none. [`queens`] does the same without tables, and
//! [`first_fit`] tries other pieces without them. Two large armies at peace are found by [`annealing`].

mod annealing;
mod blockers;
mod first_fit;
mod local_search;
mod queens;

use enumset::enum_set;

use self::annealing::Annealing;
use self::blockers::RandomBlockers;
use self::local_search::LocalSearch;
use super::method::{Answers, Method, Placed, Started};
use super::offer::{Bid, Offer};
use crate::model::{Amount, Engine, Placement, Puzzle, Result, checker};
use crate::problem::armies::Armies;
use crate::problem::{Cardinality, Choice, Feature, Problem, greedy, most_crossings};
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
    place: Some(place),
    ..Method::NO_BIDS
};

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    Ok(Offer::price(0, || start(problem, run)))
}

fn place<'a>(puzzle: &'a Puzzle, run: &'a Run) -> Bid<'a, Placed> {
    Ok(Offer::price(0, || {
        run.working(Engine::Repair);
        if (puzzle.is_large() || run.seed().is_some()) && puzzle.is_plain_queens() {
            queens::solve(puzzle, run)
        } else {
            construct(puzzle, run)
        }
    }))
}

/// A first fit, or else a largest matching, which also tells what cannot be done.
fn construct(puzzle: &Puzzle, run: &Run) -> Result<Placed> {
    if let Some(reason) = checker::among_givens(puzzle, |_| !puzzle.blocks()) {
        return Ok(Err(reason));
    }
    if !puzzle.seeks_best()
        && puzzle.require_table().is_ok()
        && let Some(found) = first_fit::place(puzzle, run)?
    {
        // Where kinds or sizes differ, or a clash can be mended, another solution may sort earlier.
        let is_first = matches!(puzzle.kinds(), [kind] if !kind.amount().is_open())
            && !puzzle.blocks()
            && run.seed().is_none();
        run.note(|summary| summary.is_first = is_first);
        return Ok(Ok(found));
    }
    let most = most_crossings(puzzle, run.seed()).filter(|_| puzzle.contradiction().is_none());
    let mut squares = most.ok_or_else(|| METHOD.unsuited("the puzzle needs a table"))?;
    let (kind, room) = (&puzzle.kinds()[0], squares.len());
    let least = *kind.amount().numbers().start();
    if least > room as u64 {
        return Ok(Err(format!("{}: {least} wanted, but at most {room} fit", kind.name())));
    }
    squares.truncate(if kind.amount() == Amount::Max { room } else { least as usize });
    Ok(Ok(Placement::from_kinds(puzzle, vec![squares])))
}

fn start<'a>(problem: &'a Problem, run: &Run) -> Result<Started<'a>> {
    if let Some(armies) = Armies::of(problem, run)?.filter(Armies::are_large) {
        return Ok(Box::new(Annealing::new(problem, armies)));
    }
    Ok(match problem.attack_rules {
        None => {
            let search = LocalSearch::new(problem.clone(), MOVES_FOR_A_PIECE);
            Box::new(search.starting_from(&greedy_cover(problem)))
        }
        Some(_) => Box::new(
            RandomBlockers::new(problem)
                .ok_or(METHOD.unsuited("it knows blockers, but no other pieces that block"))?,
        ),
    })
}

/// The cover that `min` starts from, if it has no more pieces than the amounts allow.
fn greedy_cover(problem: &Problem) -> Vec<Choice> {
    let cover = if problem.clauses.is_empty() { Vec::new() } else { greedy::covered(problem) };
    let fits = |amount: &Cardinality| {
        cover.iter().map(|&it| amount.weight(it)).sum::<u32>() <= amount.most
    };
    if problem.cardinalities.iter().all(fits) { cover } else { Vec::new() }
}
