//! From one solution to another that depends on chance, without a count.

use fastrand::Rng;
use itertools::Itertools;

use super::find::find_if_easy;
use crate::model::Result;
use crate::problem::{Problem, Selection};
use crate::runtime::{Run, pick};

/// So many random pieces are tried, and at most so many are kept. Six leave more solutions than any class has students.
const TRIES: usize = 24;
const MOST_KEPT: usize = 6;

/// A random solution of the problem, or else the one that was `found` already. It is no uniform sample.
pub(crate) fn vary(
    problem: &Problem,
    mut found: Selection,
    random: &mut Rng,
    run: &Run,
) -> Result<Selection> {
    // Random pieces are put down one by one, and each stays if a solution with it is easily found.
    let (mut problem, mut kept) = (problem.clone(), 0);
    for _ in 0..TRIES {
        if kept == MOST_KEPT {
            break;
        }
        let Some(&added) = pick(random, &problem.open.ones().collect_vec()) else { break };
        let with = problem.restrict([added], []);
        if let Some(solution) = find_if_easy(&with, run)? {
            (found, problem, kept) = (solution, with, kept + 1);
        }
    }
    // Where nearly all pieces fit together, that has changed nothing. So some of the others are taken away too.
    for _ in 0..MOST_KEPT {
        let loose = found.iter().copied().filter(|&it| problem.open.contains(it)).collect_vec();
        let Some(&gone) = pick(random, &loose) else {
            break;
        };
        let without = problem.restrict([], [gone]);
        if let Some(solution) = find_if_easy(&without, run)? {
            (found, problem) = (solution, without);
        }
    }
    Ok(found)
}
