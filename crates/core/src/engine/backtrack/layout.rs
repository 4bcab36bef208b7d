//! A problem laid out as bit tables. Bits keep the order of the choices.

use enumset::enum_set;
use itertools::Itertools;
use standoff_simd::bits::remove;
use standoff_simd::{Cpu, TABLE};

use super::cut::cover_bound::CoverTables;
use super::cut::{DividedCardinality, Order, Tree};
use crate::model::Result;
use crate::problem::{Cardinality, Choice, Feature, Features, Problem, Propagator};
use crate::runtime::{Lease, Run, Work};

/// All that the tail and the endgame handle.
const PLAIN: Features = enum_set!(Feature::Cardinalities | Feature::Orbits);

/// Each kind's block is padded to the widest, and no army has more kinds. It was not tuned.
const MOST_BLOCKS: usize = 16;
/// With more cardinality constraints than this, copying their sums costs a node more than counting does.
const MOST_TO_TRACK: usize = 32;

/// The bits that a set has in one word.
#[derive(Clone, Copy)]
pub(super) struct MaskWord {
    pub(super) bits: u64,
    pub(super) index: u32,
    /// In a list of cliques: the clique's weight on its last word, and 0 on the others.
    pub(super) weight: u32,
}

/// A set of bits, as the words that it touches.
pub(super) type Mask = Vec<MaskWord>;

/// A cardinality constraint, with its members divided into cliques.
pub(super) struct CardinalityBits {
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) members: Mask,
    pub(super) heaviest: u32,
    /// The cliques of two or more, one after another.
    pub(super) cliques: Mask,
    /// The members that are in none of them.
    pub(super) singles: Mask,
}

/// Everything that the search reads and never writes.
pub(crate) struct Layout {
    pub(super) problem: Problem,
    pub(super) cpu: Cpu,
    /// The length of a set of choices, and of a set of clauses.
    pub(super) words: usize,
    pub(super) clause_words: usize,
    pub(super) bit_of: Vec<Option<usize>>,
    pub(super) choice_of: Vec<Choice>,
    /// For each bit, the bits that stay open when it is taken.
    pub(super) compatible: Vec<u64>,
    /// The same in words of 32 bits, if the problem has an endgame.
    pub(super) narrow_compatible: Option<Vec<u32>>,
    /// For each bit, its cardinality constraints and its weight in each.
    pub(super) weights: Vec<Vec<(usize, u64)>>,
    pub(super) cardinalities: Vec<CardinalityBits>,
    /// For each bit, the cardinality constraints that have it and only forbid, if there are many such. They
    /// follow each other, each with its most on its last word. A node keeps no sum for them.
    pub(super) ceilings: Vec<Mask>,
    pub(super) clauses: Vec<Mask>,
    pub(super) cover: CoverTables,
    /// Set when the problem is just so many of each kind: cardinality constraint `t` then has to itself
    /// the `block` words from `t * block`.
    pub(super) block: Option<usize>,
    /// What it costs to enter and examine a node.
    pub(super) node_work: Work,
    /// How the search is cut into subtrees, and the symmetries that save work by that.
    pub(super) tree: Tree,
    /// The placements of the blockers alone, if the search is cut by those.
    blockers: Option<(Problem, Tree)>,
    /// Each search takes a copy.
    pub(super) propagator: Option<Propagator>,
    _lease: Lease,
}

impl Layout {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let blockers = problem.blockers();
        if blockers.as_ref().is_some_and(Vec::is_empty) {
            return Self::new(&problem.without_rays(run)?, run);
        }
        let tree = Tree::new(problem, run)?;
        let are_many = problem.cardinalities.len() > MOST_TO_TRACK
            && problem.clauses.is_empty()
            && problem.features().contains(Feature::OverlappingCardinalities);
        let is_ceiling = |one: &Cardinality| are_many && one.least == 0 && one.is_unweighted();
        let cardinalities =
            tree.undivided().into_iter().filter(|one| !is_ceiling(one)).collect_vec();
        let block = block_words(problem, &cardinalities);
        let mut bit_of = vec![None; problem.choices()];
        problem.open.ones().enumerate().for_each(|(bit, choice)| bit_of[choice] = Some(bit));
        let mut words = problem.open.count_ones(..).div_ceil(64).max(1);
        if let Some(block) = block {
            words = block * cardinalities.len();
            for (cardinality, start) in cardinalities.iter().zip((0..).step_by(64 * block)) {
                cardinality
                    .choices()
                    .zip(start..)
                    .for_each(|(choice, bit)| bit_of[choice] = Some(bit));
            }
        }
        let (bits, clause_words) = (64 * words, problem.clauses.len().div_ceil(64));
        let tables = (bits * 8).saturating_mul(words + clause_words + 16);
        let tables = if problem.needs_propagator() { tables.saturating_mul(2) } else { tables };
        let _lease =
            run.memory().lease(tables.saturating_add(problem.bytes().saturating_mul(2)))?;
        let bit = |choice: Choice| bit_of[choice].expect("only open choices are counted");

