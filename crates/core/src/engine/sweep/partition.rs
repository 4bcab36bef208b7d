//! The rule `connected` in a sweep: a state holds the partition of its frontier.
//!
//! Each piece that may still be joined to a later one has a field. It holds 0 for no piece, and else the
//! number of its part, with the parts numbered in the order in which they first appear. A part that leaves
//! the frontier is finished, and must be the only one.

use itertools::Itertools;

use super::schedule::Field;
use crate::problem::attack_rules::AttackRules;
use crate::problem::connection::Joins;
use crate::problem::{DisjointSets, Problem};

/// The most vertices in a frontier, whose parts a word then holds as bits.
pub(super) const WIDEST: usize = 63;

/// What happens at one step, by the vertices' places in `live`.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// The vertices of the frontier during the step. Those that enter it come last.
    pub(super) live: Vec<usize>,
    /// Each that enters, and whether it is taken already, and so stands whatever is decided.
    entering: Vec<(usize, bool)>,
    edges: Vec<[usize; 2]>,
    /// Those that leave it afterwards, a bit for each.
    pub(super) leaving: u64,
}

/// The change at each step, or `None` if the frontier is too wide. `place` gives the step of each choice.
pub(super) fn changes(
    problem: &Problem,
    sight: &AttackRules,
    place: &[usize],
    steps: usize,
) -> Option<Vec<Change>> {
    let Joins { vertices, neighbours } = Joins::new(problem, sight);
    let taken = problem.size(&problem.taken);
    // Taken pieces that hang together are one vertex, which enters with the first that it could join.
    let mut sets = DisjointSets::new(vertices.len());
    (0..taken).for_each(|it| {
        sets.join(neighbours[it].iter().copied().filter(|&other| other < taken).chain([it]))
    });
    let mut edges = Vec::new();
    for (vertex, others) in neighbours.iter().enumerate().skip(taken) {
        edges.extend(
            others
                .iter()
                .filter(|&&other| other < vertex)
                .map(|&other| [sets.leader(other), vertex]),
        );
    }
    let mut first = vertices.iter().map(|&(_, choice)| place[choice]).collect_vec();
    first[..taken].fill(steps - 1);
    edges
        .iter()
        .filter(|edge| edge[0] < taken)
        .for_each(|&[given, other]| first[given] = first[given].min(first[other]));
    let mut last = first.clone();
    let edges = edges.into_iter().into_group_map_by(|edge| first[edge[0]].max(first[edge[1]]));
    for (&step, edges) in &edges {
        edges.as_flattened().iter().for_each(|&vertex| last[vertex] = last[vertex].max(step));
    }
    let mut entering =
        (0..vertices.len()).filter(|&it| sets.leader(it) == it).into_group_map_by(|&it| first[it]);

    let mut live: Vec<usize> = Vec::new();
    let change = |step: usize| {
        let before = live.len();
        live.extend(entering.remove(&step).unwrap_or_default());
        let at = |vertex: usize| {
            live.iter().position(|&it| it == vertex).expect("an edge has live ends")
        };
        let change = (live.len() <= WIDEST).then(|| Change {
            entering: (before..live.len()).map(|at| (at, live[at] < taken)).collect(),
            edges: edges
                .get(&step)
                .into_iter()
                .flatten()
                .map(|edge| edge.map(at))
                .unique()
                .collect(),
            leaving: live.iter().positions(|&vertex| last[vertex] == step).map(|at| 1 << at).sum(),
            live: live.clone(),
        });
        live.retain(|&vertex| last[vertex] > step);
        change
    };
    (0..steps).map(change).collect()
}

/// A change with the fields that it works on.
pub(super) struct Link {
    pub(super) change: Change,
    /// The field of each live vertex.
    pub(super) fields: Vec<Field>,
    /// The bit that says that a part is finished.
    pub(super) finished: Field,
}

impl Link {
    /// Brings the partition up to date, and says whether the pieces can still come to hang together.
    #[inline(always)]
    pub(super) fn apply(&self, key: &mut [u64], is_taken: bool) -> bool {
        let Change { entering, edges, leaving, live: _ } = &self.change;
        let read = |key: &[u64], field: &Field| {
            ((key[field.word] & field.mask) >> field.mask.trailing_zeros()) as u8
        };
        let enters = is_taken || entering.iter().any(|&(_, is_given)| is_given);
        if !enters
            && standoff_simd::bits::members(*leaving).all(|at| read(key, &self.fields[at]) == 0)
        {
            return true;
        }
        if read(key, &self.finished) != 0 {
            return false;
        }
        let mut parts = [0u8; WIDEST];
        let parts = &mut parts[..self.fields.len()];
        parts.iter_mut().zip(&self.fields).for_each(|(part, field)| *part = read(key, field));
        // No part so far has a number as high as that of an entering vertex.
        entering.iter().for_each(|&(at, is_given)| {
            parts[at] = u8::from(is_given || is_taken) * (at as u8 + 1)
        });
        for &[a, b] in edges.iter().filter(|_| enters) {
            let (kept, merged) = (parts[a], parts[b]);
            if kept != 0 && merged != 0 && kept != merged {
                parts
                    .iter_mut()
                    .for_each(|part| *part = if *part == merged { kept } else { *part });
            }
        }
        let (mut numbers, mut count, mut staying, mut all) = ([0u8; WIDEST + 1], 0, 1u64, 1u64);
        for (at, (&part, field)) in parts.iter().zip(&self.fields).enumerate() {
            all |= 1 << part;
            let part = if leaving >> at & 1 == 1 { 0 } else { part };
            let is_new = staying >> part & 1 == 0;
            (count, staying) = (count + u8::from(is_new), staying | 1 << part);
            let number = &mut numbers[usize::from(part) % (WIDEST + 1)];
            *number = if is_new { count } else { *number };
            key[field.word] =
                key[field.word] & !field.mask | u64::from(*number) << field.mask.trailing_zeros();
        }
        key[self.finished.word] |= if all != staying { self.finished.mask } else { 0 };
        all == staying || all.count_ones() == 2
    }

    /// All that it does, as numbers.
    pub(super) fn describe(&self) -> impl Iterator<Item = u64> {
        let Change { entering, edges, leaving, live: _ } = &self.change;
        let fields =
            self.fields.iter().chain([&self.finished]).flat_map(|it| [it.word as u64, it.mask]);
        let entering = entering.iter().flat_map(|&(at, is_given)| [at, is_given.into()]);
        fields
            .chain(entering.chain(edges.as_flattened().iter().copied()).map(|it| it as u64))
            .chain([*leaving])
    }
}
