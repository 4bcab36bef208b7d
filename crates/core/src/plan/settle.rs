//! Settling the open amounts: turning `max`, `min` and `equal` into plain numbers.

use std::sync::Arc;

use itertools::Itertools;

use super::open_kinds::OpenKinds;
use super::optimum::optimum;
use crate::model::{Amount, Count, Result};
use crate::problem::{Choice, Compiled, Problem, Selection};
use crate::runtime::{Lease, Run};

/// A puzzle whose amounts are settled.
pub(crate) struct Settled {
    pub(crate) compiled: Arc<Compiled>,
    /// Problems that share no solution, and together have those of the puzzle. There are several
    /// only for `any` with `equal`: one for each amount.
    pub(crate) cases: Vec<Problem>,
    /// A solution, if one turned up on the way.
    pub(crate) witness: Option<Selection>,
    /// The number of pieces, if all solutions have the same.
    pub(crate) placed: Option<u64>,
    /// The number of solutions, if that turned up too.
    pub(crate) count: Option<Count>,
    _lease: Lease,
}

impl Settled {
    /// Those of its solutions that have all of `forced` and none of `forbidden`. `compiled` is the
    /// puzzle under those assumptions.
    pub(crate) fn assuming(
        &self,
        compiled: Arc<Compiled>,
        forced: &[Choice],
        forbidden: &[Choice],
        run: &Run,
    ) -> Result<Self> {
        let _lease = run.memory().lease(self.cases.iter().map(Problem::bytes).sum())?;
        let restrict =
            |case: &Problem| case.restrict(forced.iter().copied(), forbidden.iter().copied());
        let cases = self.cases.iter().map(restrict).collect();
        Ok(Self { compiled, cases, witness: None, placed: self.placed, count: None, _lease })
    }
}

pub(crate) fn settle(compiled: Arc<Compiled>, run: &Run) -> Result<Settled> {
    let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
    let kinds =
        puzzle.kinds().iter().positions(|kind| kind.amount().exact().is_none()).collect_vec();
    let equal = puzzle.rules().equal() && kinds.len() > 1;
    let open = OpenKinds { compiled: &compiled, kinds, equal };
    let lease = run.memory().lease(0)?;
    let mut count = None;
    let (cases, witness, placed) = match puzzle.open_amount() {
        Some(goal @ (Amount::Max | Amount::Min)) => {
            let best;
            (best, count) = optimum(&open, goal == Amount::Max, run)?;
            run.note(|summary| (summary.last.best, summary.last.bound) = (None, None));
            run.next_stage();
            let amount = best.as_deref().map(|best| open.amount_in(best));
            let cases = amount.map(|amount| open.between(amount, amount)).into_iter().collect();
            (cases, best, amount.map(|amount| open.pieces(amount)))
        }
        _ if equal => {
            let cases = (0..=open.room()).map(|amount| {
                let case = open.between(amount, amount);
                lease.grow(case.bytes()).and(run.check()).map(|()| case)
            });
            (
                cases.filter_ok(|case| !case.is_impossible()).try_collect()?,
                None,
                puzzle.stated_size(),
            )
        }
        // Screens that are all given are as good as walls, and then every engine applies.
        _ if problem.screens().is_some_and(|screens| screens.is_empty()) => {
            (vec![problem.without_rays(run)?], None, puzzle.stated_size())
        }
        _ => (vec![problem.clone()], None, puzzle.stated_size()),
    };
    Ok(Settled { compiled, cases, witness, placed, count, _lease: lease })
}
