//! Can the pieces that are left still meet all the needs?
//!
//! The quick test supposes that each meets as many as the best can. The strong one gives each need
//! a price: if the prices add up to more than the pieces left could collect, they cannot. That is
//! the Lagrangian bound of set cover, and a few subgradient steps from the prices of the node above
//! bring it close to the linear one. Both also close the choices that would waste too much.

use super::layout::Layout;
use super::{ones, population, remove};
use crate::run::Work;

/// With fewer pieces left, search is cheaper than prices.
const FEWEST_TO_PRICE: u64 = 4;
const STEPS: usize = 24;
const STEPS_AT_FIRST: usize = 300;
/// Far more than rounding can add up to.
const MARGIN: f64 = 1e-6;

/// An open choice that meets some unmet need.
struct Offer {
    bit: usize,
    cost: f64,
    /// Its unmet needs, as a range of [`Reach::met`].
    needs: std::ops::Range<usize>,
}

#[derive(Default)]
pub(super) struct Reach {
    /// For each depth, the price of each need. Any prices give a true bound.
    prices: Vec<Vec<f64>>,
    gains: Vec<(usize, u32)>,
    offers: Vec<Offer>,
    met: Vec<u32>,
    unmet: Vec<usize>,
    slope: Vec<f64>,
    /// What the bounds have cost since this was last taken.
    pub(super) work: Work,
}

impl Reach {
    /// Whether choices of a total cost of `left` might meet the needs. Closes some that cannot help.
    #[inline(always)]
    pub(super) fn suffices(
        &mut self,
        layout: &Layout,
        depth: usize,
        left: u64,
        open: &mut [u64],
        unmet: &[u64],
    ) -> bool {
        let wanted = u64::from(population(unmet));
        if wanted <= left {
            return true;
        }
        let meets = |bit: usize| &layout.meets[bit * layout.need_words..][..layout.need_words];
        let gain = |bit| meets(bit).iter().zip(unmet).map(|(a, b)| (a & b).count_ones()).sum();
        self.gains.clear();
        let mut best = 0;
        for bit in ones(open) {
            let gain = gain(bit);
            self.gains.push((bit, gain));
            best = best.max(u64::from(gain));
        }
        self.work += (self.gains.len() * (2 + layout.need_words)) as Work;
        if best * left < wanted {
            return false;
        }
        let least = wanted.saturating_sub(best * (left - 1));
        for &(bit, gain) in &self.gains {
            open[bit / 64] &= !(u64::from(u64::from(gain) < least) << (bit % 64));
        }
        left < FEWEST_TO_PRICE
            || self.can_afford(layout, depth, left as f64, open, unmet, best as f64)
    }

    fn can_afford(
        &mut self,
        layout: &Layout,
        depth: usize,
        left: f64,
        open: &mut [u64],
        unmet: &[u64],
        best: f64,
    ) -> bool {
        self.gather(layout, open, unmet);
        let steps = if self.prices.is_empty() { STEPS_AT_FIRST } else { STEPS };
        let above = self.prices.get(depth.saturating_sub(1)).or(self.prices.last());
        let mut prices = above.cloned().unwrap_or_else(|| vec![1.0 / best; layout.needs.len()]);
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
            for &need in &self.unmet {
                let turned = 0.6 * direction[need] + self.slope[need];
                direction[need] = if prices[need] > 0.0 { turned } else { turned.max(0.0) };
                norm += direction[need] * direction[need];
            }
            if norm < MARGIN {
                break;
            }
            let length = pace * (left + 0.1 - highest).min(1.0) / norm;
            self.unmet.iter().for_each(|&need| {
                prices[need] = (prices[need] + length * direction[need]).max(0.0)
            });
        }
        let (mut offers, mut useless) = (self.offers.iter().peekable(), Vec::new());
        for bit in ones(open) {
            let loss = offers
                .next_if(|offer| offer.bit == bit)
                .map_or(1.0, |offer| self.loss(offer, &kept));
            useless.extend((highest + loss > left + MARGIN).then_some(bit));
        }
        useless.into_iter().for_each(|bit| remove(open, bit));
        self.prices.resize(depth, kept.clone());
        self.prices.push(kept);
        true
    }

    fn gather(&mut self, layout: &Layout, open: &[u64], unmet: &[u64]) {
        self.offers.clear();
        self.met.clear();
        for bit in ones(open) {
            let start = self.met.len();
            let meets = ones(&layout.meets[bit * layout.need_words..][..layout.need_words]);
            self.met
                .extend(meets.filter(|&need| super::contains(unmet, need)).map(|need| need as u32));
            if self.met.len() > start {
                self.offers.push(Offer {
                    bit,
                    cost: layout.costs[bit].into(),
                    needs: start..self.met.len(),
                });
            }
        }
        self.unmet.clear();
        self.unmet.extend(ones(unmet));
        self.slope.resize(layout.needs.len(), 0.0);
    }

    /// What an offer costs beyond the prices that it collects.
    fn loss(&self, offer: &Offer, prices: &[f64]) -> f64 {
        offer.cost
            - self.met[offer.needs.clone()].iter().map(|&need| prices[need as usize]).sum::<f64>()
    }

    /// The bound at these prices. It leaves in `slope` how the bound changes with each.
    fn evaluate(&mut self, prices: &[f64]) -> f64 {
        self.work += (2 * self.met.len() + 8 * self.unmet.len()) as Work;
        self.slope.fill(1.0);
        let mut bound = self.unmet.iter().map(|&need| prices[need]).sum();
        for offer in &self.offers {
            let loss = self.loss(offer, prices);
            if loss < 0.0 {
                bound += loss;
                self.met[offer.needs.clone()]
                    .iter()
                    .for_each(|&need| self.slope[need as usize] -= 1.0);
            }
        }
        bound
    }
}
