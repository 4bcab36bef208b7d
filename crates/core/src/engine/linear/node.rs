//! A node of the search: some columns decided, and the linear program of the rest.

use super::branching::Branch;
use super::program::{Program, State};
use super::tableau::{Halt, PERTURBATION, Tableau};
use crate::runtime::{SLICE, Work};

/// Pivots for each column after which a node is taken to go in circles, and is split unsolved.
/// A root takes about three.
const PATIENCE: usize = 30;

/// What is known of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// It is proved to have no solution.
    Refuted,
    /// The bound will rise no further, and `values` are those of the fractional optimum.
    Solved,
    Unfinished,
}

/// The state of each column, and the table that goes with it.
#[derive(Default)]
pub(super) struct Node {
    pub(super) states: Vec<State>,
    pub(super) values: Vec<f64>,
    /// The branch that led here, until its effect has been noted.
    pub(super) origin: Option<Branch>,
    pub(super) pivots: usize,
    tableau: Tableau,
    /// A bound above this is worth a check in integers.
    cutoff: f64,
}

impl Node {
    pub(super) fn root(program: &Program) -> Self {
        let (states, tableau) = (vec![State::Open; program.costs.len()], Tableau::new(program));
        Self { states, tableau, cutoff: cutoff(program), ..Self::default() }
    }

    /// Becomes the child of `parent` on a branch.
    pub(super) fn descend(&mut self, parent: &Self, branch: Branch, program: &Program) -> Work {
        self.states.clone_from(&parent.states);
        self.tableau.copy_from(&parent.tableau);
        (self.origin, self.pivots, self.cutoff) = (Some(branch), 0, cutoff(program));
        if branch.is_taken {
            program.take(branch.column, &mut self.states);
        } else {
            self.states[branch.column] = State::Closed;
        }
        2 * self.tableau.work_of_a_pass()
    }

    /// The cost of the fractional solution. It proves nothing.
    pub(super) fn bound(&self) -> f64 {
        self.tableau.objective
    }

    pub(super) fn bytes(&self) -> usize {
        self.tableau.bytes()
    }

    /// Pivots until there is a verdict, for at most about a slice and `most_pivots` in all.
    #[inline(always)]
    pub(super) fn solve(
        &mut self,
        program: &Program,
        most_pivots: usize,
        work: &mut Work,
    ) -> Verdict {
        let (end, columns) = (*work + SLICE, self.states.len());
        self.tableau.fix(&self.states);
        while *work < end && self.pivots < most_pivots {
            self.pivots += 1;
            let is_stuck = self.pivots > PATIENCE * (columns + 10);
            let infeasible = match self.tableau.step() {
                Ok(()) if !is_stuck => {
                    *work += self.tableau.work_of_a_pass();
                    if self.bound() > self.cutoff {
                        if !self.check(program, None, work) {
                            return Verdict::Refuted;
                        }
                        self.cutoff = self.bound() + 0.02;
                    }
                    continue;
                }
                Err(Halt::Optimal) if !is_stuck => {
                    *work += program.terms as Work;
                    self.tableau.values(&mut self.values);
                    if self.tableau.add_broken(program, &self.values) {
                        continue;
                    }
                    None
                }
                Err(Halt::Infeasible(row)) => Some(row),
                _ => None,
            };
            if !self.check(program, infeasible, work) {
                return Verdict::Refuted;
            }
            self.tableau.values(&mut self.values);
            return Verdict::Solved;
        }
        Verdict::Unfinished
    }

    /// Whether a solution may remain at the table's prices.
    fn check(&mut self, program: &Program, infeasible: Option<usize>, work: &mut Work) -> bool {
        let prices = self.tableau.prices(infeasible, program.limit as f64 - self.bound());
        *work += (program.terms + 30 * self.states.len()) as Work;
        let is_alive = program.bound(&prices, &mut self.states);
        if is_alive {
            self.tableau.fix(&self.states);
        }
        is_alive
    }
}

/// The limit, and what the perturbed costs can add to a bound.
fn cutoff(program: &Program) -> f64 {
    program.limit as f64 + 0.002 + PERTURBATION * program.costs.len() as f64 / 2.0
}
