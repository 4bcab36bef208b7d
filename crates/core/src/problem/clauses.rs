//! How many choices it takes to meet the clauses.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Choice, Problem};

/// For each choice, the clauses that it meets.
pub(crate) fn met_by(problem: &Problem) -> Vec<Vec<usize>> {
    let mut met = vec![Vec::new(); problem.choices()];
    for (number, clause) in problem.clauses.iter().enumerate() {
        clause.iter().for_each(|&choice| met[choice].push(number));
    }
    met
}

/// A number of open choices that every solution has at least.
pub(crate) fn fewest(problem: &Problem) -> usize {
    let mut met = vec![0; problem.choices()];
    problem.clauses.iter().flatten().for_each(|&choice| met[choice] += 1);
    let by_reach = problem.clauses.len().div_ceil(met.into_iter().max().unwrap_or(0).max(1));
    let largest = problem.open.ones().map(|choice| problem.pieces(choice).len()).max();
    let lacking = problem.graph.fewest_pieces.saturating_sub(problem.size(&problem.taken));
    let by_lines = lacking.div_ceil(largest.unwrap_or(1));
    by_reach.max(by_lines).max(apart(problem, |_| true, |choice| choice).len())
}

/// Picks clauses that share no choice, and so take a piece each, among those whose choices all count.
/// It gives the last place of each, in order.
pub(crate) fn apart(
    problem: &Problem,
    counts: impl Fn(Choice) -> bool,
    place: impl Fn(Choice) -> usize,
) -> Vec<usize> {
    let within =
        problem.clauses.iter().filter(|clause| clause.iter().all(|&choice| counts(choice)));
    let ends = within.filter_map(|clause| Some((clause.iter().map(|&c| place(c)).max()?, clause)));
    let mut used = FixedBitSet::with_capacity(problem.choices());
    let is_apart = |(_, clause): &(usize, &Vec<Choice>)| {
        let is_apart = clause.iter().all(|&choice| !used.contains(choice));
        used.extend(clause.iter().copied().filter(|_| is_apart));
        is_apart
    };
    let in_order = ends.sorted_by_key(|&(end, clause)| (end, clause.len()));
    in_order.filter(is_apart).map(|(end, _)| end).collect()
}
