//! A first cover or packing, for a search to improve on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::{Choice, Problem, Selection, clauses, cliques};

/// Takes whichever choice meets most of the unmet clauses, until none meets any, and then drops those
/// that have become spare. It pays no heed to cardinality constraints, and clashes may leave a clause
/// unmet.
pub(crate) fn covered(problem: &Problem) -> Selection {
    let (met, mut open) = (clauses::met_by(problem), problem.open.clone());
    let (mut times, mut chosen) = (vec![0u32; problem.clauses.len()], Vec::new());
    // Gains only fall, so one that is still true at the top is the highest.
    let mut gains: BinaryHeap<_> = open.ones().map(|c| (met[c].len(), Reverse(c))).collect();
    while let Some((promised @ 1.., Reverse(choice))) = gains.pop() {
        let gain = met[choice].iter().filter(|&&clause| times[clause] == 0).count();
        if gain < promised {
            gains.push((gain, Reverse(choice)));
        } else if open.contains(choice) {
            met[choice].iter().for_each(|&clause| times[clause] += 1);
            problem.clashes(choice).remove_from(&mut open);
            chosen.push(choice);
        }
    }
    chosen.retain(|&choice| {
        let is_spare = met[choice].iter().all(|&clause| times[clause] > 1);
        met[choice].iter().for_each(|&clause| times[clause] -= u32::from(is_spare));
        !is_spare
    });
    problem.selection(chosen)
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