        let blockers = blockers.map(|blockers| problem.among(&blockers));
        let with_tree = |blockers| Tree::new(&blockers, run).map(|tree| (blockers, tree));
        let mut layout = Self {
            blockers: blockers.map(with_tree).transpose()?,
            propagator: Propagator::new(problem, &cardinalities, words, bit),
            problem: problem.clone(),
            cpu: Cpu::detect(),
            words,
            clause_words,
            cover: CoverTables::new(problem, &cardinalities, bits, bit),
            bit_of,
            choice_of: vec![0; bits],
            compatible: vec![!0; bits * words],
            narrow_compatible: None,
            weights: vec![Vec::new(); bits],
            cardinalities: Vec::new(),
            ceilings: Vec::new(),
            clauses: Vec::new(),
            block,
            node_work: 0,
            tree,
            _lease,
        };
        for choice in problem.open.ones() {
            run.check()?;
            layout.add_choice(choice);
        }
        let divided =
            layout.tree.cardinalities.iter().filter(|divided| !is_ceiling(&divided.cardinality));
        layout.cardinalities =
            divided.clone().map(|divided| layout.cardinality_bits(divided)).collect();
        for ceiling in problem.cardinalities.iter().filter(|one| is_ceiling(one)) {
            let mask = layout.weighed_mask(&ceiling.choices().collect_vec(), ceiling.most);
            layout._lease.grow(ceiling.members.len() * size_of_val(&mask[..]))?;
            layout.ceilings.resize(bits, Vec::new());
            for bit in ceiling.choices().filter_map(|choice| layout.bit_of[choice]) {
                layout.ceilings[bit].extend(&mask);
            }
        }
        for (number, divided) in divided.enumerate() {
            for &(choice, weight) in &divided.cardinality.members {
                let bit = layout.bit(choice);
                layout.weights[bit].push((number, weight.into()));
            }
        }
        layout.clauses = problem.clauses.iter().map(|clause| layout.mask(clause)).collect();
        layout.narrow_compatible = layout.narrowed();
        let mask_words: usize =
            layout.cardinalities.iter().map(|t| 2 + t.cliques.len() + t.singles.len()).sum();
        let clause_words_in_all: usize = layout.clauses.iter().map(Vec::len).sum();
        let ceilings = layout.ceilings.iter().map(Vec::len).max().unwrap_or(0);
        layout.node_work = (20 + ceilings + words + mask_words + clause_words_in_all / 2) as Work;
        Ok(layout)
    }

    /// What is cut into subtrees. The other choices are open in each.
    pub(super) fn to_cut(&self) -> (&Problem, &Tree) {
        self.blockers
            .as_ref()
            .map_or((&self.problem, &self.tree), |(blockers, tree)| (blockers, tree))
    }

    /// The order of cutting that suits the problem.
    pub(super) fn order(&self) -> Order {
        if self.problem.needs_propagator() { Order::Shallowest } else { Order::Widest }
    }

    /// The bit of an open choice.
    pub(super) fn bit(&self, choice: Choice) -> usize {
        self.bit_of[choice]
            .expect("cardinalities, clauses and symmetries speak of open choices only")
    }

    fn add_choice(&mut self, choice: Choice) {
        let bit = self.bit(choice);
        self.choice_of[bit] = choice;
        let kept_open = &mut self.compatible[bit * self.words..][..self.words];
        let rivals = self.problem.clashes(choice).ones().filter_map(|rival| self.bit_of[rival]);
        rivals.chain([bit]).for_each(|rival| remove(kept_open, rival));
    }

    fn cardinality_bits(&self, divided: &DividedCardinality) -> CardinalityBits {
        let DividedCardinality { cardinality, heaviest, cliques, singles } = divided;
        let weighed = |(clique, weight): &(Vec<Choice>, u32)| self.weighed_mask(clique, *weight);
        CardinalityBits {
            least: cardinality.least.into(),
            most: cardinality.most.into(),
            members: self.mask(&cardinality.choices().collect_vec()),
            heaviest: *heaviest,
            cliques: cliques.iter().flat_map(weighed).collect(),
            singles: self.mask(singles),
        }
    }

    /// `compatible` in words of 32 bits, if the problem has an endgame: one kind, in an exact
    /// amount or in any, and few enough choices that a row can be looked up in.
    fn narrowed(&self) -> Option<Vec<u32>> {
        let is_plain = self.problem.features().is_subset(PLAIN)
            && (self.cardinalities.is_empty()
                || self.cardinalities.len() == 1 && self.block.is_some());
        let halves = self.compatible.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        (is_plain && 2 * self.words <= TABLE).then(|| halves.chain([0; TABLE]).collect())
    }

    /// A mask with a number on its last word.
    fn weighed_mask(&self, choices: &[Choice], weight: u32) -> Mask {
        let mut mask = self.mask(choices);
        mask.iter_mut().rev().take(1).for_each(|last| last.weight = weight);
        mask
    }

    fn mask(&self, choices: &[Choice]) -> Mask {
        let bits = choices.iter().map(|&choice| self.bit(choice)).sorted_unstable();
        bits.map(|bit| MaskWord { bits: 1 << (bit % 64), index: (bit / 64) as u32, weight: 0 })
            .coalesce(|a, b| {
                if a.index == b.index {
                    Ok(MaskWord { bits: a.bits | b.bits, ..a })
                } else {
                    Err((a, b))
                }
            })
            .collect()
    }
}

/// The words for each kind, if the problem is just so many of each, and padding wastes little.
fn block_words(problem: &Problem, amounts: &[&Cardinality]) -> Option<usize> {
    let plain = problem.features().is_subset(PLAIN)
        && amounts.len() <= MOST_BLOCKS
        && amounts.iter().all(|amount| amount.is_exact())
        && amounts.iter().flat_map(|amount| amount.choices()).eq(problem.open.ones());
    let widest = amounts.iter().map(|amount| amount.members.len().div_ceil(64)).max()?;
    let wastes_little =
        widest * amounts.len() <= 2 * problem.choices().div_ceil(64) + amounts.len();
    (plain && wastes_little).then_some(widest)
}
