//! Cutting the search tree into jobs. This is also where symmetry is used: of the subtrees that
//! are images of each other only one is kept, and it counts for all.

use std::collections::BinaryHeap;
use std::sync::Arc;

use itertools::Itertools;

use super::endgame::Endgame;
use super::stack::{Node, Stack};
use super::{Estimate, Layout, contains, ones, search};
use crate::jobs::{Jobs, Worker};
use crate::ledger::Fingerprint;
use crate::plan::Recipe;
use crate::run::{Run, Work};
use crate::{Count, Engine, Result};

const WORK_OF_A_JOB: Work = 200_000;
/// Enough subtrees to use up the symmetries.
const FOR_SYMMETRY: usize = 256;
const MOST_JOBS: usize = 1 << 17;
/// The most words that the jobs' bitsets take together.
const MOST_WORDS: usize = 1 << 20;

/// A node of the search. The one with the most open choices is the greatest, and is cut first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subtree {
    open_choices: u32,
    taken: Vec<usize>,
    open: Vec<u64>,
    /// How many subtrees it stands for.
    images: u32,
    /// The problem's symmetries that map it onto itself, by their places.
    symmetries: Vec<usize>,
}

impl Subtree {
    fn at(stack: &Stack, images: u32, symmetries: Vec<usize>) -> Self {
        let taken = stack.frames[1..].iter().map(|frame| frame.bit).collect();
        Self {
            open_choices: stack.open_choices(),
            taken,
            open: stack.open().to_vec(),
            images,
            symmetries,
        }
    }

    /// Makes this the current node, with nothing left to do above it.
    pub(super) fn enter(&self, stack: &mut Stack) {
        stack.reset();
        for &bit in &self.taken {
            stack.frames.iter_mut().rev().take(1).for_each(|frame| frame.spent = true);
            stack.descend(bit);
        }
        stack.open_mut().copy_from_slice(&self.open);
    }

    /// Cuts it by the node's own branching.
    fn children(&self, stack: &mut Stack, complete: bool) -> Vec<Self> {
        let mut children = Vec::new();
        for bit in ones(stack.branch()).collect_vec() {
            stack.descend(bit);
            children.push(Self::at(stack, self.images, Vec::new()));
            stack.frames.pop();
        }
        if !complete {
            children.push(Self::at(stack, self.images, Vec::new()));
        }
        children
    }

    /// Cuts it by which choices of one orbit are taken, and keeps the first of equivalent subsets.
    fn children_up_to_symmetry(&self, stack: &mut Stack, bit: usize) -> Vec<Self> {
        let layout = Arc::clone(&stack.layout);
        let image = |symmetry: usize, bit: usize| {
            layout.bit(layout.symmetries[symmetry].of(layout.choice_of[bit]))
        };
        let orbit = self
            .symmetries
            .iter()
            .map(|&s| image(s, bit))
            .chain([bit])
            .sorted()
            .dedup()
            .collect_vec();
        let mut children = Vec::new();
        let mut subsets = vec![Vec::new()];
        while let Some(subset) = subsets.pop() {
            self.enter(stack);
            subset.iter().for_each(|&bit| stack.descend(bit));
            let later = orbit
                .iter()
                .filter(|&bit| subset.last() < Some(bit) && contains(stack.open(), *bit));
            subsets.extend(later.map(|&bit| [&subset[..], &[bit]].concat()));

            let moved = |&s: &usize| subset.iter().map(|&bit| image(s, bit)).sorted().collect_vec();
            if self.symmetries.iter().all(|symmetry| moved(symmetry) >= subset) {
                let keeping =
                    self.symmetries.iter().copied().filter(|s| moved(s) == subset).collect_vec();
                let images = (self.symmetries.len() + 1) / (keeping.len() + 1);
                orbit.iter().for_each(|&bit| stack.close(bit));
                children.push(Self::at(stack, self.images * images as u32, keeping));
            }
        }
        children
    }
}

/// A search cut into subtrees.
pub(crate) struct Subtrees {
    layout: Arc<Layout>,
    subtrees: Vec<Subtree>,
    wanted: usize,
}

impl Subtrees {
    /// How many subtrees a search of this length calls for. Even a short one gains by symmetry.
    pub(crate) fn wanted(estimate: Estimate) -> usize {
        let for_symmetry = (estimate.work / 5_000).min(FOR_SYMMETRY as Work);
        (estimate.work / WORK_OF_A_JOB).clamp(for_symmetry, MOST_JOBS as Work) as usize
    }

    pub(crate) fn new(layout: &Arc<Layout>, wanted: usize, run: &Run) -> Result<Self> {
        let subtrees = cut(layout, wanted.min(MOST_JOBS).min(MOST_WORDS / layout.words), run)?;
        Ok(Self { layout: Arc::clone(layout), subtrees, wanted })
    }
}

/// About `wanted` subtrees, the largest first.
pub(super) fn cut(layout: &Arc<Layout>, wanted: usize, run: &Run) -> Result<Vec<Subtree>> {
    let mut stack = Stack::new(layout);
    let root = Subtree::at(&stack, 1, (0..layout.symmetries.len()).collect());
    let (mut waiting, mut solved) = (BinaryHeap::from([root]), Vec::new());
    // A chain of dead ends adds no subtree, so the cuts are limited too.
    for _ in 0..4 * wanted {
        if waiting.len() + solved.len() >= wanted {
            break;
        }
        let Some(subtree) = waiting.pop() else { break };
        run.check()?;
        subtree.enter(&mut stack);
        match (stack.examine(), super::first_one(stack.branch())) {
            (Node::Dead, _) => {}
            (Node::Fork(_), Some(bit)) if !subtree.symmetries.is_empty() => {
                waiting.extend(subtree.children_up_to_symmetry(&mut stack, bit));
            }
            (Node::Fork(fork), _) => waiting.extend(subtree.children(&mut stack, fork.complete)),
            (Node::Solved, _) => solved.push(subtree),
        }
    }
    solved.extend(waiting.into_sorted_vec().into_iter().rev());
    Ok(solved)
}

impl Jobs for Subtrees {
    fn engine(&self) -> Engine {
        Engine::Backtrack
    }

    fn recipe(&self) -> Recipe {
        Recipe::Subtrees(self.wanted)
    }

    fn describe(&self, print: &mut Fingerprint) {
        for subtree in &self.subtrees {
            print.add_places(subtree.taken.iter().copied().chain([subtree.images as usize]));
            print.add(subtree.open.iter().copied());
        }
    }

    fn len(&self) -> u64 {
        self.subtrees.len() as u64
    }

    fn most_workers(&self) -> usize {
        if self.wanted < FOR_SYMMETRY { 1 } else { self.wanted }
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        let (mut stack, mut endgame) = (Stack::new(&self.layout), Endgame::default());
        Box::new(move |job| {
            let subtree = &self.subtrees[job as usize];
            subtree.enter(&mut stack);
            Ok(Count(search::count(&mut stack, &mut endgame, run)?.0 * subtree.images))
        })
    }
}
