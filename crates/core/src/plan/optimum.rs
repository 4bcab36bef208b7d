//! The search for the most or the fewest pieces, and its proof.

use std::ops::Range;

use itertools::Itertools;

use super::find::{find_one, race};
use crate::engine::repair;
use crate::model::{Engine, Error, Result, checker};
use crate::problem::{Compiled, Feature, Problem, Selection, cliques};
use crate::runtime::{Run, SLICE, Work};

/// A question is easy if it takes less than this for each choice: enough for local search to move
/// every piece a few times. It was not tuned.
const EASY_FOR_A_CHOICE: Work = 10_000;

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

    /// A solution that is proved best, or `None` if it is proved that there is none.
    pub(super) fn optimum(&self, maximise: bool, run: &Run) -> Result<Option<Selection>> {
        let problem = &self.compiled.problem;
        let fewest = self.compiled.fewest_to_cover(run)?;
        let mut search = OptimumSearch {
            open: self,
            maximise,
            better: fewest..self.room() + 1,
            best: None,
            run,
        };
        run.working(run.forced().unwrap_or(Engine::Repair));
        // A construction often meets the bound, and then nothing needs to be searched.
        if maximise && run.allows(Engine::Repair) {
            let packed = repair::packed(problem);
            if checker::faults(&self.compiled.placement(&packed)).is_empty() {
                search.improve(packed);
            }
        }
        if self.equal {
            search.try_each_amount()?;
        } else {
            search.narrow()?;
            while !search.better.is_empty() {
                let easiest = if maximise { search.better.start } else { search.better.end - 1 };
                search.ask(easiest, Work::MAX)?.ok_or(Error::GaveUp)?;
            }
        }
        Ok(search.best)
    }

    /// Whether a solution stays one when open pieces are taken off.
    fn survives_removal(&self) -> bool {
        self.compiled.puzzle.rules().only_forbid()
            && !self.compiled.problem.features().contains(Feature::Blocking)
    }
}

/// The search for an optimum.
struct OptimumSearch<'a> {
    open: &'a OpenKinds<'a>,
    maximise: bool,
    /// The amounts at which a solution better than `best` could still be.
    better: Range<u64>,
    best: Option<Selection>,
    run: &'a Run,
}

impl OptimumSearch<'_> {
    /// Bisects for as long as the questions are easy, to get a good solution and a good bound.
    fn narrow(&mut self) -> Result<()> {
        let choices = self.open.compiled.problem.open.count_ones(..) as Work;
        let budget = SLICE / 10 + EASY_FOR_A_CHOICE * choices;
        // First towards the bound, which refutations move; then towards what is easy to find.
        for towards_high in [self.maximise, !self.maximise] {
            let mut undecided = self.better.clone();
            while undecided.start + 1 < undecided.end {
                let middle = undecided.start.midpoint(undecided.end - 1);
                match self.ask(middle, budget)? {
                    Some(()) => {
                        undecided = undecided.start.max(self.better.start)
                            ..undecided.end.min(self.better.end)
                    }
                    None if towards_high => undecided.start = middle + 1,
                    None => undecided.end = middle,
                }
            }
        }
        Ok(())
    }

    /// Looks for a solution at least as good as `amount`. `None` if the budget is spent first.
    fn ask(&mut self, amount: u64, budget: Work) -> Result<Option<()>> {
        let Range { start, end } = self.better;
        let (least, most) = if self.maximise { (amount, end - 1) } else { (start, amount) };
        self.report();
        let Some((engine, mut selections)) =
            race(&self.open.between(least, most), 1, budget, self.run)?
        else {
            return Ok(None);
        };
        self.run.working(engine);
        match selections.pop() {
            Some(selection) => self.improve(selection),
            None if self.maximise => self.better.end = amount,
            None => self.better.start = amount + 1,
        }
        Ok(Some(()))
    }

    /// Equal kinds have no range of amounts to ask for.
    fn try_each_amount(&mut self) -> Result<()> {
        while let Some(amount) = self.better.clone().next() {
            self.report();
            match find_one(&self.open.between(amount, amount), self.run)? {
                Some(selection) => self.improve(selection),
                None if self.best.is_some() && self.open.survives_removal() => break,
                None => self.better.start += 1,
            }
            self.run.next_stage();
        }
        Ok(())
    }

    fn improve(&mut self, selection: Selection) {
        let amount = self.open.amount_in(&selection);
        if self.maximise {
            self.better.start = amount + 1;
        } else {
            self.better.end = amount;
        }
        let placement = self.open.compiled.placement(&selection);
        self.run.note(|summary| summary.last.best = Some(placement));
        self.best = Some(selection);
    }

    fn report(&self) {
        let bound = if self.maximise { self.better.end - 1 } else { self.better.start };
        self.run.note(|summary| summary.last.bound = Some(self.open.pieces(bound)));
    }
}
