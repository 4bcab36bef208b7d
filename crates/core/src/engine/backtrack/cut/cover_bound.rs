//! Can the pieces that are left still meet all the clauses?
//!
//! The quick test supposes that each meets as many as the best can. The strong one gives each clause
//! a price: if the prices add up to more than the pieces left could collect, they cannot. That is
//! the Lagrangian bound of set cover, and a few subgradient steps from the prices of the node above
//! bring it close to the linear one. Both also close the choices that would waste too much.
//!
//! Every number here is part of the recipe, and frozen with it.

use itertools::Itertools;
use standoff_simd::bits::{contains, insert, ones, population, remove};

use crate::problem::{Cardinality, Choice, Problem};
use crate::runtime::Work;

/// With fewer pieces left, search is cheaper than prices.
const FEWEST_TO_PRICE: u64 = 4;
/// The subgradient steps at a node, which starts from good prices, and at the root, which does not.
const STEPS: usize = 24;
const STEPS_AT_FIRST: usize = 300;
/// Far more than rounding can add up to.
const MARGIN: f64 = 1e-6;

/// The clauses and costs of the choices, in some numbering of them as bits.
pub(crate) struct CoverTables {
    clauses: usize,
    clause_words: usize,
    /// For each bit, the clauses that it meets.
    meets: Vec<u64>,
    /// Constraints that between them have every bit, and so limit what can still be taken.
    limiting: Option<Vec<usize>>,
    /// For each bit, its weight in those.
    costs: Vec<u32>,
}

impl CoverTables {
    pub(crate) fn new(
        problem: &Problem,
        cardinalities: &[&Cardinality],
        bits: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Self {
        let (clauses, clause_words) = (problem.clauses.len(), problem.clauses.len().div_ceil(64));
        let mut meets = vec![0; bits * clause_words];
        for (number, clause) in problem.clauses.iter().enumerate() {
            clause
                .iter()
                .for_each(|&choice| insert(&mut meets[bit(choice) * clause_words..], number));
        }
        // First come the cardinality constraints that allow least for the members that they have.
        let allowance = |one: &Cardinality| (u64::from(one.most) << 20) / one.members.len() as u64;
        let (mut costs, mut limiting) = (vec![0; bits], Vec::new());
        let numbers = (0..cardinalities.len()).filter(|_| clauses > 0);
        for number in numbers.sorted_by_key(|&number| allowance(cardinalities[number])) {
            let members = &cardinalities[number].members;
            if members.iter().any(|&(choice, _)| costs[bit(choice)] == 0) {
                members.iter().for_each(|&(choice, weight)| costs[bit(choice)] += weight);
                limiting.push(number);
            }
        }
        let is_complete = clauses > 0 && problem.open.ones().all(|choice| costs[bit(choice)] > 0);
        Self { clauses, clause_words, meets, limiting: is_complete.then_some(limiting), costs }
    }

    /// The clauses that a bit meets.
    #[inline(always)]
    pub(crate) fn met_by(&self, bit: usize) -> &[u64] {
        &self.meets[bit * self.clause_words..][..self.clause_words]
    }

    /// The total cost that can still be taken, given each cardinality constraint's room, if there is a
    /// limit.
    #[inline(always)]
    pub(crate) fn left(&self, room: impl Fn(usize) -> u64) -> Option<u64> {
        Some(self.limiting.as_ref()?.iter().copied().map(room).sum())
    }
}

/// An open choice that meets some unmet clause.
#[derive(Clone)]
struct UsefulChoice {
    bit: usize,
    cost: f64,
    /// Its unmet clauses, as a range of [`CoverBound::met`].
    clauses: std::ops::Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct CoverBound {
    /// For each depth, the price of each clause. Any prices give a true bound.
    prices: Vec<Vec<f64>>,
    gains: Vec<(usize, u32)>,
    useful: Vec<UsefulChoice>,
    met: Vec<u32>,
    unmet: Vec<usize>,
    slope: Vec<f64>,
    /// What the bounds have cost since this was last taken.
    pub(crate) work: Work,
}

impl CoverBound {
    /// Whether choices of a total cost of `left` might meet the clauses. Closes some that cannot help.
    #[inline(always)]
    pub(crate) fn suffices(
        &mut self,
        tables: &CoverTables,
        depth: usize,
        left: u64,
        open: &mut [u64],
        unmet: &[u64],
    ) -> bool {
        let wanted = u64::from(population(unmet));
        if wanted <= left {
            return true;
        }
        let gain =
            |bit| tables.met_by(bit).iter().zip(unmet).map(|(a, b)| (a & b).count_ones()).sum();
        self.gains.clear();
        let mut best = 0;
        for bit in ones(open) {
            let gain = gain(bit);
            self.gains.push((bit, gain));
            best = best.max(u64::from(gain));
        }
        self.work += (self.gains.len() * (2 + tables.clause_words)) as Work;
        if best * left < wanted {
            return false;
        }
        let least = wanted.saturating_sub(best * (left - 1));
        for &(bit, gain) in &self.gains {
            open[bit / 64] &= !(u64::from(u64::from(gain) < least) << (bit % 64));
        }
        left < FEWEST_TO_PRICE
            || self.can_afford(tables, depth, left as f64, open, unmet, best as f64)
    }

