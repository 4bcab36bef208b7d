//! Cutting the search into subtrees: the recipes `subtrees` and `levels`. This is also where symmetry is used: of
//! the subtrees that are images of each other only one is kept, and it counts for all.
//!
//! **This module is frozen.** Saved counts say only which of these subtrees are done, so it must cut
//! the same ones for ever. It uses nothing of the search, which may therefore be tuned freely. The
//! search may borrow from here for as long as it has nothing better. It does use `cliques::cover` and
//! `Problem::turns`, which are frozen with it.

pub(super) mod cover_bound;
mod subtree;
mod tree;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use self::cover_bound::CoverBound;
use self::subtree::{Branching, Cutter};
use crate::model::Result;
use crate::problem::Problem;
use crate::runtime::{Fingerprint, Run};

pub(super) use self::subtree::Subtree;
pub(super) use self::tree::{DividedCardinality, Tree};

pub(super) const RECIPES: [&str; 2] = ["subtrees", "levels"];

/// Which subtree is cut next. Each is a recipe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    /// That with the most open choices.
    Widest,
    /// That with the fewest pieces. Where few choices clash, the open ones say little of the work.
    Shallowest,
}

impl Order {
    pub(super) fn recipe(self) -> &'static str {
        RECIPES[self as usize]
    }

    pub(super) fn of_recipe(name: &str) -> Self {
        if name == Self::Widest.recipe() { Self::Widest } else { Self::Shallowest }
    }
}

/// Enough for thousands of even shards, and cut in a fraction of a second.
pub(super) const MOST_JOBS: usize = 1 << 17;
/// The most words that the jobs' bitsets take together.
const MOST_WORDS: usize = 1 << 20;

/// About `wanted` subtrees, the largest first.
pub(super) fn cut(
    problem: &Problem,
    tree: &Tree,
    order: Order,
    wanted: usize,
    run: &Run,
) -> Result<Vec<Subtree>> {
    let root = Subtree::root(tree);
    if wanted <= 1 {
        return Ok(vec![root]);
    }
    let (cutter, mut bound) = (Cutter::new(problem, tree), CoverBound::default());
    let ranked = |subtree: Subtree| {
        (Reverse(if order == Order::Shallowest { subtree.depth() } else { 0 }), subtree)
    };
    let (mut waiting, mut solved) = (BinaryHeap::from([ranked(root)]), Vec::new());
    // A chain of dead ends adds no subtree, so the cuts are limited too.
    for _ in 0..4 * wanted {
        if waiting.len() + solved.len() >= wanted {
            break;
        }
        let Some((_, subtree)) = waiting.pop() else { break };
        run.check()?;
        match cutter.examine(&subtree, &mut bound) {
            Branching::Dead => {}
            Branching::Solved => solved.push(subtree),
            Branching::On(fork) => {
                waiting.extend(cutter.children(&subtree, fork).into_iter().map(ranked))
            }
        }
    }
    solved.extend(waiting.into_sorted_vec().into_iter().rev().map(|(_, subtree)| subtree));
    Ok(solved)
}

/// How many subtrees the recipe with this size wants.
pub(super) fn most_jobs(problem: &Problem, tree: &Tree, size: usize) -> usize {
    let (_, words) = tree.saved_positions(problem);
    size.min(MOST_JOBS).min(MOST_WORDS / words)
}

pub(super) fn describe(problem: &Problem, tree: &Tree, jobs: &[Subtree], print: &mut Fingerprint) {
    let (positions, words) = tree.saved_positions(problem);
    jobs.iter().for_each(|job| job.describe(&positions, words, print));
}
