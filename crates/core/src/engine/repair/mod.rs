//! Local search: put all the pieces down, then keep moving one that is in trouble to the square
//! where it is in least.
//!
//! It applies when no choice counts towards two cardinality constraints. A move costs one look at each
//! square, and a puzzle with many solutions takes few moves, however large its board. It can find a
//! solution, and never shows that there is none. [`queens`] does the same without tables, and two large
//! armies at peace are found by [`annealing`].

mod annealing;
mod blockers;
mod greedy_cover;
mod local_search;
pub(crate) mod queens;

use enumset::enum_set;
use itertools::Itertools;

use self::annealing::Annealing;
use self::blockers::RandomBlockers;
use self::local_search::LocalSearch;
use super::method::{Answers, Finder, Method, Profile};
use crate::model::{Engine, Result};
use crate::problem::armies::Armies;
use crate::problem::{Choice, Feature, Problem, Selection, cliques};
use crate::runtime::Run;

pub(crate) use greedy_cover::covered;

/// The moves for each piece after which the engine gives up. In a race the others go on meanwhile,
/// so it only has to end a forced search within seconds; it was not tuned further.
const MOVES_FOR_A_PIECE: u64 = 20_000;

const PROFILE: Profile = Profile {
    engine: Engine::Repair,
    features: enum_set!(
        Feature::Cardinalities | Feature::Clauses | Feature::Orbits | Feature::Blocking
    ),
    refusal: "it keeps amounts, but no rule for ranks, files or regions, and none that counts attacks",
    answers: Answers::SomeSolution,
    is_specialist: false,
    recipes: &[],
};

pub(super) struct Repair;

impl Method for Repair {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn finder<'a>(&self, problem: &'a Problem, run: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        if let Some(armies) = Armies::of(problem, run)?.filter(Armies::are_large) {
            return Ok(Box::new(Annealing::new(problem, armies)));
        }
        Ok(match problem.attack_rules {
            None => Box::new(LocalSearch::new(problem.clone(), MOVES_FOR_A_PIECE)),
            Some(_) => Box::new(
                RandomBlockers::new(problem)
                    .ok_or(PROFILE.unsuited("it knows blockers, but no other pieces that block"))?,
            ),
        })
    }
}

/// The largest set of choices without a clash that a matching or a greedy pass finds. It pays no
/// heed to cardinality constraints and clauses.
pub(crate) fn packed(problem: &Problem) -> Selection {
    let open = problem.open.ones().collect_vec();
    let greedy = |order: Vec<Choice>| {
        let mut left = problem.open.clone();
        let mut chosen = Vec::new();
        for choice in order {
            if left.contains(choice) {
                problem.clashes(choice).remove_from(&mut left);
                chosen.push(choice);
            }
        }
        chosen
    };
    let exact = cliques::packing(problem, &open).map(|packing| packing.chosen);
    let best = exact
        .or_else(|| cliques::orders(problem, &open).map(greedy).into_iter().max_by_key(Vec::len));
    problem.selection(best.unwrap_or_default())
}
