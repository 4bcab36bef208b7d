//! Settling the open amounts: turning `max`, `min` and `equal` into plain numbers.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::find::{find_one, race};
use crate::engine::repair;
use crate::memory::Lease;
use crate::problem::{Compiled, Problem, Word, cliques};
use crate::run::{Run, SLICE, Work};
use crate::{Amount, Engine, Error, Result, fault};

/// A puzzle whose amounts are settled.
pub(crate) struct Settled {
    pub(crate) compiled: Arc<Compiled>,
    /// Problems that share no solution, and together have those of the puzzle. There are several
    /// only for `any` with `equal`: one for each amount.
    pub(crate) cases: Vec<Problem>,
    /// A solution, if one turned up on the way.
    pub(crate) witness: Option<Word>,
    /// The number of pieces, if all solutions have the same.
    pub(crate) placed: Option<u64>,
    _lease: Lease,
}

pub(crate) fn settle(compiled: Arc<Compiled>, run: &Run) -> Result<Settled> {
    let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
    let kinds =
        puzzle.kinds().iter().positions(|kind| kind.amount().exact().is_none()).collect_vec();
    let equal = puzzle.rules().equal() && kinds.len() > 1;
    let open = OpenKinds { compiled: &compiled, kinds, equal };
    let _lease = run.memory().lease(0)?;
    let (cases, witness, placed) = match puzzle.open_amount() {
        Some(goal @ (Amount::Max | Amount::Min)) => {
            let best = open.optimum(goal == Amount::Max, run)?;
            run.note(|summary| (summary.last.best, summary.last.bound) = (None, None));
            run.next_stage();
            let amount = best.as_deref().map(|best| open.amount_in(best));
            let cases = amount.map(|amount| open.between(amount, amount)).into_iter().collect();
            (cases, best, amount.map(|amount| open.pieces(amount)))
        }
        _ if equal => {
            let cases = (0..=open.room()).map(|amount| {
                let case = open.between(amount, amount);
                _lease.grow(case.bytes()).and(run.check()).map(|()| case)
            });
            (
                cases.filter_ok(|case| !case.is_impossible()).try_collect()?,
                None,
                puzzle.stated_size(),
            )
        }
        _ => (vec![problem.clone()], None, puzzle.stated_size()),
    };
    Ok(Settled { compiled, cases, witness, placed, _lease })
}

/// The kinds whose amount is open. Their "amount" is their total, or under `equal` that of each.
struct OpenKinds<'a> {
    compiled: &'a Compiled,
    kinds: Vec<usize>,
    equal: bool,
}

impl OpenKinds<'_> {
    /// The kinds whose pieces are added up, for each sum that must come to the amount.
    fn sums(&self) -> impl Iterator<Item = impl Fn(usize) -> bool> {
        let kinds = self.kinds.chunks(if self.equal { 1 } else { self.kinds.len() });
        kinds.map(|kinds| |kind| kinds.contains(&kind))
    }

    fn between(&self, least: u64, most: u64) -> Problem {
        self.sums().fold(self.compiled.problem.clone(), |problem, sum| {
            problem.with_quota(sum, least..=most)
        })
    }

    fn amount_in(&self, word: &[usize]) -> u64 {
        let men = || word.iter().flat_map(|&choice| self.compiled.problem.men(choice));
        self.sums().map(|sum| men().filter(|man| sum(man.kind)).count() as u64).max().unwrap_or(0)
    }

    /// All the pieces on the board, at an amount.
    fn pieces(&self, amount: u64) -> u64 {
        let fixed = self.compiled.puzzle.kinds().iter().filter_map(|kind| kind.amount().exact());
        fixed.fold(amount * self.sums().count() as u64, u64::saturating_add)
    }

    /// An amount that no solution passes.
    fn room(&self) -> u64 {
        let problem = &self.compiled.problem;
        let room = |counts: &dyn Fn(usize) -> bool| {
            let counted = |choice: &usize| counts(problem.men(*choice)[0].kind);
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
    fn optimum(&self, maximise: bool, run: &Run) -> Result<Option<Word>> {
        let problem = &self.compiled.problem;
        let fewest = self.compiled.fewest_to_cover(run)?;
        let mut quest =
            Quest { open: self, maximise, better: fewest..self.room() + 1, best: None, run };
        run.working(run.forced().unwrap_or(Engine::Repair));
        // A construction often meets the bound, and then nothing needs to be searched.
        if maximise && run.allows(Engine::Repair) {
            let packed = repair::packed(problem);
            if fault::faults(&self.compiled.placement(&packed)).is_empty() {
                quest.improve(packed);
            }
        }
        if self.equal {
            quest.try_each_amount()?;
        } else {
            quest.narrow()?;
            while !quest.better.is_empty() {
                let easiest = if maximise { quest.better.start } else { quest.better.end - 1 };
                quest.ask(easiest, Work::MAX)?.ok_or(Error::GaveUp)?;
            }
        }
        Ok(quest.best)
    }

    /// Whether a solution stays one when open pieces are taken off.
    fn can_shed_pieces(&self) -> bool {
        let rules = self.compiled.puzzle.rules();
        !rules.cover() && rules.divisions().next().is_none()
    }
}

/// The search for an optimum.
struct Quest<'a> {
    open: &'a OpenKinds<'a>,
    maximise: bool,
    /// The amounts at which a solution better than `best` could still be.
    better: Range<u64>,
    best: Option<Word>,
    run: &'a Run,
}

impl Quest<'_> {
    /// Bisects for as long as the questions are easy, to get a good solution and a good bound.
    fn narrow(&mut self) -> Result<()> {
        let choices = self.open.compiled.problem.open.count_ones(..) as Work;
        let budget = SLICE / 10 + 10_000 * choices;
        // First towards the bound, which refutations move; then towards what is easy to find.
        for towards_high in [self.maximise, !self.maximise] {
            let mut doubt = self.better.clone();
            while doubt.start + 1 < doubt.end {
                let middle = doubt.start.midpoint(doubt.end - 1);
                match self.ask(middle, budget)? {
                    Some(()) => {
                        doubt = doubt.start.max(self.better.start)..doubt.end.min(self.better.end)
                    }
                    None if towards_high => doubt.start = middle + 1,
                    None => doubt.end = middle,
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
        let Some((engine, mut words)) = race(&self.open.between(least, most), 1, budget, self.run)?
        else {
            return Ok(None);
        };
        self.run.working(engine);
        match words.pop() {
            Some(word) => self.improve(word),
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
                Some(word) => self.improve(word),
                None if self.best.is_some() && self.open.can_shed_pieces() => break,
                None => self.better.start += 1,
            }
            self.run.next_stage();
        }
        Ok(())
    }

    fn improve(&mut self, word: Word) {
        let amount = self.open.amount_in(&word);
        if self.maximise {
            self.better.start = amount + 1;
        } else {
            self.better.end = amount;
        }
        let placement = self.open.compiled.placement(&word);
        self.run.note(|summary| summary.last.best = Some(placement));
        self.best = Some(word);
    }

    fn report(&self) {
        let bound = if self.maximise { self.better.end - 1 } else { self.better.start };
        self.run.note(|summary| summary.last.bound = Some(self.open.pieces(bound)));
    }
}
