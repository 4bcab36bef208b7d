//! Depth-first search that branches where the options are fewest, and can pause at any node.

use super::endgame::{self, Endgame};
use super::stack::{Node, Stack};
use super::tail;
use crate::model::{Count, Result};
use crate::runtime::{Run, SLICE, Work};
use crate::simd::bits::first_one;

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

/// Counts the solutions under the current node, and under the open choices of those above it.
pub(super) fn count(stack: &mut Stack, endgame: &mut Endgame, run: &Run) -> Result<Count> {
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
                    |stack| tail(stack).is_some() || endgame::applies(stack),
                    &mut allowance,
                ) {
                    Return::Solution => total += 1,
                    Return::Shortcut => {
                        total += match tail(stack) {
                            Some(missing) => tail::count(stack, missing).into(),
                            None => endgame.count(stack, run)?,
                        };
                        allowance = allowance.saturating_sub(tail::work(stack));
                    }
                    Return::Paused => {
                        run.check()?;
                        allowance = SLICE;
                    }
                    Return::Exhausted => return Ok(total.into()),
                }
            }
        },
    )
}
