//! The search in the order of solutions, for listing.

use std::sync::Arc;

use standoff_simd::bits::{contains, first_one, ones};

use super::Layout;
use super::stack::Stack;
use crate::engine::method::{Walk, Walked};
use crate::problem::{Choice, Problem, Selection};
use crate::runtime::Work;

/// A place in the list of solutions. It holds one path, however long the list is.
pub(super) struct InOrder {
    stack: Stack,
    /// The first choice that sorts after those taken. A solution sorts after those that add an
    /// earlier choice to it, and before those that add only later ones.
    after_taken: Choice,
}

impl InOrder {
    pub(super) fn new(layout: Layout) -> Self {
        let after_taken = layout.problem.first_after(&layout.problem.taken);
        Self { stack: Stack::new(&Arc::new(layout)), after_taken }
    }
}

impl Walk for InOrder {
    fn advance(&mut self, allowance: &mut Work) -> Walked {
        let Self { stack, after_taken } = self;
        stack.layout.cpu.run(
            #[inline(always)]
            || {
                while let Some(depth) = stack.frames.len().checked_sub(1) {
                    if *allowance == 0 {
                        return Walked::Paused;
                    }
                    *allowance = allowance.saturating_sub(stack.take_work());
                    if stack.is_dead() {
                        stack.frames.pop();
                        continue;
                    }
                    let next = first_one(stack.open());
                    let is_before =
                        |end: Choice| next.is_some_and(|bit| stack.layout.choice_of[bit] < end);
                    if !stack.frames[depth].spent && !is_before(*after_taken) {
                        let choice = next.map(|bit| stack.layout.choice_of[bit]);
                        let solution = stack.is_satisfied().then(|| stack.selection());
                        let is_due = |solution: &Selection| {
                            choice.is_none_or(|c| c >= stack.layout.problem.first_after(solution))
                        };
                        if solution.as_ref().is_none_or(is_due) {
                            stack.frames[depth].spent = true;
                            if let Some(solution) = solution {
                                return Walked::Solution(solution);
                            }
                        }
                    }
                    match next {
                        Some(bit) => stack.descend(bit),
                        None => drop(stack.frames.pop()),
                    }
                }
                Walked::Exhausted
            },
        )
    }

    fn seek(&mut self, selection: &[Choice]) {
        let (layout, stack) = (Arc::clone(&self.stack.layout), &mut self.stack);
        stack.reset();
        let close_before = |stack: &mut Stack, end: Choice| {
            let earlier: Vec<_> =
                ones(stack.open()).take_while(|&b| layout.choice_of[b] < end).collect();
            earlier.into_iter().for_each(|bit| stack.close(bit));
        };
        let mut after_path = self.after_taken;
        for &choice in selection.iter().filter(|choice| !layout.problem.taken.contains(choice)) {
            close_before(stack, choice);
            let depth = stack.frames.len() - 1;
            stack.frames[depth].spent = choice >= after_path;
            after_path = after_path.max(layout.problem.first_after(&[choice]));
            match layout.bit_of[choice].filter(|&bit| contains(stack.open(), bit)) {
                Some(bit) => stack.descend(bit),
                None => return,
            }
        }
        close_before(stack, layout.problem.first_after(selection));
    }

    fn remainder(&self) -> Option<Problem> {
        let (spent, rest) = (self.stack.frames.last()?.spent, self.stack.remainder());
        Some(if spent && rest.is_satisfied() {
            rest.clone().with_clause(rest.open.ones())
        } else {
            rest
        })
    }

    fn retreat(&mut self) {
        self.stack.frames.pop();
    }
}
