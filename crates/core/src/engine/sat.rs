//! An embedded SAT solver, for hard questions of whether, and of whether only one.
//!
//! It takes any problem that is not too large to write as clauses. It learns a clause from each
//! dead end, which suits regions and scattered holes, where a plain search meets the same dead end
//! again and again. It visits solutions one by one, and slowly, so it counts only where there are
//! few. Its cost can be exponential, and is hard to foresee.

use std::cell::Cell;

use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::method::{Answers, Finder, Method, Outcome, Started};
use super::offer::{Bid, Offer};
use crate::cnf;
use crate::model::{Engine, Error, Result};
use crate::problem::{Choice, PROPAGATED, Problem};
use crate::runtime::{Lease, Run, Work};

/// An estimate in nanoseconds. It sets only how the engines of a race share the time.
const WORK_OF_A_PROPAGATION: Work = 60;
/// A propagation also visits learnt clauses, which costs a nanosecond for so many of their bytes to
/// a variable. For covers by queens that is thirty times the rest.
const LEARNT_BYTES_OF_A_WORK: usize = 32;

pub(super) const METHOD: Method = Method {
    engine: Engine::Sat,
    answers: Answers::AllSolutions,
    features: PROPAGATED,
    refusal: "it does not know one of the rules",
    find: Some(find),
    ..Method::NO_BIDS
};

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    let rays =
        problem.attack_rules.as_ref().map_or(0, |rules| 100 * rules.area * rules.kinds.len());
    // Connection takes a layer of gates for each piece.
    let rays = rays + problem.connection.as_ref().map_or(0, |sight| 5 * sight.area * sight.area);
    let setup = 200_000 + 150 * (cnf::least_clauses(problem) + rays) as Work;
    Ok(Offer::price(setup, || match Search::new(problem, run) {
        Err(Error::TooManyClauses { .. }) => {
            Err(METHOD.unsuited("the puzzle takes more than 8,000,000 clauses"))
        }
        search => Ok(Box::new(search?) as _),
    }))
}

/// Ends a round after so many decisions, when the run is stopped, or when what is learnt does not fit.
struct Round<'a> {
    run: &'a Run,
    decisions: Cell<u64>,
    last_decision: u64,
    /// The bytes of the learnt clauses, and the most that they have been, which `lease` covers.
    learnt: usize,
    most_learnt: usize,
    lease: Lease,
    is_full: bool,
}

/// Its literals and two watches. All of it is doubled, for vectors that grow, and again, because
/// the solver copies its clauses to collect the garbage.
fn bytes_of(clause: &[Lit]) -> usize {
    4 * (size_of_val(clause) + 24)
}

impl Callbacks for Round<'_> {
    fn stop(&self) -> bool {
        let decision = self.decisions.replace(self.decisions.get() + 1);
        self.is_full
            || decision >= self.last_decision
            || (decision.is_multiple_of(16) && self.run.check().is_err())
    }

    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.learnt += bytes_of(clause);
        if self.learnt > self.most_learnt {
            self.is_full |= self.lease.grow(self.learnt - self.most_learnt).is_err();
            self.most_learnt = self.learnt;
        }
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.learnt = self.learnt.saturating_sub(bytes_of(clause));
    }
}

struct Search<'a> {
    problem: &'a Problem,
    solver: batsat::Solver<Round<'a>>,
    literals: Vec<(Choice, Lit)>,
    /// Whether no solution is part of another, so that its own choices tell it apart.
    sizes_are_fixed: bool,
    _lease: Lease,
}

impl<'a> Search<'a> {
    fn new(problem: &'a Problem, run: &'a Run) -> Result<Self> {
        // Each round starts the limit on learnt clauses afresh, so it needs a floor.
        let options = SolverOpts { min_learnts_lim: 10_000, ..SolverOpts::default() };
        let (decisions, lease) = (Cell::new(0), run.memory().lease(0)?);
        let round = Round {
            run,
            decisions,
            last_decision: 0,
            learnt: 0,
            most_learnt: 0,
            lease,
            is_full: false,
        };
        let mut solver = batsat::Solver::new(options, round);
        let _lease = run.memory().lease(0)?;
        let literals = cnf::encode(problem, &mut solver, &_lease, run)?;
        let mut free = problem.open.clone();
        let exact = problem.cardinalities.iter().filter(|cardinality| cardinality.is_exact());
        exact.flat_map(|cardinality| cardinality.choices()).for_each(|choice| free.remove(choice));
        Ok(Self { problem, solver, literals, sizes_are_fixed: free.is_clear(), _lease })
    }
}

impl Finder for Search<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        let before = self.solver.num_propagations();
        let learnt = self.solver.cb().learnt / self.solver.num_vars().max(1) as usize;
        let price = WORK_OF_A_PROPAGATION + (learnt / LEARNT_BYTES_OF_A_WORK) as Work;
        let round = self.solver.cb_mut();
        let work_of_a_decision = (price * before / round.decisions.get().max(1)).max(500);
        round.last_decision =
            round.decisions.get().saturating_add(*allowance / work_of_a_decision + 1);
        let verdict = self.solver.solve_limited(&[]);
        *allowance = allowance.saturating_sub(price * (self.solver.num_propagations() - before));
        run.check()?;
        if verdict == lbool::FALSE {
            return Ok(Outcome::Exhausted);
        }
        if verdict != lbool::TRUE && self.solver.cb().is_full {
            return Err(run.memory().exhausted());
        }
        if verdict != lbool::TRUE {
            return Ok(Outcome::Paused);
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
        Ok(Outcome::Found(self.problem.selection(chosen)))
    }
}
