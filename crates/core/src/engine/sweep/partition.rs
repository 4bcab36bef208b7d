//! The rule `connected` in a sweep: a state holds the partition of its frontier.
//!
//! Each piece that may still be joined to a later one has a field. It holds 0 for no piece, and else the label
//! of its part. Each vertex of the frontier has a label of its own, and a part goes by that of the member that
//! leaves the frontier last. When that member leaves, the part is finished, and must be the only one.

use std::hint::select_unpredictable;

use itertools::{Itertools, chain};

use super::key::{Field, Key};
use crate::problem::attack_rules::AttackRules;
use crate::problem::connection::Joins;
use crate::problem::{DisjointSets, Problem};

/// The most vertices in a frontier.
const WIDEST: usize = 63;

/// What happens at one step. A vertex is known by its label, from 1.
#[derive(Clone, Default)]
pub(super) struct Change {
    /// The vertices of the frontier during the step, in the order in which they leave it.
    pub(super) live: Vec<u8>,
    /// So many of them leave it afterwards.
    pub(super) leaving: usize,
    /// Each that enters, and whether it is taken already, and so stands whatever is decided.
    entering: Vec<(u8, bool)>,
    edges: Vec<[u8; 2]>,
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

    let (mut live, mut labels, mut in_use) = (Vec::<usize>::new(), vec![0; vertices.len()], 1u64);
    let change = |step: usize| {
        let entering = entering.remove(&step).unwrap_or_default();
        if live.len() + entering.len() > WIDEST {
            return None;
        }
        for &vertex in &entering {
            labels[vertex] = in_use.trailing_ones() as u8;
            in_use |= 1 << labels[vertex];
        }
        live.extend(&entering);
        live.sort_by_key(|&vertex| last[vertex]);
        let change = Change {
            live: live.iter().map(|&vertex| labels[vertex]).collect(),
            leaving: live.partition_point(|&vertex| last[vertex] == step),
            entering: entering.iter().map(|&vertex| (labels[vertex], vertex < taken)).collect(),
            edges: edges
                .get(&step)
                .into_iter()
                .flatten()
                .map(|edge| edge.map(|end| labels[end]))
                .unique()
                .collect(),
        };
        live.drain(..change.leaving).for_each(|vertex| in_use &= !(1 << labels[vertex]));
        Some(change)
    };
    (0..steps).map(change).collect()
}

/// The word of a field, and its lowest bit.
type Place = (usize, u32);

/// A change, as what it does to a key.
pub(super) struct Link {
    /// The bits of a field.
    width: u32,
    /// For each word of the key, the lowest bit of each field.
    ones: Vec<u64>,
    /// For each label, its place in the order of leaving.
    turns: [u8; WIDEST + 1],
    entering: Vec<(Place, u64, bool)>,
    edges: Vec<[Place; 2]>,
    leaving: Vec<(Place, u64)>,
    has_givens: bool,
    /// The bit that says that a part is finished.
    pub(super) finished: Field,
}

impl Link {
    /// `fields` are those of the live vertices, and all have the same `width`.
    pub(super) fn new(change: &Change, fields: &[Field], width: u32, finished: Field) -> Self {
        let (mut turns, mut ones) = ([0; WIDEST + 1], Vec::new());
        for (turn, (&label, field)) in (0..).zip(change.live.iter().zip(fields)) {
            turns[usize::from(label)] = turn;
            ones.resize(ones.len().max(field.word + 1), 0);
            ones[field.word] |= 1 << field.mask.trailing_zeros();
        }
        let place = |label: u8| {
            let field = fields[usize::from(turns[usize::from(label)])];
            (field.word, field.mask.trailing_zeros())
        };
        Self {
            entering: change
                .entering
                .iter()
                .map(|&(it, is_given)| (place(it), it.into(), is_given))
                .collect(),
            edges: change.edges.iter().map(|edge| edge.map(place)).collect(),
            leaving: change.live[..change.leaving]
                .iter()
                .map(|&it| (place(it), it.into()))
                .collect(),
            has_givens: change.entering.iter().any(|&(_, is_given)| is_given),
            width,
            ones,
            turns,
            finished,
        }
    }

    /// Brings the partition up to date, and says whether the pieces can still come to hang together.
    #[inline(always)]
    pub(super) fn apply<const WORDS: usize>(&self, key: &mut Key<WORDS>, is_taken: bool) -> bool {
        let (top, full) = (self.width - 1, (1 << self.width) - 1);
        let ones: Key<WORDS> =
            std::array::from_fn(|word| self.ones.get(word).copied().unwrap_or(0));
        let read = |key: &Key<WORDS>, (word, shift): Place| key[word % WORDS] >> shift & full;
        if is_taken || self.has_givens {
            if key[self.finished.word % WORDS] & self.finished.mask != 0 {
                return false;
            }
            for &((word, shift), label, is_given) in &self.entering {
                key[word % WORDS] |= if is_given || is_taken { label << shift } else { 0 };
            }
            for edge in &self.edges {
                let [a, b] = edge.map(|end| read(key, end));
                let turn = |label: u64| self.turns[label as usize % (WIDEST + 1)];
                let merged = select_unpredictable(turn(a) < turn(b), a, b);
                let difference = select_unpredictable(a != 0 && b != 0, a ^ b, 0);
                for (word, ones) in key.iter_mut().zip(ones) {
                    // Adding carries into the top bit of each field that differs below it.
                    let (differing, below) = (*word ^ (merged * ones), (ones << top) - ones);
                    let others = ((differing & below) + below) | differing;
                    *word ^= (!others >> top & ones) * difference;
                }
            }
        }
        for &(place @ (word, shift), label) in &self.leaving {
            let is_last = read(key, place) == label;
            key[word % WORDS] &= !(full << shift);
            if is_last {
                key[self.finished.word % WORDS] |= self.finished.mask;
                return key.iter().zip(ones).all(|(word, ones)| word & (ones * full) == 0);
            }
        }
        true
    }

    /// All that it does, as numbers.
    pub(super) fn describe(&self) -> impl Iterator<Item = u64> {
        let entering = self
            .entering
            .iter()
            .map(|&(place, label, is_given)| (place, 2 * label + u64::from(is_given)));
        let ends = self.edges.as_flattened().iter().map(|&place| (place, 0));
        let all = chain!(entering, ends, self.leaving.iter().copied());
        let all = all.flat_map(|((word, shift), label)| [word as u64, shift.into(), label]);
        chain!(all, self.turns.map(u64::from), [self.finished.word as u64, self.finished.mask])
    }
}
