//! Depth-first search that branches where the options are fewest, and can pause at any node.

use std::sync::Arc;

use standoff_simd::bits::first_one;

use super::endgame::{self, Endgame};
use super::last_two::LastTwo;
use super::stack::{Node, Stack};
use super::{Layout, tail};
use crate::model::Result;
use crate::runtime::{Run, SLICE, Work};

/// Why a search came back.
pub(super) enum Return {
    /// The path is a solution.
    Solution,
    /// The node is left to the caller.
    Shortcut,
    Paused,
    Exhausted,
}

/// Searches on until something is found. It does not enter a node that has a `shortcut`.
#[inline(always)]
pub(super) fn resume(
    stack: &mut Stack,
    shortcut: impl Fn(&Stack) -> bool,
    allowance: &mut Work,
) -> Return {
    while let Some(&frame) = stack.frames.last() {
        let depth = stack.frames.len() - 1;
        if let Some(bit) = first_one(stack.branch()) {
            stack.descend(bit);
            continue;
        }
        if frame.spent {
            stack.frames.pop();
            continue;
        }
        if *allowance == 0 {
            return Return::Paused;
        }
        *allowance = allowance.saturating_sub(stack.take_work());
        stack.frames[depth].spent = true;
        if shortcut(stack) {
            return Return::Shortcut;
        }
        match stack.examine() {
            Node::Dead => drop(stack.frames.pop()),
            Node::Solved => return Return::Solution,
            Node::Fork(fork) => stack.frames[depth].spent = fork.complete,
        }
    }
    Return::Exhausted
}

/// The memory that the fast ends of a count work in.
pub(super) struct Scratch {
    endgame: Endgame,
    last_two: Box<LastTwo>,
}

impl Scratch {
    pub(super) fn new() -> Self {
        Self { endgame: Endgame::default(), last_two: LastTwo::new() }
    }
}

/// Counts the solutions under the current node, and under the open choices of those above it.
pub(super) fn count(stack: &mut Stack, scratch: &mut Scratch, run: &Run) -> Result<u128> {
    let (cpu, length) = (stack.layout.cpu, tail::length(&stack.layout));
    let tail =
        |stack: &Stack| tail::missing(stack).filter(|missing| (1..=length).contains(missing));
    // Each addition is below 2^64 and takes a nanosecond, so 2^128 is centuries away.
    let mut total = 0u128;
    let mut allowance = SLICE;
    cpu.run(
        #[inline(always)]
        || {
            loop {
                match resume(
                    stack,
                    #[inline(always)]
                    |stack| {
                        tail(stack).is_some() || endgame::applies(stack) || stack.is_past_blockers()
                    },
                    &mut allowance,
                ) {
                    Return::Solution => total += 1,
                    Return::Shortcut if stack.is_past_blockers() => {
                        if let Some(plain) = past_blockers(stack, run)? {
                            total += count(&mut Stack::new(&plain), scratch, run)?;
                        }
                        stack.frames.pop();
                    }
                    Return::Shortcut => {
                        total += match tail(stack) {
                            Some(missing) => {
                                tail::count(stack, missing, &mut scratch.last_two).into()
                            }
                            None => scratch.endgame.count(stack, run)?,
                        };
                        allowance = allowance.saturating_sub(tail::work(stack));
                    }
                    Return::Paused => {
                        run.check()?;
                        allowance = SLICE;
                    }
                    Return::Exhausted => return Ok(total),
                }
            }
        },
    )
}

/// The plain problem under a node whose blockers are all placed, unless it plainly has no solution.
pub(super) fn past_blockers(stack: &mut Stack, run: &Run) -> Result<Option<Arc<Layout>>> {
    if matches!(stack.examine(), Node::Dead) {
        return Ok(None);
    }
    Ok(Some(Arc::new(Layout::new(&stack.remainder().without_rays(run)?, run)?)))
}
