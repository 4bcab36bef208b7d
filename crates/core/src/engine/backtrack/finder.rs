//! The search as a way to find some solutions, or to prove that there are none.

use std::sync::Arc;

use super::Layout;
use super::cut::{Subtree, cut};
use super::search::{self, Return};
use super::stack::Stack;
use crate::engine::method::{Finder, Outcome};
use crate::model::Result;
use crate::problem::{Problem, Selection};
use crate::runtime::{Run, SLICE, Work};

/// Enough subtrees to use up most of the symmetries. It is a quarter of what a count takes, as a
/// search that may end at once must start quickly.
const SUBTREES: usize = 64;
/// What it costs to lay out the problem that blockers leave, for each choice, as measured on queens.
const WORK_OF_A_CHOICE: Work = 1000;

/// Searches one subtree of each symmetric family, and gives the images of what it finds.
pub(crate) struct DepthFirst {
    stack: Stack,
    subtrees: Vec<Subtree>,
    found: Vec<Selection>,
    /// The search of the plain problem that the blockers on the path leave.
    past_blockers: Option<Box<Self>>,
}

impl DepthFirst {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        Self::of_layout(Arc::new(Layout::new(problem, run)?), run)
    }

    fn of_layout(layout: Arc<Layout>, run: &Run) -> Result<Self> {
        let (problem, tree) = layout.to_cut();
        let wanted = if tree.symmetries.is_empty() { 1 } else { SUBTREES };
        let mut subtrees = cut(problem, tree, layout.order(), wanted, run)?;
        subtrees.reverse();
        let mut stack = Stack::new(&layout);
        stack.frames.clear();
        Ok(Self { stack, subtrees, found: Vec::new(), past_blockers: None })
    }

    fn keep_with_images(&mut self, selection: Selection) {
        let symmetries = &self.stack.layout.to_cut().1.symmetries;
        self.found = symmetries.iter().map(|symmetry| symmetry.image(&selection)).collect();
        self.found.push(selection);
    }
}

impl Finder for DepthFirst {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        loop {
            if let Some(selection) = self.found.pop() {
                return Ok(Outcome::Found(selection));
            }
            if let Some(plain) = &mut self.past_blockers {
                match plain.resume(allowance, run)? {
                    Outcome::Found(selection) => self.keep_with_images(selection),
                    Outcome::Exhausted => self.past_blockers = None,
                    outcome => return Ok(outcome),
                }
                continue;
            }
            run.check()?;
            let stack = &mut self.stack;
            let mut slice = SLICE.min(*allowance);
            *allowance -= slice;
            let halt = stack.layout.cpu.run(
                #[inline(always)]
                || search::resume(stack, Stack::is_past_blockers, &mut slice),
            );
            *allowance += slice;
            match halt {
                Return::Solution => self.keep_with_images(self.stack.selection()),
                Return::Shortcut => {
                    if let Some(plain) = search::past_blockers(stack, run)? {
                        *allowance =
                            allowance.saturating_sub(WORK_OF_A_CHOICE * plain.bit_of.len() as Work);
                        self.past_blockers = Some(Box::new(Self::of_layout(plain, run)?));
                    }
                    stack.frames.pop();
                }
                Return::Paused if *allowance == 0 => return Ok(Outcome::Paused),
                Return::Paused => {}
                Return::Exhausted => match self.subtrees.pop() {
                    Some(subtree) => stack.enter(&subtree),
                    None => return Ok(Outcome::Exhausted),
                },
            }
        }
    }
}
