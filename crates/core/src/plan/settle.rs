//! Settling the open amounts: turning `max`, `min`, `equal` and objectives into plain numbers.

use std::sync::Arc;

use itertools::Itertools;

use super::open_kinds::OpenKinds;
use super::optimum::optimum;
use super::target::Target;
use super::{Answer, objective, verify};
use crate::model::{Amount, Count, Engine, Result};
use crate::problem::{Compiled, Problem, Selection};
use crate::runtime::{Lease, Run};

/// A puzzle whose amounts are settled.
pub(crate) struct Settled {
    pub(crate) compiled: Arc<Compiled>,
    /// Problems that share no solution, and together have those of the puzzle. There are several
    /// only for `any` or ranges with `equal`: one for each amount.
    pub(crate) cases: Vec<Problem>,
    /// A solution, if one turned up on the way.
    pub(crate) witness: Option<Selection>,
    /// The number of pieces, if all solutions have the same.
    pub(crate) placed: Option<u64>,
    /// For `max` or `min`, the pieces of a solution but for those of kinds with a range.
    pub(crate) optimum: Option<u64>,
    /// The number of solutions, if that turned up too.
    pub(crate) count: Option<Answer<Count>>,
    _lease: Lease,
}

impl Settled {
    /// Those of its solutions that keep the assumptions of `compiled`.
    pub(crate) fn assuming(&self, compiled: Arc<Compiled>, run: &Run) -> Result<Self> {
        let _lease = run.memory().lease(self.cases.iter().map(Problem::bytes).sum())?;
        let cases = self.cases.iter().map(|case| compiled.restrict(case)).collect();
        Ok(Self { compiled, cases, witness: None, count: None, _lease, ..*self })
    }
}

pub(crate) fn settle(compiled: Arc<Compiled>, run: &Run) -> Result<Settled> {
    let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
    let kinds = (0..puzzle.kinds().len()).filter(|&kind| puzzle.is_open(kind)).collect_vec();
    let equal = puzzle.rules().equal() && kinds.len() > 1;
    let open = OpenKinds { compiled: &compiled, kinds, equal };
    let lease = run.memory().lease(0)?;
    let (mut count, mut best_size) = (None, None);
    let (mut cases, mut witness, placed): (Vec<_>, _, _) = match puzzle.open_amount() {
        Some(goal @ (Amount::Max | Amount::Min)) => {
            let best;
            (best, count) = match run.allows(Engine::Repair).then(|| open.matched()).flatten() {
                Some(matched) => {
                    run.working(Engine::Repair);
                    (Answer::by(Engine::Repair, Some(matched)), None)
                }
                None => optimum(&open, run)?,
            };
            let amount = best.value.as_deref().map(|best| open.amount_in(best));
            if run.verifies() {
                verify::search(open.better_than(amount, goal == Amount::Max), &best.with(0), run)?;
            }

            let cases = amount.map(|amount| open.between(amount, amount)).into_iter().collect();
            best_size = amount.map(|amount| open.pieces(amount));
            (cases, best.value, best_size.filter(|_| !puzzle.has_kind_beside_optimum()))
        }
        _ if equal => {
            let cases = (0..=open.room()).map(|amount| {
                let case = open.between(amount, amount);
                lease.grow(case.bytes()).and(run.check()).map(|()| case)
            });
            let possible = cases.filter_ok(|case| !case.is_impossible());
            (possible.try_collect()?, None, puzzle.stated_size())
        }
        // Blockers that are all given are as good as walls, and then every engine applies.
        _ if problem.blockers().is_some_and(|blockers| blockers.is_empty()) => {
            (vec![problem.without_rays(run)?], None, puzzle.stated_size())
        }
        _ => (vec![problem.clone()], None, puzzle.stated_size()),
    };
    if run.verifies() && cases.is_empty() && !puzzle.has_optimum() {
        let none = Answer::by(run.forced().unwrap_or(Engine::Backtrack), 0);
        verify::search(open.better_than(None, true), &none, run)?;
    }
    if let Some(merit) = &compiled.merit {
        objective::Best { cases, witness, count } = objective::best(&compiled, merit, &cases, run)?;
    }
    if puzzle.seeks_best() {
        run.note(|summary| (summary.last.best, summary.last.bound) = (None, None));
        run.next_stage();
    }
    Ok(Settled { compiled, cases, witness, placed, optimum: best_size, count, _lease: lease })
}
