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

/// Searches one subtree of each symmetric family, and gives the images of what it finds.
pub(crate) struct DepthFirst {
    stack: Stack,
    subtrees: Vec<Subtree>,
    found: Vec<Selection>,
}

impl DepthFirst {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let layout = Arc::new(Layout::new(problem, run)?);
        let (problem, tree) = layout.to_cut();
        let wanted = if tree.symmetries.is_empty() { 1 } else { SUBTREES };
        let mut subtrees = cut(problem, tree, layout.order(), wanted, run)?;
        subtrees.reverse();
        let mut stack = Stack::new(&layout);
        stack.frames.clear();
        Ok(Self { stack, subtrees, found: Vec::new() })
    }
}

impl Finder for DepthFirst {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        let stack = &mut self.stack;
        loop {
            if let Some(selection) = self.found.pop() {
                return Ok(Outcome::Found(selection));
            }
            run.check()?;
            let mut slice = SLICE.min(*allowance);
            *allowance -= slice;
            let halt = stack.layout.cpu.run(
                #[inline(always)]
                || search::resume(stack, |_| false, &mut slice),
            );
            *allowance += slice;
            match halt {
                Return::Solution | Return::Shortcut => {
                    let selection = stack.selection();
                    let symmetries = &stack.layout.to_cut().1.symmetries;
                    self.found =
                        symmetries.iter().map(|symmetry| symmetry.image(&selection)).collect();
                    self.found.push(selection);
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