    fn can_afford(
        &mut self,
        tables: &CoverTables,
        depth: usize,
        left: f64,
        open: &mut [u64],
        unmet: &[u64],
        best: f64,
    ) -> bool {
        self.gather(tables, open, unmet);
        let steps = if self.prices.is_empty() { STEPS_AT_FIRST } else { STEPS };
        let above = self.prices.get(depth.saturating_sub(1)).or(self.prices.last());
        let mut prices = above.cloned().unwrap_or_else(|| vec![1.0 / best; tables.clauses]);
        let (mut kept, mut highest) = (prices.clone(), f64::MIN);
        let mut direction = vec![0.0; prices.len()];
        let (mut pace, mut stale) = (1.0, 0);
        for step in 0..steps {
            let bound = self.evaluate(&prices);
            if bound > left + MARGIN {
                return false;
            }
            if bound > highest {
                (highest, stale) = (bound, 0);
                kept.copy_from_slice(&prices);
            } else if stale == steps / 12 {
                (pace, stale) = (pace * 0.6, 0);
            } else {
                stale += 1;
            }
            // So far short, the bound would close nothing.
            if steps == STEPS && step >= 6 && highest < left - 1.5 {
                break;
            }
            let mut norm = 0.0;
            for &clause in &self.unmet {
                let turned = 0.6 * direction[clause] + self.slope[clause];
                direction[clause] = if prices[clause] > 0.0 { turned } else { turned.max(0.0) };
                norm += direction[clause] * direction[clause];
            }
            if norm < MARGIN {
                break;
            }
            let length = pace * (left + 0.1 - highest).min(1.0) / norm;
            self.unmet.iter().for_each(|&clause| {
                prices[clause] = (prices[clause] + length * direction[clause]).max(0.0)
            });
        }
        let (mut useful, mut useless) = (self.useful.iter().peekable(), Vec::new());
        for bit in ones(open) {
            let loss = useful
                .next_if(|choice| choice.bit == bit)
                .map_or(1.0, |choice| self.loss(choice, &kept));
            useless.extend((highest + loss > left + MARGIN).then_some(bit));
        }
        useless.into_iter().for_each(|bit| remove(open, bit));
        self.prices.resize(depth, kept.clone());
        self.prices.push(kept);
        true
    }

    fn gather(&mut self, tables: &CoverTables, open: &[u64], unmet: &[u64]) {
        self.useful.clear();
        self.met.clear();
        for bit in ones(open) {
            let start = self.met.len();
            let meets = ones(tables.met_by(bit));
            self.met.extend(
                meets.filter(|&clause| contains(unmet, clause)).map(|clause| clause as u32),
            );
            if self.met.len() > start {
                self.useful.push(UsefulChoice {
                    bit,
                    cost: tables.costs[bit].into(),
                    clauses: start..self.met.len(),
                });
            }
        }
        self.unmet.clear();
        self.unmet.extend(ones(unmet));
        self.slope.resize(tables.clauses, 0.0);
    }

    /// What a choice costs beyond the prices that it collects.
    fn loss(&self, choice: &UsefulChoice, prices: &[f64]) -> f64 {
        choice.cost
            - self.met[choice.clauses.clone()]
                .iter()
                .map(|&clause| prices[clause as usize])
                .sum::<f64>()
    }

    /// The bound at these prices. It leaves in `slope` how the bound changes with each.
    fn evaluate(&mut self, prices: &[f64]) -> f64 {
        self.work += (2 * self.met.len() + 8 * self.unmet.len()) as Work;
        self.slope.fill(1.0);
        let mut bound = self.unmet.iter().map(|&clause| prices[clause]).sum();
        for choice in &self.useful {
            let loss = self.loss(choice, prices);
            if loss < 0.0 {
                bound += loss;
                self.met[choice.clauses.clone()]
                    .iter()
                    .for_each(|&clause| self.slope[clause as usize] -= 1.0);
            }
        }
        bound
    }
}
