//! How long a search will take, by Knuth's method: follow random paths from the root, and weigh
//! each node by how unlikely it was to get there.

use std::sync::Arc;

use itertools::Itertools;
use standoff_simd::bits::ones;

use super::stack::{Node, Stack};
use super::{Layout, endgame, search, tail};
use crate::model::Result;
use crate::runtime::{Run, Work};

/// Between these, paths are followed until they have cost a 200th of the estimate, or 5 ms.
const FEWEST_PATHS: u32 = 8;
const MOST_PATHS: u32 = 2000;

/// About what it costs to lay out the plain problem that the blockers leave on 12x12.
const SETUP_OF_A_CASE: Work = 200_000;

/// A guess, the same on every machine, that is seldom off by more than a small factor.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    /// What a whole count costs. It saturates for a search that would never end.
    pub(crate) work: Work,
    /// Whether any path came to a solution.
    pub(crate) met_solution: bool,
}

impl Estimate {
    pub(crate) fn new(layout: &Arc<Layout>, run: &Run) -> Result<Self> {
        let mut sampler = Sampler {
            stack: Stack::new(layout),
            random: fastrand::Rng::with_seed(1),
            spent: 0,
            met_solution: false,
        };
        let (mut sum, mut paths) = (0.0, 0);
        loop {
            sum += sampler.follow_path(run)?;
            paths += 1;
            let work = (sum / f64::from(paths) / (layout.tree.symmetries.len() + 1) as f64) as Work;
            let enough = paths >= FEWEST_PATHS && sampler.spent > (work / 200).min(5_000_000);
            if enough || paths == MOST_PATHS || work == Work::MAX {
                return Ok(Self { work, met_solution: sampler.met_solution });
            }
        }
    }
}

struct Sampler {
    stack: Stack,
    random: fastrand::Rng,
    spent: Work,
    met_solution: bool,
}

impl Sampler {
    fn follow_path(&mut self, run: &Run) -> Result<f64> {
        let layout = Arc::clone(&self.stack.layout);
        self.stack.reset();
        let (mut nodes, mut work) = (1.0, 0.0);
        let (mut entered, mut is_endgame) = (true, false);
        while work < 1e30 {
            run.check()?;
            if self.stack.is_past_blockers() {
                if let Some(plain) = search::past_blockers(&mut self.stack, run)? {
                    let estimate = Estimate::new(&plain, run)?;
                    self.spent += SETUP_OF_A_CASE;
                    self.met_solution |= estimate.met_solution;
                    work += nodes * (SETUP_OF_A_CASE as f64 + estimate.work as f64);
                }
                break;
            }
            let was_endgame = is_endgame;
            is_endgame |= endgame::applies(&self.stack);
            let (node, node_work) = (self.stack.examine(), self.stack.take_work());
            self.spent += 100 + node_work;
            work += nodes
                * match tail::missing(&self.stack) {
                    Some(0) => 0.0,
                    _ if is_endgame && !was_endgame => endgame::SETUP_WORK,
                    Some(1) if is_endgame => 0.0,
                    _ if is_endgame => endgame::NODE_WORK,
                    Some(missing) if missing < tail::length(&layout) => {
                        if entered {
                            1.0 + layout.block.unwrap_or(1) as f64 / 3.0
                        } else {
                            0.0
                        }
                    }
                    _ => node_work as f64,
                };
            let fork = match node {
                Node::Fork(fork) => fork,
                end => {
                    self.met_solution |= matches!(end, Node::Solved);
                    break;
                }
            };
            let share = f64::from(fork.wanted) / f64::from(fork.among);
            let chance = if fork.complete { 1.0 } else { share.clamp(0.02, 0.9) };
            let branch = ones(self.stack.branch()).collect_vec();
            entered = self.random.f64() < chance;
            let passed = if entered {
                self.random.u32(..branch.len() as u32) as usize
            } else {
                branch.len()
            };
            branch[..passed].iter().for_each(|&bit| self.stack.close(bit));
            if entered {
                nodes *= branch.len() as f64 / chance;
                self.stack.descend(branch[passed]);
            } else {
                nodes /= 1.0 - chance;
            }
        }
        Ok(work)
    }
}
