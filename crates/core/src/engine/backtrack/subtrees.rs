//! A count as jobs, each the search of one subtree.

use std::sync::Arc;

use super::cut::{self, Order, Subtree};
use super::search::Scratch;
use super::stack::Stack;
use super::{Layout, search};
use crate::model::{Count, Engine, Result};
use crate::runtime::jobs::{Jobs, Part, Worker};
use crate::runtime::{Fingerprint, Lease, Recipe, Run, Work};

/// Cutting a job and handing it out take microseconds, which is about a hundredth of this.
const WORK_OF_A_JOB: Work = 200_000;
/// A subtree that is cut only to save by symmetry must still cost more than cutting it does.
const LEAST_WORK_OF_A_JOB: Work = 5_000;
/// Enough subtrees to use up the symmetries: as many as an orbit of eight choices has subsets.
const FOR_SYMMETRY: usize = 256;

/// A search cut into subtrees.
pub(super) struct Subtrees {
    layout: Arc<Layout>,
    subtrees: Vec<Subtree>,
    order: Order,
    wanted: usize,
    _lease: Lease,
}

impl Subtrees {
    /// How many subtrees a search of this length calls for. Even a short one gains by symmetry.
    pub(super) fn wanted(layout: &Layout, work: Work, run: &Run) -> usize {
        let for_symmetry = (work / LEAST_WORK_OF_A_JOB).min(FOR_SYMMETRY as Work);
        // The rest is for the workers, and for what the allocator kept of engines that gave up.
        let memory = run.memory().free() / 3;
        (work / WORK_OF_A_JOB)
            .clamp(for_symmetry, cut::MOST_JOBS as Work)
            .min((memory / Self::bytes_of_one(layout)) as Work) as usize
    }

    /// Its set of open choices and its short lists, in a heap that may have doubled.
    fn bytes_of_one(layout: &Layout) -> usize {
        8 * layout.words + 400
    }

    pub(super) fn new(
        layout: &Arc<Layout>,
        order: Order,
        wanted: usize,
        run: &Run,
    ) -> Result<Self> {
        let (problem, tree) = layout.to_cut();
        let most = cut::most_jobs(problem, tree, wanted);
        let _lease = run.memory().lease(most * Self::bytes_of_one(layout))?;
        let subtrees = cut::cut(problem, tree, order, most, run)?;
        Ok(Self { layout: Arc::clone(layout), subtrees, order, wanted, _lease })
    }
}

impl Jobs for Subtrees {
    fn engine(&self) -> Engine {
        Engine::Backtrack
    }

    fn recipe(&self) -> Recipe {
        Recipe { size: Some(self.wanted), ..Recipe::named(self.order.recipe()) }
    }

    fn describe(&self, print: &mut Fingerprint) {
        let (problem, tree) = self.layout.to_cut();
        cut::describe(problem, tree, &self.subtrees, print);
    }

    fn len(&self) -> u64 {
        self.subtrees.len() as u64
    }

    fn most_workers(&self) -> usize {
        if self.wanted < FOR_SYMMETRY { 1 } else { self.wanted }
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        let (mut stack, mut scratch) = (Stack::new(&self.layout), Scratch::new());
        Box::new(move |job| {
            let subtree = &self.subtrees[job as usize];
            stack.enter(subtree);
            Ok(Count::from(search::count(&mut stack, &mut scratch, run)?) * subtree.images.into())
        })
    }

    fn part(&self, job: u64, run: &Run) -> Result<Option<Part>> {
        let (subtree, (_, tree)) = (&self.subtrees[job as usize], self.layout.to_cut());
        let forced = Vec::from_iter(subtree.taken(tree));
        let forbidden = subtree.closed(tree).filter(|choice| !forced.contains(choice)).collect();
        Ok(Some(Part { forced, forbidden, count: self.worker(run)(job)?, weight: subtree.images }))
    }
}
