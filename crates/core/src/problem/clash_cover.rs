//! Cliques that between them hold every pair of rivals: an edge clique cover. "At most one of each
//! clique" says just what the clashes say, and gives a linear program a far better bound.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::cliques::Clique;
use super::{Choice, Problem};
use crate::model::Result;
use crate::runtime::{Lease, Run};

/// Each clique is in order, and no open choice could join it. It takes about a step for each pair of
/// choices that share a clique.
pub(crate) fn clash_cover(problem: &Problem, lease: &Lease, run: &Run) -> Result<Vec<Clique>> {
    let mut cliques: Vec<Clique> = Vec::new();
    let mut cliques_of = vec![Vec::<usize>::new(); problem.choices()];
    // The rivals of the choice in hand that share no clique with it yet.
    let mut apart = FixedBitSet::with_capacity(problem.choices());
    for first in problem.open.ones() {
        let rivals = problem.rivals(first).collect_vec();
        apart.extend(rivals.iter().copied());
        cliques_of[first].iter().flat_map(|&known| &cliques[known]).for_each(|&c| apart.remove(c));
        for &second in &rivals {
            if apart.contains(second) {
                run.check()?;
                let clique = grown(problem, [first, second], &rivals, &apart);
                lease.grow(2 * size_of_val(&clique[..]) + 100)?;
                for &member in &clique {
                    apart.remove(member);
                    cliques_of[member].push(cliques.len());
                }
                cliques.push(clique);
            }
        }
    }
    Ok(cliques)
}

/// A pair with as many of the first one's `rivals` as can join it. Those come first that are still
/// `apart` from it, so that a short line stays whole, and then those that clash with most of the others.
fn grown(problem: &Problem, pair: [Choice; 2], rivals: &[Choice], apart: &FixedBitSet) -> Clique {
    let clash = |a: Choice, b: Choice| problem.clashes(a).contains(b);
    let common = rivals.iter().copied().filter(|&rival| clash(pair[1], rival)).collect_vec();
    let merit = |&choice: &Choice| {
        let company = common.iter().filter(|&&other| clash(choice, other)).count();
        Reverse((apart.contains(choice), company))
    };
    let mut clique = pair.to_vec();
    for choice in common.iter().copied().sorted_by_cached_key(merit) {
        if clique[2..].iter().all(|&member| clash(choice, member)) {
            clique.push(choice);
        }
    }
    clique.sort_unstable();
    clique
}
