//! An embedded SAT solver, for hard questions of whether, and of whether only one.
//!
//! It takes any problem that is not too large to write as clauses. It learns a clause from each
//! dead end, which suits regions and scattered holes, where a plain search meets the same dead end
//! again and again. It visits solutions one by one, and slowly, so it counts only where there are
//! few. Its cost can be exponential, and is hard to foresee.

mod encode;

use std::cell::Cell;

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, lbool};

use super::{Finder, Step};
use crate::Result;
use crate::memory::Lease;
use crate::problem::{Choice, Problem};
use crate::run::{Run, Work};

const WORK_OF_A_PROPAGATION: Work = 60;

/// Ends a turn after so many decisions, or when the run is stopped.
struct Turn<'a> {
    run: &'a Run,
    decisions: Cell<u64>,
    last_decision: u64,
}

impl Callbacks for Turn<'_> {
    fn stop(&self) -> bool {
        let decision = self.decisions.replace(self.decisions.get() + 1);
        decision >= self.last_decision || (decision.is_multiple_of(16) && self.run.check().is_err())
    }
}

pub(crate) struct Sat<'a> {
    problem: &'a Problem,
    solver: batsat::Solver<Turn<'a>>,
    literals: Vec<(Choice, Lit)>,
    /// Whether no solution is part of another, so that its own choices tell it apart.
    sizes_are_fixed: bool,
    _lease: Lease,
}

impl<'a> Sat<'a> {
    /// About what [`Self::new`] costs.
    pub(crate) fn setup_work(problem: &Problem) -> Work {
        200_000 + 150 * encode::least_clauses(problem) as Work
    }

    pub(crate) fn new(problem: &'a Problem, run: &'a Run) -> Result<Self> {
        // Each turn starts the limit on learnt clauses afresh, so it needs a floor.
        let options = SolverOpts { min_learnts_lim: 10_000, ..SolverOpts::default() };
        let mut solver =
            batsat::Solver::new(options, Turn { run, decisions: Cell::new(0), last_decision: 0 });
        let _lease = run.memory().lease(0)?;
        let literals = encode::problem(problem, &mut solver, &_lease, run)?;
        let mut free = problem.open.clone();
        let exact = problem.quotas.iter().filter(|quota| quota.least == quota.most);
        exact.flat_map(|quota| quota.choices()).for_each(|choice| free.remove(choice));
        Ok(Self { problem, solver, literals, sizes_are_fixed: free.is_clear(), _lease })
    }
}

impl Finder for Sat<'_> {
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step> {
        let work = |solver: &batsat::Solver<_>| solver.num_propagations() * WORK_OF_A_PROPAGATION;
        let before = work(&self.solver);
        let turn = self.solver.cb_mut();
        let work_of_a_decision = (before / turn.decisions.get().max(1)).max(500);
        turn.last_decision = turn.decisions.get().saturating_add(*fuel / work_of_a_decision + 1);
        let verdict = self.solver.solve_limited(&[]);
        *fuel = fuel.saturating_sub(work(&self.solver) - before);
        run.check()?;
        if verdict == lbool::FALSE {
            return Ok(Step::Exhausted);
        }
        if verdict != lbool::TRUE {
            return Ok(Step::OutOfFuel);
        }
        let (mut chosen, mut something_else) = (Vec::new(), Vec::new());
        for &(choice, literal) in &self.literals {
            if self.solver.value_lit(literal) == lbool::TRUE {
                chosen.push(choice);
                something_else.push(!literal);
            } else if !self.sizes_are_fixed {
                something_else.push(literal);
            }
        }
        self.solver.add_clause_reuse(&mut something_else);
        Ok(Step::Found(self.problem.word(chosen)))
    }
}
