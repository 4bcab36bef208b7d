//! The kinds whose amount a puzzle leaves open, and the problems in which it is a number.

use std::ops::Range;

use super::target::Target;
use crate::problem::{Cardinality, Compiled, Feature, Problem, Selection, clauses, cliques};

/// The kinds whose amount is open. Their "amount" is their total, or under `equal` that of each.
pub(super) struct OpenKinds<'a> {
    pub(super) compiled: &'a Compiled,
    pub(super) kinds: Vec<usize>,
    pub(super) equal: bool,
}

impl OpenKinds<'_> {
    /// The kinds whose pieces are added up, for each sum that must come to the amount.
    fn sums(&self) -> impl Iterator<Item = impl Fn(usize) -> bool> {
        let kinds = self.kinds.chunks(if self.equal { 1 } else { self.kinds.len() });
        kinds.map(|kinds| |kind| kinds.contains(&kind))
    }

    pub(super) fn between(&self, least: u64, most: u64) -> Problem {
        self.sums().fold(self.compiled.problem.clone(), |problem, sum| {
            problem.with_cardinality(sum, least..=most)
        })
    }

    /// Problems that have a solution if any solution is better than `amount`, or, without that, if
    /// there is any. No bound goes into them.
    pub(super) fn better_than(
        &self,
        amount: Option<u64>,
        maximise: bool,
    ) -> impl Iterator<Item = Problem> {
        let past_all = self.compiled.puzzle.board().area() + 1;
        let mut amounts = match amount {
            None => 0..past_all,
            Some(amount) if maximise => amount + 1..past_all,
            Some(amount) => 0..amount,
        };
        if maximise && amount.is_some() && self.survives_removal() {
            amounts.end = amounts.end.min(amounts.start + 1);
        }
        // Equal amounts cannot be asked for as a range.
        let (end, step) = (amounts.end, if self.equal { 1 } else { past_all });
        amounts
            .step_by(step as usize)
            .map(move |least| self.between(least, end.min(least + step) - 1))
    }

    /// All the pieces on the board at an amount, but for kinds with a range of their own.
    pub(super) fn pieces(&self, amount: u64) -> u64 {
        let fixed = self.compiled.puzzle.kinds().iter().filter_map(|kind| kind.amount().exact());
        fixed.fold(amount * self.sums().count() as u64, u64::saturating_add)
    }

    /// An amount below which the clauses cannot be met.
    pub(super) fn fewest(&self) -> u64 {
        let problem = &self.compiled.problem;
        let others = self.compiled.puzzle.kinds().iter().enumerate();
        let others = others.filter(|(number, _)| !self.kinds.contains(number));
        let pieces = (problem.size(&problem.taken) + clauses::fewest(problem)) as u64;
        let left = others
            .map(|(_, kind)| *kind.amount().numbers().end())
            .fold(pieces, u64::saturating_sub);
        left.div_ceil(self.sums().count() as u64)
    }

    /// An amount that no solution passes.
    pub(super) fn room(&self) -> u64 {
        let problem = &self.compiled.problem;
        let room = |counts: &dyn Fn(usize) -> bool| {
            let cardinality = problem.cardinality_of_kinds(counts, 0..=0);
            let cliques = cliques::cover(problem, cardinality.choices());
            let taken = problem.taken.iter().map(|&choice| problem.weight(choice, counts));
            u64::from(cliques::capacity(&cardinality, &cliques) + taken.sum::<u32>())
        };
        let each = self.sums().map(|sum| room(&sum)).min().unwrap_or(0);
        if self.compiled.puzzle.kinds().len() == 1 {
            return each;
        }
        each.min(room(&|_| true).saturating_sub(self.pieces(0)) / self.sums().count() as u64)
    }

    /// Under no further rule, a matching is a best solution and its proof in one.
    pub(super) fn matched(&self) -> Option<Selection> {
        let problem = self.problem();
        let is_all = !self.equal && self.kinds.len() == self.compiled.puzzle.kinds().len();
        let is_plain =
            self.maximises() && is_all && problem.features().is_empty() && !problem.is_impossible();
        let packing =
            is_plain.then(|| cliques::packing(problem, &Vec::from_iter(problem.open.ones())))??;
        Some(problem.selection(packing.chosen))
    }
}

impl Target for OpenKinds<'_> {
    fn compiled(&self) -> &Compiled {
        self.compiled
    }

    fn problem(&self) -> &Problem {
        &self.compiled.problem
    }

    fn maximises(&self) -> bool {
        self.compiled.puzzle.maximizes()
    }

    fn amounts(&self) -> Range<u64> {
        self.fewest()..self.room() + 1
    }

    fn amount_in(&self, selection: &[usize]) -> u64 {
        let pieces = || selection.iter().flat_map(|&choice| self.compiled.problem.pieces(choice));
        self.sums()
            .map(|sum| pieces().filter(|piece| sum(piece.kind)).count() as u64)
            .max()
            .unwrap_or(0)
    }

    fn as_good_as(&self, amount: u64, undecided: &Range<u64>) -> Problem {
        match self.maximises() {
            _ if self.equal => self.between(amount, amount),
            true => self.between(amount, undecided.end - 1),
            false => self.between(undecided.start, amount),
        }
    }

    /// The pieces of the kinds with `max` or `min`.
    fn value(&self, amount: u64) -> Option<i64> {
        let kinds = self.compiled.puzzle.kinds().iter().filter(|kind| kind.amount().is_optimum());
        Some(amount as i64 * if self.equal { kinds.count() as i64 } else { 1 })
    }

    fn sum(&self) -> Option<(Cardinality, bool)> {
        let sum =
            || self.problem().cardinality_of_kinds(|kind| self.kinds.contains(&kind), 0..=u32::MAX);
        (!self.equal).then(|| (sum(), self.maximises()))
    }

    fn is_asked_singly(&self) -> bool {
        self.equal
    }

    fn survives_removal(&self) -> bool {
        self.compiled.puzzle.rules().only_forbid()
            && !self.problem().features().contains(Feature::Blocking)
    }
}
