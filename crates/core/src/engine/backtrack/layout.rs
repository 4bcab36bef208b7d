//! A problem laid out as bit tables. Bits keep the order of the choices.

use itertools::Itertools;

use super::{endgame, insert, remove};
use crate::Result;
use crate::memory::Lease;
use crate::problem::{Choice, Problem, Quota, Spin, Symmetry, cliques};
use crate::run::{Run, Work};
use crate::vector::Cpu;

const MOST_BLOCKS: usize = 16;

/// The bits that a set has in one word.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub(super) bits: u64,
    pub(super) word: u32,
    /// In a list of cliques: the clique's weight on its last part, and 0 on the others.
    pub(super) weight: u32,
}

/// A set of bits, as the words that it touches.
pub(super) type Mask = Vec<Part>;

/// A quota, with its members divided into cliques.
pub(super) struct Tally {
    pub(super) least: u64,
    pub(super) most: u64,
    pub(super) members: Mask,
    pub(super) heaviest: u32,
    /// The cliques of two or more, one after another.
    pub(super) cliques: Mask,
    /// The members that are in none of them.
    pub(super) loners: Mask,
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
    pub(super) spares: Vec<u64>,
    /// The same in words of 32 bits, if the problem has an endgame.
    pub(super) narrow_spares: Option<Vec<u32>>,
    /// For each bit, the needs that it meets.
    pub(super) meets: Vec<u64>,
    /// For each bit, its tallies and its weight in each.
    pub(super) weights: Vec<Vec<(usize, u64)>>,
    pub(super) tallies: Vec<Tally>,
    pub(super) needs: Vec<Mask>,
    /// Tallies that between them have every bit, and so limit what can still be taken.
    pub(super) purses: Option<Vec<usize>>,
    /// For each bit, what it takes out of those.
    pub(super) costs: Vec<u32>,
    /// Set when the problem is just so many of each kind: tally `t` then has to itself the
    /// `block` words from `t * block`.
    pub(super) block: Option<usize>,
    /// What it costs to enter and examine a node.
    pub(super) node_work: Work,
    /// The group that the search saves work by, with the identity left out.
    pub(super) symmetries: Vec<Symmetry>,
    _lease: Lease,
}

impl Layout {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let quotas =
            problem.quotas.iter().sorted_by_key(|quota| quota.choices().next()).collect_vec();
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
        let _lease =
            run.memory().lease(bits * (words + need_words + 16) * 8 + 2 * problem.bytes())?;

