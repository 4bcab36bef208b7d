//! Refuting by counting: the arguments by which a person sees at once that there is no solution.
//!
//! Each is a necessary condition, so it may pass over any rule, and the engine takes every problem. It
//! costs about one pass over the clashes. Only where [`matchings`] make the bound exact does it find a
//! solution.

mod matchings;
mod spare_lines;

use itertools::Itertools;

use self::matchings::Matchings;
use super::method::{Answers, Method, Plan, Refuted, Started};
use super::offer::{Bid, Offer};
use crate::model::{Count, Engine, Result};
use crate::problem::{Cardinality, PROPAGATED, Problem, clauses, cliques};
use crate::runtime::{Run, Work};

/// An estimate of dividing the choices into cliques several times, for each pair that clashes.
const WORK_OF_A_CLASH: Work = 10;
/// More amounts than this are groups of squares, and not armies that take whole lines.
const MOST_ARMIES: usize = 8;

pub(super) const METHOD: Method = Method {
    engine: Engine::Bounds,
    answers: Answers::AllSolutions,
    features: PROPAGATED,
    refusal: "none of its bounds settles this puzzle",
    count: Some(count),
    find: Some(find),
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let (price, mut is_tried) = (price(problem), false);
    Ok(Offer::trial(move |limit| {
        if limit.is_some_and(|limit| limit / 10 < price) {
            return Ok(None);
        }
        let is_refuted = !std::mem::replace(&mut is_tried, true) && refutes(problem, run)?;
        is_refuted.then(|| Some(Plan::Known(Count::default()))).ok_or_else(|| METHOD.refused())
    }))
}

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    Ok(Offer::price(price(problem), || match refutes(problem, run)? {
        true => Ok(Box::new(Refuted) as _),
        false => Ok(Box::new(Matchings::of(problem).ok_or_else(|| METHOD.refused())?) as _),
    }))
}

fn price(problem: &Problem) -> Work {
    let clashes = problem.open.ones().map(|choice| 10 + problem.clashes(choice).len() as Work);
    WORK_OF_A_CLASH * clashes.sum::<Work>()
}

fn refutes(problem: &Problem, run: &Run) -> Result<bool> {
    let amounts = problem.amounts();
    if problem.cardinalities.iter().any(misses_by_remainder)
        || cannot_pair_off(problem, &amounts)
        || cannot_cover(problem, &amounts)
    {
        return Ok(true);
    }
    let wanted = amounts.into_iter().filter(|amount| amount.least > 0).collect_vec();
    for amount in wanted.iter().filter(|_| wanted.len() <= MOST_ARMIES) {
        run.check()?;
        let others = wanted.iter().copied().filter(|other| !std::ptr::eq(*other, *amount));
        if spare_lines::are_too_few(problem, amount, &Cardinality::sum(others)) {
            return Ok(true);
        }
    }
    let all = Cardinality::sum(wanted);
    Ok(cliques::capacity(&all, &cliques::cover(problem, all.choices())) < all.least)
}

/// Whether no sum of the weights has the remainder that is asked for, as when 50 pieces are to stand in
/// orbits of four.
fn misses_by_remainder(cardinality: &Cardinality) -> bool {
    let weights = cardinality.members.iter().map(|&(_, weight)| weight);
    let Some(modulus @ 2..=32) = weights.clone().max() else { return false };
    let add = |sums: u64, weight| {
        let shifted = sums << weight;
        (sums | shifted | shifted >> modulus) & ((1 << modulus) - 1)
    };
    let sums = weights.fold(1, add);
    !(cardinality.least..=cardinality.most).take(32).any(|sum| sums >> (sum % modulus) & 1 == 1)
}

/// Whether the amounts come to an odd number, where the pieces must be even.
fn cannot_pair_off(problem: &Problem, amounts: &[&Cardinality]) -> bool {
    let Some(rules) = problem.attack_rules.as_deref() else { return false };
    let counted = |choice| problem.weight(choice, |kind| rules.kinds[kind].is_counted);
    let is_of_counted = |amount: &&Cardinality| amount.choices().any(|choice| counted(choice) > 0);
    let all = Cardinality::sum(amounts.iter().copied().filter(is_of_counted));
    let taken: u32 = problem.taken.iter().map(|&choice| counted(choice)).sum();
    all.is_exact()
        && (taken + all.least) % 2 == 1
        && problem.open.ones().all(|choice| all.weight(choice) == counted(choice))
        && rules.need_an_even_number()
}

/// Whether the amounts allow fewer choices than it takes to meet the clauses.
fn cannot_cover(problem: &Problem, amounts: &[&Cardinality]) -> bool {
    let all = Cardinality::sum(amounts.iter().copied());
    let free = problem.open.count_ones(..) - all.members.len();
    !problem.clauses.is_empty() && all.most as usize + free < clauses::fewest(problem)
}
