//! Which sums of a cardinality constraint can be part of a solution, at each step. Others need no room
//! in a state.

use std::ops::RangeInclusive;

use crate::problem::{Cardinality, Problem, clauses, cliques};

/// For each member of a cardinality constraint in the sweep's order: its step, and the sums after that
/// step.
pub(super) type Windows = Vec<(usize, RangeInclusive<u64>)>;

/// The sums that the cliques behind can have reached, and the cliques ahead can still complete.
pub(super) fn of_cardinality(
    problem: &Problem,
    cardinality: &Cardinality,
    place: &[usize],
) -> Windows {
    let cliques = cliques::cover(problem, cardinality.choices());
    let mut members = Vec::new();
    for (number, clique) in cliques.iter().enumerate() {
        members
            .extend(clique.iter().map(|&c| (place[c], number, u64::from(cardinality.weight(c)))));
    }
    members.sort_unstable();
    // Adds members one by one, and gives the capacity before each and after all.
    let capacities = |members: &mut dyn Iterator<Item = &(usize, usize, u64)>| {
        let (mut heaviest, mut capacities) = (vec![0; cliques.len()], vec![0]);
        for &(_, clique, weight) in members {
            let gain = weight.saturating_sub(heaviest[clique]);
            heaviest[clique] += gain;
            capacities.push(capacities[capacities.len() - 1] + gain);
        }
        capacities
    };
    let (behind, ahead) = (capacities(&mut members.iter()), capacities(&mut members.iter().rev()));
    let viable = |(member, &(step, _, _)): (usize, &(usize, usize, u64))| {
        let least = u64::from(cardinality.least).saturating_sub(ahead[members.len() - member - 1]);
        (step, least..=behind[member + 1].min(cardinality.most.into()))
    };
    members.iter().enumerate().map(viable).collect()
}

/// The same, but narrower where there are clauses: those that share no choice take a piece each.
pub(super) fn of_axis(problem: &Problem, axis: &Cardinality, place: &[usize]) -> Windows {
    let mut windows = of_cardinality(problem, axis, place);
    // An axis without a limit is read at every length, and the clauses ahead may then be gone.
    let Some(&(last, _)) = windows.last().filter(|_| axis.most < u32::MAX) else { return windows };
    let counts = |choice| axis.weight(choice) > 0;
    let forwards = clauses::apart(problem, counts, |choice| place[choice]);
    let backwards = clauses::apart(problem, counts, |choice| last - place[choice]);
    for (step, sums) in &mut windows {
        let behind = forwards.partition_point(|&end| end <= *step) as u64;
        let ahead = backwards.partition_point(|&end| end < last - *step) as u64;
        *sums =
            behind.max(*sums.start())..=u64::from(axis.most).saturating_sub(ahead).min(*sums.end());
    }
    windows
}