        let mut layout = Self {
            problem: problem.clone(),
            cpu: Cpu::detect(),
            words,
            need_words,
            bit_of,
            choice_of: vec![0; bits],
            spares: vec![!0; bits * words],
            narrow_spares: None,
            meets: vec![0; bits * need_words],
            weights: vec![Vec::new(); bits],
            tallies: Vec::new(),
            needs: Vec::new(),
            purses: None,
            costs: vec![0; bits],
            block,
            node_work: 0,
            symmetries: symmetries(problem),
            _lease,
        };
        for choice in problem.open.ones() {
            run.check()?;
            layout.add_choice(choice);
        }
        for quota in quotas {
            run.check()?;
            layout.add_quota(quota);
        }
        problem.needs.iter().for_each(|need| layout.add_need(need));
        if !problem.needs.is_empty() {
            layout.find_purses();
        }
        layout.narrow_spares = endgame::spares(&layout);
        let parts: usize =
            layout.tallies.iter().map(|t| 2 + t.cliques.len() + t.loners.len()).sum();
        let need_parts: usize = layout.needs.iter().map(Vec::len).sum();
        layout.node_work = (20 + words + parts + need_parts / 2) as Work;
        Ok(layout)
    }

    /// The bit of an open choice.
    pub(super) fn bit(&self, choice: Choice) -> usize {
        self.bit_of[choice].expect("quotas, needs and symmetries speak of open choices only")
    }

    fn add_choice(&mut self, choice: Choice) {
        let bit = self.bit(choice);
        self.choice_of[bit] = choice;
        let spared = &mut self.spares[bit * self.words..][..self.words];
        let rivals = self.problem.clashes(choice).ones().filter_map(|rival| self.bit_of[rival]);
        rivals.chain([bit]).for_each(|rival| remove(spared, rival));
    }

    fn add_quota(&mut self, quota: &Quota) {
        for &(choice, weight) in &quota.members {
            let bit = self.bit(choice);
            self.weights[bit].push((self.tallies.len(), weight.into()));
        }
        let members = quota.choices().collect_vec();
        // Cliques can show nothing about a single piece.
        let (cliques, loners): (Vec<_>, Vec<_>) = match quota.least {
            0 | 1 => (Vec::new(), vec![members.clone()]),
            _ => cliques::cover(&self.problem, &members).into_iter().partition(|c| c.len() > 1),
        };
        let weighed = |clique: &Vec<Choice>| {
            let mut mask = self.mask(clique);
            mask.iter_mut()
                .rev()
                .take(1)
                .for_each(|last| last.weight = cliques::heaviest(quota, clique));
            mask
        };
        self.tallies.push(Tally {
            least: quota.least.into(),
            most: quota.most.into(),
            members: self.mask(&members),
            heaviest: cliques::heaviest(quota, &members),
            cliques: cliques.iter().flat_map(weighed).collect(),
            loners: self.mask(&loners.concat()),
        });
    }

    fn add_need(&mut self, need: &[Choice]) {
        for &choice in need {
            let start = self.bit(choice) * self.need_words;
            insert(&mut self.meets[start..], self.needs.len());
        }
        self.needs.push(self.mask(need));
    }

    /// Takes first the tallies that allow least for the bits that they have.
    fn find_purses(&mut self) {
        let mut members = vec![Vec::new(); self.tallies.len()];
        for (bit, weights) in self.weights.iter().enumerate() {
            weights.iter().for_each(|&(tally, weight)| members[tally].push((bit, weight as u32)));
        }
        let thrift =
            |&tally: &usize| (self.tallies[tally].most << 20) / members[tally].len() as u64;
        let mut purses = Vec::new();
        for tally in (0..self.tallies.len()).sorted_by_key(thrift) {
            if members[tally].iter().any(|&(bit, _)| self.costs[bit] == 0) {
                members[tally].iter().for_each(|&(bit, weight)| self.costs[bit] += weight);
                purses.push(tally);
            }
        }
        let complete = self.problem.open.ones().all(|choice| self.costs[self.bit(choice)] > 0);
        self.purses = complete.then_some(purses);
    }

    fn mask(&self, choices: &[Choice]) -> Mask {
        let bits = choices.iter().map(|&choice| self.bit(choice)).sorted_unstable();
        bits.map(|bit| Part { bits: 1 << (bit % 64), word: (bit / 64) as u32, weight: 0 })
            .coalesce(|a, b| {
                if a.word == b.word { Ok(Part { bits: a.bits | b.bits, ..a }) } else { Err((a, b)) }
            })
            .collect()
    }
}

/// The turns of a wrapped board are more than its rotations and reflections. But the search goes
/// through the placements on a whole ring to use them, so those must be few, as for riders.
fn symmetries(problem: &Problem) -> Vec<Symmetry> {
    let is_better = |spin: &Spin| {
        let rings = problem
            .open
            .ones()
            .into_group_map_by(|&c| (problem.men(c)[0].kind, spin.ring(problem.men(c)[0].square)));
        let holds_one =
            |ring: &Vec<Choice>| ring[1..].iter().all(|&c| problem.clashes(ring[0]).contains(c));
        spin.group.len() > problem.symmetries.len() && rings.values().all(holds_one)
    };
    problem.spin().filter(is_better).map_or_else(|| problem.symmetries.clone(), |spin| spin.group)
}

/// The words for each kind, if the problem is just so many of each, and padding wastes little.
fn block_words(problem: &Problem, quotas: &[&Quota]) -> Option<usize> {
    let plain = problem.needs.is_empty()
        && quotas.len() <= MOST_BLOCKS
        && quotas.iter().all(|quota| quota.least == quota.most && quota.is_unweighted())
        && quotas.iter().flat_map(|quota| quota.choices()).eq(problem.open.ones());
    let widest = quotas.iter().map(|quota| quota.members.len().div_ceil(64)).max()?;
    (plain && widest * quotas.len() <= 2 * problem.choices().div_ceil(64) + quotas.len())
        .then_some(widest)
}
