//! How many choices it takes to meet the needs.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Choice, Problem};

/// For each choice, the needs that it meets.
pub(crate) fn met_by(problem: &Problem) -> Vec<Vec<usize>> {
    let mut met = vec![Vec::new(); problem.choices()];
    for (number, need) in problem.needs.iter().enumerate() {
        need.iter().for_each(|&choice| met[choice].push(number));
    }
    met
}

/// A number of open choices that every solution has at least.
pub(crate) fn fewest(problem: &Problem) -> usize {
    let mut met = vec![0; problem.choices()];
    problem.needs.iter().flatten().for_each(|&choice| met[choice] += 1);
    let by_reach = problem.needs.len().div_ceil(met.into_iter().max().unwrap_or(0).max(1));
    by_reach.max(apart(problem, |_| true, |choice| choice).len())
}

/// Picks needs that share no choice, and so take a piece each, among those whose choices all count.
/// It gives the last place of each, in order.
pub(crate) fn apart(
    problem: &Problem,
    counts: impl Fn(Choice) -> bool,
    place: impl Fn(Choice) -> usize,
) -> Vec<usize> {
    let within = problem.needs.iter().filter(|need| need.iter().all(|&choice| counts(choice)));
    let ends = within.filter_map(|need| Some((need.iter().map(|&c| place(c)).max()?, need)));
    let mut used = FixedBitSet::with_capacity(problem.choices());
    let is_apart = |(_, need): &(usize, &Vec<Choice>)| {
        let is_apart = need.iter().all(|&choice| !used.contains(choice));
        used.extend(need.iter().copied().filter(|_| is_apart));
        is_apart
    };
    let in_order = ends.sorted_by_key(|&(end, need)| (end, need.len()));
    in_order.filter(is_apart).map(|(end, _)| end).collect()
}
