//! The search as a way to find some solutions, or to prove that there are none.

use std::sync::Arc;

use super::Layout;
use super::search::{self, Halt};
use super::split::{Subtree, cut};
use super::stack::Stack;
use crate::Result;
use crate::engine::{Finder, Step};
use crate::problem::{Problem, Word};
use crate::run::{Run, SLICE, Work};

/// Enough subtrees to use up the symmetries.
const SUBTREES: usize = 64;

/// Searches one subtree of each symmetric family, and gives the images of what it finds.
pub(crate) struct Hunt {
    stack: Stack,
    subtrees: Vec<Subtree>,
    found: Vec<Word>,
}

impl Hunt {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let layout = Arc::new(Layout::new(problem, run)?);
        let wanted = if layout.symmetries.is_empty() { 1 } else { SUBTREES };
        let mut subtrees = cut(&layout, wanted, run)?;
        subtrees.reverse();
        let mut stack = Stack::new(&layout);
        stack.frames.clear();
        Ok(Self { stack, subtrees, found: Vec::new() })
    }
}

impl Finder for Hunt {
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step> {
        let stack = &mut self.stack;
        loop {
            if let Some(word) = self.found.pop() {
                return Ok(Step::Found(word));
            }
            run.check()?;
            let mut slice = SLICE.min(*fuel);
            *fuel -= slice;
            let halt = stack.layout.cpu.run(
                #[inline(always)]
                || search::resume(stack, |_| false, &mut slice),
            );
            *fuel += slice;
            match halt {
                Halt::Solution | Halt::Shortcut => {
                    let word = stack.word();
                    let symmetries = &stack.layout.symmetries;
                    self.found = symmetries.iter().map(|symmetry| symmetry.image(&word)).collect();
                    self.found.push(word);
                }
                Halt::OutOfFuel if *fuel == 0 => return Ok(Step::OutOfFuel),
                Halt::OutOfFuel => {}
                Halt::Exhausted => match self.subtrees.pop() {
                    Some(subtree) => subtree.enter(stack),
                    None => return Ok(Step::Exhausted),
                },
            }
        }
    }
}
