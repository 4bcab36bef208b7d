//! A threshold on the score. Each clique gives at most its best open choice.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;
use standoff_simd::bits::{contains, remove};

use super::{Merit, Threshold, ToCome};
use crate::problem::propagation::{Bits, Dead, Demand, Propagate};
use crate::problem::{Choice, Problem, cliques};
use crate::runtime::Work;

/// Several ways to divide the open choices into cliques, each with its best choices first.
fn covers(merit: &Merit, problem: &Problem) -> Vec<Vec<Vec<(Choice, i64)>>> {
    let ranked = |clique: Vec<Choice>| {
        let scored = clique
            .into_iter()
            .map(|choice| (choice, merit.of_choice(problem, choice).unwrap_or(0)));
        scored.sorted_by_key(|&(_, score)| -score).collect()
    };
    let covers =
        cliques::covers(problem, &problem.open.ones().collect_vec()).sorted_by_key(Vec::len);
    covers.unique().take(2).map(|cover| cover.into_iter().map(ranked).collect()).collect()
}

/// A merit that the open choices cannot pass.
pub(super) fn most(merit: &Merit, problem: &Problem) -> i64 {
    let best = |cover: Vec<Vec<(Choice, i64)>>| {
        cover.iter().flat_map(|it| it.first()).map(|it| it.1.max(0)).sum()
    };
    covers(merit, problem).into_iter().map(best).min().unwrap_or(0)
}

/// Bits of which at most one is chosen, each with its score.
type Clique = Vec<(usize, i64)>;

#[derive(Clone)]
pub(super) struct ScorePropagator {
    /// As [`covers`] gives them, but by bits.
    covers: Arc<Vec<Vec<Clique>>>,
    scores: Arc<[i64]>,
    lacking: i64,
    to_come: ToCome,
    /// The best open score of each clique that has one, from the highest.
    best: Vec<i64>,
    work: Work,
}

impl ScorePropagator {
    pub(super) fn new(threshold: &Threshold, bits: &Bits) -> Self {
        let (merit, problem) = (&threshold.merit, bits.problem);
        let mut covers = covers(merit, problem);
        covers.iter_mut().flatten().flatten().for_each(|(choice, _)| *choice = (bits.bit)(*choice));
        Self {
            covers: Arc::new(covers),
            scores: bits.tabulate(|choice| merit.of_choice(problem, choice).unwrap_or(0)).into(),
            lacking: threshold.lacking(problem).unwrap_or(0),
            to_come: ToCome::new(bits),
            best: Vec::new(),
            work: 0,
        }
    }
}

/// How many of the best scores to take, within so many, for the highest sum.
fn worth_taking(best: &[i64], pieces: &RangeInclusive<usize>) -> usize {
    best.partition_point(|&score| score > 0).max(*pieces.start()).min(*pieces.end()).min(best.len())
}

impl Propagate for ScorePropagator {
    fn propagate(
        &mut self,
        chosen: &[usize],
        held: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead> {
        let lacking = self.lacking - chosen.iter().map(|&bit| self.scores[bit]).sum::<i64>();
        let pieces = self.to_come.range(held);
        for cover in self.covers.iter() {
            let best_of = |clique: &[(usize, i64)], open: &[u64]| {
                Some(clique.iter().find(|it| contains(open, it.0))?.1)
            };
            self.best.clear();
            self.best.extend(cover.iter().filter_map(|clique| best_of(clique, open)));
            self.best.sort_unstable_by_key(|&score| -score);
            self.work += 3 * self.scores.len() as Work;
            let taken = worth_taking(&self.best, &pieces);
            let slack = self.best[..taken].iter().sum::<i64>() - lacking;
            if slack < 0 {
                return Err(Dead);
            }
            // A choice takes the place of its clique's best, or else of the worst that need be counted.
            let worst = self.best[..taken].last().copied();
            let displaced =
                if taken == *pieces.end() { worst.unwrap_or(0) } else { worst.unwrap_or(0).min(0) };
            for clique in cover {
                let Some(best) = best_of(clique, open) else { continue };
                let least = best.max(displaced) - slack;
                clique.iter().rev().take_while(|it| it.1 < least).for_each(|it| remove(open, it.0));
            }
        }
        Ok(None)
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    fn boxed(&self) -> Box<dyn Propagate> {
        Box::new(self.clone())
    }
}
