//! The kinds whose amount a puzzle leaves open, and the problems in which it is a number.

use itertools::Itertools;

use crate::problem::{Compiled, Feature, Problem, cliques, needs};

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
            problem.with_quota(sum, least..=most)
        })
    }

    pub(super) fn amount_in(&self, selection: &[usize]) -> u64 {
        let pieces = || selection.iter().flat_map(|&choice| self.compiled.problem.pieces(choice));
        self.sums()
            .map(|sum| pieces().filter(|piece| sum(piece.kind)).count() as u64)
            .max()
            .unwrap_or(0)
    }

    /// All the pieces on the board, at an amount.
    pub(super) fn pieces(&self, amount: u64) -> u64 {
        let fixed = self.compiled.puzzle.kinds().iter().filter_map(|kind| kind.amount().exact());
        fixed.fold(amount * self.sums().count() as u64, u64::saturating_add)
    }

    /// An amount below which the needs cannot be met.
    pub(super) fn fewest(&self) -> u64 {
        let problem = &self.compiled.problem;
        let pieces = (problem.taken.len() + needs::fewest(problem)) as u64;
        pieces.saturating_sub(self.pieces(0)).div_ceil(self.sums().count() as u64)
    }

    /// An amount that no solution passes.
    pub(super) fn room(&self) -> u64 {
        let problem = &self.compiled.problem;
        let room = |counts: &dyn Fn(usize) -> bool| {
            let counted = |choice: &usize| counts(problem.pieces(*choice)[0].kind);
            let cliques =
                cliques::cover(problem, &problem.open.ones().filter(counted).collect_vec());
            (cliques.len() + problem.taken.iter().copied().filter(counted).count()) as u64
        };
        let each = self.sums().map(|sum| room(&sum)).min().unwrap_or(0);
        if self.compiled.puzzle.kinds().len() == 1 {
            return each;
        }
        each.min(room(&|_| true).saturating_sub(self.pieces(0)) / self.sums().count() as u64)
    }

    /// Whether a solution stays one when open pieces are taken off.
    pub(super) fn survives_removal(&self) -> bool {
        self.compiled.puzzle.rules().only_forbid()
            && !self.compiled.problem.features().contains(Feature::Blocking)
    }
}
