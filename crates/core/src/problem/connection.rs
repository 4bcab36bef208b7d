//! The rule that the pieces hang together, where two are joined if either attacks the other.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use standoff_simd::bits::{contains, insert, ones, population, remove};

use super::attack_rules::{AttackRules, Piece};
use super::propagation::{Bits, Dead, Demand, Propagate};
use super::{Choice, DisjointSets, Problem};
use crate::runtime::Work;

/// The pieces that are taken or open, as the vertices of a graph.
pub(crate) struct Joins {
    /// Each vertex's piece, and the choice that places it.
    pub(crate) vertices: Vec<(Piece, Choice)>,
    /// For each vertex, those that it may attack or be attacked by. Where no piece blocks, it does.
    pub(crate) neighbours: Vec<Vec<usize>>,
}

impl Joins {
    pub(crate) fn new(problem: &Problem, sight: &AttackRules) -> Self {
        let choices = problem.taken.iter().copied().chain(problem.open.ones());
        let pieces = |choice| {
            problem.pieces(choice).iter().map(move |&it| ((it.kind, sight.square(it)), choice))
        };
        let vertices = choices.flat_map(pieces).collect_vec();
        let mut at = vec![Vec::new(); sight.area + 1];
        vertices.iter().enumerate().for_each(|(vertex, &((_, square), _))| at[square].push(vertex));
        let mut neighbours = vec![Vec::new(); vertices.len()];
        for (vertex, &((kind, from), _)) in vertices.iter().enumerate() {
            for &other in sight.kinds[kind].reach[from].possible().flat_map(|square| &at[square]) {
                neighbours[vertex].push(other);
                neighbours[other].push(vertex);
            }
        }
        let neighbours =
            neighbours.into_iter().map(|all| all.into_iter().sorted_unstable().dedup().collect());
        Self { vertices, neighbours: neighbours.collect() }
    }
}

/// What a propagator reads and never writes.
struct Tables {
    sight: Arc<AttackRules>,
    joins: Joins,
    /// How many of the first vertices are taken.
    taken: usize,
    /// For each vertex that is not, its bit; and for each bit, its vertices.
    bit_of: Vec<usize>,
    vertices_of: Vec<Vec<usize>>,
}

/// It closes what the pieces cannot reach, and branches around a part that is not yet joined to the rest.
#[derive(Clone)]
pub(super) struct ConnectionPropagator {
    tables: Arc<Tables>,
    placed: FixedBitSet,
    reached: FixedBitSet,
    waiting: Vec<usize>,
    options: Vec<u64>,
    work: Work,
}

impl ConnectionPropagator {
    pub(super) fn new(sight: &Arc<AttackRules>, bits: &Bits) -> Self {
        let (joins, taken) =
            (Joins::new(bits.problem, sight), bits.problem.size(&bits.problem.taken));
        let (mut bit_of, mut vertices_of) = (vec![0; taken], vec![Vec::new(); 64 * bits.words]);
        for (vertex, &(_, choice)) in joins.vertices.iter().enumerate().skip(taken) {
            bit_of.push((bits.bit)(choice));
            vertices_of[bit_of[vertex]].push(vertex);
        }
        let none = FixedBitSet::with_capacity(bit_of.len());
        let tables =
            Arc::new(Tables { sight: Arc::clone(sight), joins, taken, bit_of, vertices_of });
        Self {
            tables,
            placed: none.clone(),
            reached: none,
            waiting: Vec::new(),
            options: vec![0; bits.words],
            work: 0,
        }
    }

    /// Goes on from the vertices that wait, through those that are placed and those that `may_pass` lets by.
    fn spread(&mut self, mut may_pass: impl FnMut(usize) -> bool) {
        while let Some(vertex) = self.waiting.pop() {
            if !self.reached.put(vertex) {
                let neighbours = &self.tables.joins.neighbours[vertex];
                self.work += 5 + 2 * neighbours.len() as Work;
                let is_next = |&&other: &&usize| {
                    !self.reached.contains(other)
                        && (self.placed.contains(other) || may_pass(self.tables.bit_of[other]))
                };
                self.waiting.extend(neighbours.iter().filter(is_next));
            }
        }
    }

    /// Whether the placed pieces hang together by the attacks that they really make.
    fn is_joined_among_obstacles(&self) -> bool {
        let Tables { sight, joins, .. } = &*self.tables;
        let pieces = self.placed.ones().map(|vertex| joins.vertices[vertex].0).collect_vec();
        let at = |square: usize| pieces.iter().position(|piece| piece.1 == square);
        let mut sets = DisjointSets::new(pieces.len());
        for (number, &piece) in pieces.iter().enumerate() {
            sets.join(
                sight.attacked(piece, |square| at(square).is_some()).filter_map(at).chain([number]),
            );
        }
        (0..pieces.len()).all(|piece| sets.leader(piece) == 0)
    }
}

impl Propagate for ConnectionPropagator {
    fn propagate(
        &mut self,
        chosen: &[usize],
        _: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead> {
        let tables = Arc::clone(&self.tables);
        self.placed.clear();
        self.placed.insert_range(..tables.taken);
        self.placed.extend(chosen.iter().flat_map(|&bit| &tables.vertices_of[bit]).copied());
        let Some(first) = self.placed.minimum() else {
            return if population(open) > 0 { Ok(None) } else { Err(Dead) };
        };

        // The part of the first piece, and the open choices around it.
        let (mut around, mut options) = (Vec::new(), std::mem::take(&mut self.options));
        self.reached.clear();
        self.waiting.push(first);
        self.spread(|bit| {
            around.extend(contains(open, bit).then_some(bit));
            false
        });
        let is_whole = self.placed.is_subset(&self.reached);
        options.fill(0);
        around.iter().for_each(|&bit| insert(&mut options, bit));
        self.options = options;

        self.waiting.extend(around.iter().flat_map(|&bit| &tables.vertices_of[bit]));
        self.spread(|bit| contains(open, bit));
        let is_exact = population(open) == 0 && tables.sight.has_rays();
        if !self.placed.is_subset(&self.reached) || is_exact && !self.is_joined_among_obstacles() {
            return Err(Dead);
        }
        let is_lost =
            |&bit: &usize| tables.vertices_of[bit].iter().any(|&it| !self.reached.contains(it));
        ones(open).filter(is_lost).collect_vec().into_iter().for_each(|bit| remove(open, bit));
        Ok((!is_whole).then(|| Demand::OneOf(population(&self.options))))
    }

    fn options(&self) -> &[u64] {
        &self.options
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    fn boxed(&self) -> Box<dyn Propagate> {
        Box::new(self.clone())
    }
}
