//! Answering again, by an engine that had no part in the first answer.
//!
//! The engines that are left bid as usual. The first answer tells only whether the solutions are few
//! enough to be counted by finding each.

use std::borrow::Borrow;

use itertools::Itertools;

use super::answer::Answer;
use super::count::most_found;
use super::race::Race;
use super::scheduler::{Enumeration, Scheduler};
use crate::engine::{Answers, declined, goal};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::cliques::{self, Clique};
use crate::problem::{Choice, Problem};
use crate::runtime::jobs::{Jobs, Part};
use crate::runtime::{Run, SLICE, Work};

/// No race is worth starting against a count this short.
const SHORT_COUNT: Work = 4 * SLICE;
/// Finding each solution seldom beats counting them, so the first turn of the race is brief.
const FIRST_TURN: Work = SLICE / 2;
/// A month on one core. An engine that expects more is taken to be unable.
const LARGEST_BUDGET: Work = 30 * 86_400_000 * SLICE;
/// The most solutions that are counted by finding each. The SAT solver slows with every one.
const MOST_TO_FIND: usize = 200_000;
/// How many parts of a shard are counted again.
const PARTS: usize = 8;

/// Fails unless another engine gives the problem the same count.
pub(crate) fn count(problem: &Problem, count: &Answer<Count>, run: &Run) -> Result<()> {
    let few = MOST_TO_FIND.min(most_found(problem, run)) as u64;
    let most = count.value.to_u64().filter(|&count| count < few).map(|count| count as usize + 1);
    let again = recount(problem, count, most, Engine::ALL, run)?;
    conclude(count.engine(), again.engine(), again.value == count.value, run)
}

/// Fails unless another engine agrees on parts of some of the `sample`, which are jobs of the problem.
pub(crate) fn parts(
    problem: &Problem,
    list: &dyn Jobs,
    sample: impl Iterator<Item = u64>,
    run: &Run,
) -> Result<()> {
    // Symmetry may leave most jobs empty.
    let parts = sample.take(16 * PARTS).filter_map(|job| list.part(job, run).transpose());
    for part in parts.take(PARTS) {
        let Part { forced, forbidden, count: weighted, weight } = part?;
        let answer = Answer::by(list.engine(), Count(weighted.0 / weight));
        count(&problem.restrict(forced, forbidden), &answer, run)?;
    }
    Ok(())
}

/// Fails unless other engines find these few solutions in all the problems together, and no more.
pub(crate) fn search(
    problems: impl IntoIterator<Item = impl Borrow<Problem>>,
    found: &Answer<usize>,
    run: &Run,
) -> Result<()> {
    let (mut sum, mut second) = (Count::default(), None);
    for problem in problems {
        let most = Some(found.value + 1);
        let again = recount(problem.borrow(), found, most, &[Engine::Reference], run)?;
        second.get_or_insert(again.engine());
        sum += again.value.clone();
        if sum > found.value.into() {
            return conclude(found.engine(), again.engine(), false, run);
        }
    }
    second.map_or(Ok(()), |second| conclude(found.engine(), second, sum == found.value as u64, run))
}

fn conclude(first: Engine, second: Engine, agrees: bool, run: &Run) -> Result<()> {
    run.verified(first, second);
    if agrees { Ok(()) } else { Err(Error::Disagreement { first, second }) }
}

/// The count of one of the `counters`, or the solutions that a race finds, up to `most`. No engine of
/// the `first` answer takes part.
fn recount<T>(
    problem: &Problem,
    first: &Answer<T>,
    most: Option<usize>,
    counters: &[Engine],
    run: &Run,
) -> Result<Answer<Count>> {
    // Engines bound a cardinality constraint by the same cliques, so all would share a fault in those.
    for cardinality in &problem.cardinalities {
        let members = cardinality.choices().collect_vec();
        for cover in cliques::covers(problem, &members) {
            if !is_cover(problem, &members, &cover, run)? {
                conclude(first.engine(), Engine::Reference, false, run)?;
            }
        }
    }
    let may_check = |engine: &Engine| {
        !first.rests_on(*engine) && engine.method().answers != Answers::SomeSolution
    };
    let others = Engine::ALL.iter().copied().filter(may_check).collect_vec();
    let enumeration = |budget, _| {
        let race = Race::among(&others, problem, most.filter(|_| budget > SHORT_COUNT)?, run);
        Some(Enumeration {
            race,
            first_turn: FIRST_TURN,
            budget,
            budget_with_favourite: budget,
            too_many: usize::MAX,
        })
    };
    // A problem with nothing open has every special form, and the summary should not name one by chance.
    let is_apt = |engine: &Engine| {
        !problem.open.is_clear() || matches!(engine, Engine::Backtrack | Engine::Reference)
    };
    let counters = counters.iter().copied().filter(may_check).filter(is_apt);
    let scheduler = Scheduler::new(counters, &goal::count(problem, run))?;
    let plan = declined(scheduler.up_to(LARGEST_BUDGET).run_beside(enumeration))?.flatten();
    let count = plan.map(|plan| declined(plan.try_map(|plan| plan.count(run)))).transpose()?;
    count.flatten().ok_or(Error::Unverified { engine: first.engine() })
}

/// Whether each member is in exactly one of the cliques, and any two in a clique clash.
fn is_cover(problem: &Problem, members: &[Choice], cover: &[Clique], run: &Run) -> Result<bool> {
    for clique in cover {
        run.check()?;
        if !clique.iter().array_combinations().all(|[&a, &b]| problem.clashes(a).contains(b)) {
            return Ok(false);
        }
    }
    Ok(cover.iter().flatten().sorted().eq(members.iter().sorted()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Puzzle, Standard};
    use crate::problem::Compiled;
    use crate::runtime::Settings;

    #[test]
    fn a_false_cover_is_refused() {
        let run = &Run::new(&Settings::default());
        let kings = Puzzle::builder(Board::new(4, 1).unwrap()).piece(Standard::King, 2);
        let problem = Compiled::new(&kings.build().unwrap(), run).unwrap().problem;
        let holds = |cover: &[Clique]| is_cover(&problem, &[0, 1, 2, 3], cover, run).unwrap();
        assert!(holds(&[vec![1, 0], vec![2, 3]]));
        assert!(!holds(&[vec![0, 1, 2], vec![3]]));
        assert!(!holds(&[vec![0, 1], vec![3]]));
        assert!(!holds(&[vec![0, 1], vec![1, 2], vec![3]]));
    }
}
