//! Bounds from cliques. A clique's choices all clash with each other, as queens in a line do, so
//! a solution has at most one of them.

use std::borrow::Borrow;

use itertools::Itertools;

use super::matching::{Matching, two_colour};
use super::rook_graph::RookGraph;
use super::{Cardinality, Choice, Problem};
use crate::model::Axis;

pub(crate) type Clique = Vec<Choice>;

/// Choices that do not clash, and as many cliques that hold all the choices: a proof of a maximum.
pub(crate) struct Packing {
    pub(crate) chosen: Vec<Choice>,
    pub(crate) cliques: Vec<Clique>,
}

/// The members by file, by rank, and along either diagonal.
pub(crate) fn orders(problem: &Problem, members: &[Choice]) -> [Vec<Choice>; 4] {
    Axis::ALL.map(|axis| {
        let place = |&choice: &Choice| {
            let square = problem.pieces(choice)[0].square;
            (axis.line(square), square)
        };
        members.iter().copied().sorted_by_cached_key(place).collect()
    })
}

/// Divides the members into few cliques. Saved counts were cut by this very division, so a better
/// one must be a new function. That holds for what it calls too: `orders`, `packing`, `RookGraph::of` and
/// the matching may get faster, but must give the same results.
pub(crate) fn cover(
    problem: &Problem,
    members: impl IntoIterator<Item: Borrow<Choice>>,
) -> Vec<Clique> {
    let members = members.into_iter().map(|member| *member.borrow()).collect_vec();
    covers(problem, &members).min_by_key(Vec::len).unwrap_or_default()
}

/// Several ways to divide the members into cliques.
pub(crate) fn covers(problem: &Problem, members: &[Choice]) -> impl Iterator<Item = Vec<Clique>> {
    let greedy = orders(problem, members).map(|order| greedy_cover(problem, &order));
    greedy.into_iter().chain(packing(problem, members).map(|packing| packing.cliques))
}

/// The most weight that one choice from each clique could give.
pub(crate) fn capacity(cardinality: &Cardinality, cliques: &[Clique]) -> u32 {
    cliques.iter().map(|clique| heaviest(cardinality, clique)).sum()
}

pub(crate) fn heaviest(cardinality: &Cardinality, clique: &[Choice]) -> u32 {
    clique.iter().map(|&choice| cardinality.weight(choice)).max().unwrap_or(0)
}

fn greedy_cover(problem: &Problem, order: &[Choice]) -> Vec<Clique> {
    // The place in the order of each choice that is in no clique yet.
    let mut waiting = vec![None; problem.choices()];
    order.iter().enumerate().for_each(|(place, &choice)| waiting[choice] = Some(place));
    let mut cliques = Vec::new();
    for &first in order {
        if waiting[first].take().is_none() {
            continue;
        }
        let mut clique = vec![first];
        for place in problem.clashes(first).ones().filter_map(|c| waiting[c]).sorted_unstable() {
            let clashes = problem.clashes(order[place]);
            if clique.iter().rev().all(|&member| clashes.contains(member)) {
                waiting[order[place]] = None;
                clique.push(order[place]);
            }
        }
        cliques.push(clique);
    }
    cliques
}

/// The largest set of members that do not clash, in the two cases where a matching gives it.
pub(crate) fn packing(problem: &Problem, members: &[Choice]) -> Option<Packing> {
    between_two_colours(problem, members)
        .or_else(|| Some(along_lines(&RookGraph::of(problem, members)?)))
}

/// Every clash is between a light and a dark choice, as for knights: pair them up.
fn between_two_colours(problem: &Problem, members: &[Choice]) -> Option<Packing> {
    let mut place = vec![None; problem.choices()];
    members.iter().enumerate().for_each(|(number, &choice)| place[choice] = Some(number));
    let rivals = |member: usize| problem.clashes(members[member]).ones().filter_map(|c| place[c]);
    let colours = two_colour(members.len(), rivals)?;
    let edges_of = |m: usize| if colours[m].side == 0 { rivals(m).collect() } else { Vec::new() };
    let matching = Matching::new(&(0..members.len()).map(edges_of).collect_vec(), members.len());

    let mut cliques = members.iter().map(|&choice| vec![choice]).collect_vec();
    for (light, partner) in matching.partner.iter().enumerate() {
        if let &Some(dark) = partner {
            cliques[dark].clear();
            cliques[light].push(members[dark]);
        }
    }
    cliques.retain(|clique| !clique.is_empty());
    let chosen = (0..members.len()).filter(|&m| !in_cover(&matching, colours[m].side, m));
    Some(Packing { chosen: chosen.map(|member| members[member]).collect(), cliques })
}

/// Every choice joins two lines, as for rooks and bishops: pair the lines up.
fn along_lines(RookGraph { crossings, colours }: &RookGraph) -> Packing {
    let edges_of = |line: usize| {
        let crossed = crossings[line].iter().map(|&(_, other)| other);
        crossed.filter(|_| colours[line].side == 0).collect()
    };
    let matching = Matching::new(&(0..colours.len()).map(edges_of).collect_vec(), colours.len());
    let covering = |line: usize| in_cover(&matching, colours[line].side, line);

    let mut packing = Packing { chosen: Vec::new(), cliques: Vec::new() };
    for (line, crossings) in crossings.iter().enumerate() {
        let matched = crossings.iter().find(|&&(_, other)| matching.partner[line] == Some(other));
        packing.chosen.extend(matched.map(|&(choice, _)| choice));
        if covering(line) {
            let own = crossings.iter().filter(|&&(_, other)| line < other || !covering(other));
            packing.cliques.push(own.map(|&(choice, _)| choice).collect());
        }
    }
    packing
}

/// Whether a vertex is in König's smallest set that touches every edge.
fn in_cover(matching: &Matching, side: usize, vertex: usize) -> bool {
    matching.reached[side][vertex] == (side == 1)
}
