//! A problem laid out as bit tables. Bits keep the order of the choices.

use enumset::enum_set;
use itertools::Itertools;
use standoff_simd::bits::remove;
use standoff_simd::{Cpu, TABLE};

use super::PROFILE;
use super::cut::cover_bound::CoverTables;
use super::cut::{DividedQuota, Order, Tree};
use crate::model::Result;
use crate::problem::attack_rules::Propagator;
use crate::problem::{Choice, Feature, Features, Problem, Quota};
use crate::runtime::{Lease, Run, Work};

/// All that the tail and the endgame handle.
const PLAIN: Features = enum_set!(Feature::Quotas | Feature::Orbits);

/// Each kind's block is padded to the widest, and no army has more kinds. It was not tuned.
const MOST_BLOCKS: usize = 16;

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

/// A quota, with its members divided into cliques.
pub(super) struct QuotaBits {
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
    /// The length of a set of choices, and of a set of needs.
    pub(super) words: usize,
    pub(super) need_words: usize,
    pub(super) bit_of: Vec<Option<usize>>,
    pub(super) choice_of: Vec<Choice>,
    /// For each bit, the bits that stay open when it is taken.
    pub(super) compatible: Vec<u64>,
    /// The same in words of 32 bits, if the problem has an endgame.
    pub(super) narrow_compatible: Option<Vec<u32>>,
    /// For each bit, its quotas and its weight in each.
    pub(super) weights: Vec<Vec<(usize, u64)>>,
    pub(super) quotas: Vec<QuotaBits>,
    pub(super) needs: Vec<Mask>,
    pub(super) cover: CoverTables,
    /// Set when the problem is just so many of each kind: quota `t` then has to itself the
    /// `block` words from `t * block`.
    pub(super) block: Option<usize>,
    /// What it costs to enter and examine a node.
    pub(super) node_work: Work,
    /// How the search is cut into subtrees, and the symmetries that save work by that.
    pub(super) tree: Tree,
    /// The placements of the screens alone, if the search is cut by those.
    screens: Option<(Problem, Tree)>,
    /// Each search takes a copy.
    pub(super) propagator: Option<Propagator>,
    _lease: Lease,
}

impl Layout {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        PROFILE.require(problem)?;
        let screens = problem.screens();
        if screens.as_ref().is_some_and(Vec::is_empty) {
            return Self::new(&problem.without_rays(run)?, run);
        }
        let tree = Tree::new(problem, run)?;
        let quotas = tree.quotas.iter().map(|divided| &divided.quota).collect_vec();
        let block = block_words(problem, &quotas);
        let mut bit_of = vec![None; problem.choices()];
        problem.open.ones().enumerate().for_each(|(bit, choice)| bit_of[choice] = Some(bit));
        let mut words = problem.open.count_ones(..).div_ceil(64).max(1);
        if let Some(block) = block {
            words = block * quotas.len();
            for (quota, start) in quotas.iter().zip((0..).step_by(64 * block)) {
                quota.choices().zip(start..).for_each(|(choice, bit)| bit_of[choice] = Some(bit));
            }
        }
        let (bits, need_words) = (64 * words, problem.needs.len().div_ceil(64));
        let tables = (bits * 8).saturating_mul(words + need_words + 16);
        let tables = if problem.attack_rules.is_some() { tables.saturating_mul(2) } else { tables };
        let _lease =
            run.memory().lease(tables.saturating_add(problem.bytes().saturating_mul(2)))?;
        let bit = |choice: Choice| bit_of[choice].expect("only open choices are counted");

