//! Settling the open amounts: turning `max`, `min` and `equal` into plain numbers.

use itertools::Itertools;

use super::find_one;
use crate::engine::repair;
use crate::problem::{Compiled, Man, Problem, Word, cliques};
use crate::run::Run;
use crate::{Amount, Engine, Result, fault};

/// A puzzle whose amounts are settled.
pub(crate) struct Settled {
    pub(crate) compiled: Compiled,
    /// Problems that share no solution, and together have those of the puzzle. There are several
    /// only for `any` with `equal`: one for each amount.
    pub(crate) cases: Vec<Problem>,
    /// A solution, if one turned up on the way.
    pub(crate) witness: Option<Word>,
    /// The number of pieces, if all solutions have the same.
    pub(crate) placed: Option<u64>,
}

pub(crate) fn settle(compiled: Compiled, run: &Run) -> Result<Settled> {
    let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
    let kinds =
        puzzle.kinds().iter().positions(|kind| kind.amount().exact().is_none()).collect_vec();
    let equal = puzzle.rules().equal() && kinds.len() > 1;
    let open = OpenKinds { compiled: &compiled, kinds, equal };
    let (cases, witness, placed) = match puzzle.open_amount() {
        Some(goal @ (Amount::Max | Amount::Min)) => {
            let best = open.optimum(goal, run)?;
            run.note(|summary| (summary.last.best, summary.last.bound) = (None, None));
            run.next_stage();
            let amount = best.as_deref().map(|best| open.amount_in(best));
            let cases = amount.map(|amount| open.between(amount, amount)).into_iter().collect();
            (cases, best, amount.map(|amount| open.pieces(amount)))
        }
        _ if equal => {
            let cases =
                (0..=open.room()).map(|amount| run.check().map(|()| open.between(amount, amount)));
            (
                cases.filter_ok(|case| !case.is_impossible()).try_collect()?,
                None,
                puzzle.stated_size(),
            )
        }
        _ => (vec![problem.clone()], None, puzzle.stated_size()),
    };
    Ok(Settled { compiled, cases, witness, placed })
}

/// The kinds whose amount is open. Their "amount" is their total, or under `equal` that of each.
struct OpenKinds<'a> {
    compiled: &'a Compiled,
    kinds: Vec<usize>,
    equal: bool,
}

impl OpenKinds<'_> {
    /// The kinds whose pieces are added up, for each sum that must come to the amount.
    fn sums(&self) -> impl Iterator<Item = impl Fn(&Man) -> bool> {
        let kinds = self.kinds.chunks(if self.equal { 1 } else { self.kinds.len() });
        kinds.map(|kinds| |man: &Man| kinds.contains(&man.kind))
    }

    fn between(&self, least: u64, most: u64) -> Problem {
        self.sums().fold(self.compiled.problem.clone(), |problem, sum| {
            problem.with_quota(sum, least..=most)
        })
    }

    fn amount_in(&self, word: &[usize]) -> u64 {
        let men = || word.iter().flat_map(|&choice| self.compiled.problem.men(choice));
        self.sums().map(|sum| men().filter(|man| sum(man)).count() as u64).max().unwrap_or(0)
    }

    /// All the pieces on the board, at an amount.
    fn pieces(&self, amount: u64) -> u64 {
        let fixed = self.compiled.puzzle.kinds().iter().filter_map(|kind| kind.amount().exact());
        fixed.fold(amount * self.sums().count() as u64, u64::saturating_add)
    }

    /// An amount that no solution passes.
    fn room(&self) -> u64 {
        let problem = &self.compiled.problem;
        let room = |counts: &dyn Fn(&Man) -> bool| {
            let counted = |choice: &usize| counts(&problem.men(*choice)[0]);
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
    fn optimum(&self, goal: Amount, run: &Run) -> Result<Option<Word>> {
        let maximise = goal == Amount::Max;
        // The amounts at which a solution better than `best` could still be.
        let (mut least, mut most) = (0, self.room());
        let mut best = None;
        // A construction often meets the bound, and then nothing needs to be searched.
        let mut head_start = (maximise && run.allows(Engine::Repair))
            .then(|| repair::packed(&self.compiled.problem))
            .filter(|word| fault::faults(&self.compiled.placement(word)).is_empty());
        run.working(run.forced().unwrap_or(Engine::Repair));
        while least <= most {
            let bound = self.pieces(if maximise { most } else { least });
            run.note(|summary| summary.last.bound = Some(bound));
            // Equal kinds have no range to ask for, so their amounts are tried one by one.
            let asked = if self.equal { least } else { most };
            let found = match head_start.take() {
                None => find_one(&self.between(least, asked), run)?,
                packed => packed,
            };
            let Some(word) = found else {
                if self.equal && !(best.is_some() && self.can_shed_pieces()) {
                    least += 1;
                    continue;
                }
                break;
            };
            let amount = self.amount_in(&word);
            run.note(|summary| summary.last.best = Some(self.compiled.placement(&word)));
            best = Some(word);
            run.next_stage();
            match (maximise, amount) {
                (true, _) => least = amount + 1,
                (false, 0) => break,
                (false, _) => most = amount - 1,
            }
        }
        Ok(best)
    }

    /// Whether a solution stays one when open pieces are taken off.
    fn can_shed_pieces(&self) -> bool {
        let rules = self.compiled.puzzle.rules();
        !rules.cover() && rules.divisions().next().is_none()
    }
}