        let screens = screens.map(|screens| problem.among(&screens));
        let with_tree = |screens| Tree::new(&screens, run).map(|tree| (screens, tree));
        let mut layout = Self {
            screens: screens.map(with_tree).transpose()?,
            propagator: Propagator::new(problem, &quotas, words, bit),
            problem: problem.clone(),
            cpu: Cpu::detect(),
            words,
            need_words,
            cover: CoverTables::new(problem, &quotas, bits, bit),
            bit_of,
            choice_of: vec![0; bits],
            compatible: vec![!0; bits * words],
            narrow_compatible: None,
            weights: vec![Vec::new(); bits],
            quotas: Vec::new(),
            needs: Vec::new(),
            block,
            node_work: 0,
            tree,
            _lease,
        };
        for choice in problem.open.ones() {
            run.check()?;
            layout.add_choice(choice);
        }
        layout.quotas =
            layout.tree.quotas.iter().map(|divided| layout.quota_bits(divided)).collect();
        for (number, divided) in layout.tree.quotas.iter().enumerate() {
            for &(choice, weight) in &divided.quota.members {
                let bit = layout.bit(choice);
                layout.weights[bit].push((number, weight.into()));
            }
        }
        layout.needs = problem.needs.iter().map(|need| layout.mask(need)).collect();
        layout.narrow_compatible = layout.narrowed();
        let mask_words: usize =
            layout.quotas.iter().map(|t| 2 + t.cliques.len() + t.singles.len()).sum();
        let need_words_in_all: usize = layout.needs.iter().map(Vec::len).sum();
        layout.node_work = (20 + words + mask_words + need_words_in_all / 2) as Work;
        Ok(layout)
    }

    /// What is cut into subtrees. The other choices are open in each.
    pub(super) fn to_cut(&self) -> (&Problem, &Tree) {
        self.screens.as_ref().map_or((&self.problem, &self.tree), |(screens, tree)| (screens, tree))
    }

    /// The order of cutting that suits the problem.
    pub(super) fn order(&self) -> Order {
        if self.problem.attack_rules.is_some() { Order::Shallowest } else { Order::Widest }
    }

    /// The bit of an open choice.
    pub(super) fn bit(&self, choice: Choice) -> usize {
        self.bit_of[choice].expect("quotas, needs and symmetries speak of open choices only")
    }

    fn add_choice(&mut self, choice: Choice) {
        let bit = self.bit(choice);
        self.choice_of[bit] = choice;
        let kept_open = &mut self.compatible[bit * self.words..][..self.words];
        let rivals = self.problem.clashes(choice).ones().filter_map(|rival| self.bit_of[rival]);
        rivals.chain([bit]).for_each(|rival| remove(kept_open, rival));
    }

    fn quota_bits(&self, divided: &DividedQuota) -> QuotaBits {
        let DividedQuota { quota, heaviest, cliques, singles } = divided;
        let weighed = |(clique, weight): &(Vec<Choice>, u32)| {
            let mut mask = self.mask(clique);
            mask.iter_mut().rev().take(1).for_each(|last| last.weight = *weight);
            mask
        };
        QuotaBits {
            least: quota.least.into(),
            most: quota.most.into(),
            members: self.mask(&quota.choices().collect_vec()),
            heaviest: *heaviest,
            cliques: cliques.iter().flat_map(weighed).collect(),
            singles: self.mask(singles),
        }
    }

    /// `compatible` in words of 32 bits, if the problem has an endgame: one kind, in an exact
    /// amount or in any, and few enough choices that a row can be looked up in.
    fn narrowed(&self) -> Option<Vec<u32>> {
        let is_plain = self.problem.features().is_subset(PLAIN)
            && (self.quotas.is_empty() || self.quotas.len() == 1 && self.block.is_some());
        let halves = self.compatible.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
        (is_plain && 2 * self.words <= TABLE).then(|| halves.chain([0; TABLE]).collect())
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
fn block_words(problem: &Problem, quotas: &[&Quota]) -> Option<usize> {
    let plain = problem.features().is_subset(PLAIN)
        && quotas.len() <= MOST_BLOCKS
        && quotas.iter().all(|quota| quota.least == quota.most)
        && quotas.iter().flat_map(|quota| quota.choices()).eq(problem.open.ones());
    let widest = quotas.iter().map(|quota| quota.members.len().div_ceil(64)).max()?;
    (plain && widest * quotas.len() <= 2 * problem.choices().div_ceil(64) + quotas.len())
        .then_some(widest)
}
