//! The search for the most or the fewest pieces, and its proof.

use std::ops::Range;

use itertools::Itertools;

use super::answer::Answer;
use super::components::Ascent;
use super::open_kinds::OpenKinds;
use super::optimum_note::OptimumNote;

use super::race::{Finish, Race};
use super::scheduler::Scheduler;
use super::symmetric::{SymmetricRaces, unlike_symmetries};
use crate::engine::{Aim, declined, goal};
use crate::model::{Count, Engine, Error, Result, checker};
use crate::problem::{Components, Problem, Selection, Symmetry, cliques, greedy};
use crate::runtime::{Run, SLICE, Work};

/// A question is easy if it takes less than this for each choice: enough for local search to move
/// every piece a few times. It was not tuned.
const EASY_FOR_A_CHOICE: Work = 10_000;
/// What a sweep may cost for each choice of a square board: about a thousand states.
const SWEEP_OF_A_CHOICE: Work = 30_000;
/// And in all, at least, once the easy questions have not settled the optimum.
const SECOND_SWEEP: Work = 20 * SLICE;
/// Beside the race for a better solution, the symmetric solutions get one part in so many of the
/// work, until they are exhausted.
const SYMMETRIC_SHARE: Work = 2;
/// A race with a favourite is about three times as cheap as theirs, and more likely to end.
const SYMMETRIC_SHARE_BESIDE_A_FAVOURITE: Work = 6;
/// The bound gets one part in so many, each time that the work has doubled. A proof pays for this, but for little
/// of it: refuting the last amount takes far longer than all the others.
const BOUND_SHARE: Work = 6;

/// A solution that is proved best, unless it is proved that there is none.
pub(super) type Optimum = Answer<Option<Selection>>;

/// The optimum, and the number of such solutions, if that turned up.
pub(super) fn optimum(
    open: &OpenKinds,
    maximise: bool,
    run: &Run,
) -> Result<(Optimum, Option<Answer<Count>>)> {
    let (compiled, problem) = (open.compiled, &open.compiled.problem);
    let finder = run.forced().unwrap_or(Engine::Repair);
    run.working(finder);
    // Under no further rule, a matching is a solution and its proof in one.
    if maximise
        && run.allows(Engine::Repair)
        && !open.equal
        && open.kinds.len() == compiled.puzzle.kinds().len()
        && problem.features().is_empty()
        && !problem.is_impossible()
        && let Some(packing) = cliques::packing(problem, &problem.open.ones().collect_vec())
    {
        return Ok((Answer::by(finder, Some(problem.selection(packing.chosen))), None));
    }
    let mut search = OptimumSearch {
        open,
        maximise,
        better: open.fewest()..open.room() + 1,
        best: None,
        finder,
        proofs: Vec::new(),
        count: None,
        symmetries: None,
        stride: 1,
        note: OptimumNote::of(run),
        run,
    };
    // A construction often meets the bound, and then nothing needs to be searched.
    let built = if maximise { greedy::packed } else { greedy::covered };
    if run.allows(Engine::Repair) {
        search.consider(built(problem));
    }
    if let Some((better, best)) = search.note.as_ref().and_then(|note| note.read(problem.choices()))
    {
        best.into_iter().for_each(|best| search.consider(best));
        search.better = search.better.start.max(better.start)..search.better.end.min(better.end);
    }
    // The longer a board is for its width, the worse the other methods do beside the sweep.
    let (width, height) = (compiled.puzzle.board().width(), compiled.puzzle.board().height());
    let stretch = Work::from(width.max(height) / width.min(height));
    let sweep = SWEEP_OF_A_CHOICE * problem.choices() as Work;
    search.sweep(sweep * stretch.min(10))?;
    if open.equal {
        search.try_each_amount()?;
    }
    search.narrow()?;
    search.sweep(SECOND_SWEEP.max(sweep * stretch.pow(2).min(1000)))?;
    search.add_up_components()?;
    while !search.better.is_empty() {
        search.skip_odd_amount();
        if !search.better.is_empty() {
            search.improve_or_prove()?;
        }
    }
    search.write_note();
    // Where a solution meets the first bound, nothing was refuted, and its finder alone vouches for it.
    let proof = Answer::all(search.proofs).unwrap_or(Answer::by(search.finder, Vec::new()));
    Ok((proof.with(search.best), search.count))
}

/// The search for an optimum.
struct OptimumSearch<'a> {
    open: &'a OpenKinds<'a>,
    maximise: bool,
    /// The amounts at which a solution better than `best` could still be.
    better: Range<u64>,
    best: Option<Selection>,
    /// The engine that found the best solution.
    finder: Engine,
    /// One for each time that an engine ruled out some amounts.
    proofs: Vec<Answer<()>>,
    /// How many solutions are as good, if a sweep has told.
    count: Option<Answer<Count>>,
    /// Those under which a better solution could still be symmetric, once they have been asked for.
    symmetries: Option<Vec<Symmetry>>,
    /// By how much the bound is next tried to be moved.
    stride: u64,
    note: Option<OptimumNote<'a>>,
    run: &'a Run,
}

impl OptimumSearch<'_> {
    /// Takes a placement if it keeps the rules, and is better than the best.
    fn consider(&mut self, selection: Selection) {
        if self.better.contains(&self.open.amount_in(&selection))
            && checker::faults(&self.open.compiled.placement(&selection)).is_empty()
        {
            self.improve(selection);
        }
    }

    /// Ends the search, if an engine can sweep out the optimum in one pass within the limit.
    fn sweep(&mut self, limit: Work) -> Result<()> {
        let Self { open, maximise, run, .. } = *self;
        if self.better.is_empty() || open.equal {
            return Ok(());
        }
        self.report();
        let goal = goal::optimum(&open.compiled.problem, Aim { kinds: &open.kinds, maximise }, run);
        if let Some(mut answer) = Scheduler::new(run.allowed_engines(), &goal)?.try_within(limit)? {
            let (best, count) = answer.value.take().unzip();
            (self.best, self.count) = (best, count.map(|count| answer.with(count)));
            self.better.end = self.better.start;
            self.proofs.push(answer.with(()));
        }
        Ok(())
    }

    /// Bisects for as long as the questions are easy, to get a good solution and a good bound.
    fn narrow(&mut self) -> Result<()> {
        let budget = self.easy();
        // First towards what is easy to find; then towards the bound, which refutations move.
        for towards_high in [!self.maximise, self.maximise] {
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

    /// Ends the search, if the problem falls into components, by finding the best of each.
    fn add_up_components(&mut self) -> Result<()> {
        let Self { open, maximise, run, .. } = *self;
        if self.better.is_empty() || open.equal || run.forced().is_some() {
            return Ok(());
        }
        let problem = &open.compiled.problem;
        let sum = problem.cardinality_of_kinds(|kind| open.kinds.contains(&kind), 0..=u32::MAX);
        let Some(components) = Components::with_sum(problem.clone(), sum) else { return Ok(()) };
        if self.best.is_none() {
            self.ask(self.next_amount(), Work::MAX)?;
        }
        let Some(best) = self.best.clone() else { return Ok(()) };
        let mut ascent = Ascent::new(&components, maximise, Answer::by(self.finder, best));
        while !self.better.is_empty() {
            self.report();
            ascent.step(Work::MAX, run)?.ok_or(Error::GaveUp)?;
            self.finder = ascent.finder;
            self.consider(ascent.best.clone());
            if let Some(proof) = ascent.proof() {
                self.better.end = self.better.start;
                self.proofs.push(proof);
            }
        }
        Ok(())
    }

    /// Passes over the next amount, if it is odd and the pieces must pair off.
    fn skip_odd_amount(&mut self) {
        let amount = self.next_amount();
        let problem = self.open.between(amount, amount);
        if self.run.forced().is_none()
            && problem.attack_rules.as_ref().is_some_and(|rules| rules.need_an_even_number())
            && Engine::Bounds.reach(&goal::find(&problem, self.run)).is_ok()
        {
            self.better =
                if self.maximise { amount + 1..self.better.end } else { self.better.start..amount };
            self.proofs.push(Answer::by(Engine::Bounds, ()));
        }
    }

    /// What an easy question may cost.
    fn easy(&self) -> Work {
        SLICE / 10 + EASY_FOR_A_CHOICE * self.open.compiled.problem.open.count_ones(..) as Work
    }

    /// The solutions that are at least as good as `amount`, or enough of them to tell if there is one.
    fn as_good_as(&self, amount: u64) -> Problem {
        match self.maximise {
            _ if self.open.equal => self.open.between(amount, amount),
            true => self.open.between(amount, self.better.end - 1),
            false => self.open.between(self.better.start, amount),
        }
    }

    /// Looks for a solution at least as good as `amount`. `None` if the budget is spent first.
    fn ask(&mut self, amount: u64, budget: Work) -> Result<Option<()>> {
        self.report();
        // A forced engine may refuse an amount that is far from the optimum, and take the others.
        let finish = declined(Race::new(&self.as_good_as(amount), 1, self.run).run_until(budget))?;
        Ok(finish.flatten().map(|finish| self.learn(amount, finish)))
    }

    /// Takes in the answer for an amount.
    fn learn(&mut self, amount: u64, mut finish: Finish) {
        self.run.working(finish.engine());
        match finish.value.pop() {
            Some(selection) => {
                self.finder = finish.engine();
                return self.improve(selection);
            }
            None if self.maximise => self.better.end = amount,
            None => self.better.start = amount + 1,
        }
        self.proofs.push(finish.with(()));
    }

    /// The amount that would be a little better than the best.
    fn next_amount(&self) -> u64 {
        if self.maximise { self.better.start } else { self.better.end - 1 }
    }

    /// Finds a better solution, or proves that there is none. If that takes long, it also tries the
    /// symmetric solutions and moves the bound, so that a run that is cut short has more to show.
    fn improve_or_prove(&mut self) -> Result<()> {
        let (amount, run, compiled) = (self.next_amount(), self.run, self.open.compiled);
        let problem = self.as_good_as(amount);
        let mut race = Race::new(&problem, 1, run);
        self.report();
        if let Some(finish) = race.run_until(self.easy())? {
            self.learn(amount, finish);
            return Ok(());
        }
        // Equal amounts cannot be asked for as a range, and few of them suit a symmetry.
        let wanted = run.forced().is_none() && !self.open.equal;
        let symmetries = self.symmetries.get_or_insert_with(|| unlike_symmetries(&problem));
        let smaller =
            SymmetricRaces::problems(&problem, if wanted { symmetries } else { &[] }, run)?;
        let mut symmetric = SymmetricRaces::new(&smaller, run);
        let mut bound_is_due = 4 * race.spent;
        while !self.better.is_empty() && amount == self.next_amount() {
            let share = match race.has_favourite() {
                true => SYMMETRIC_SHARE_BESIDE_A_FAVOURITE,
                false => SYMMETRIC_SHARE,
            };
            let finish = match symmetric.run_until(race.spent / share, compiled)? {
                None if race.is_abandoned() => return Err(Error::GaveUp),
                None => race.run_until(race.spent + 1)?,
                found => found,
            };
            if let Some(finish) = finish {
                self.learn(amount, finish);
            } else if race.spent >= bound_is_due {
                bound_is_due = 2 * race.spent;
                self.move_bound(race.spent / BOUND_SHARE)?;
            }
        }
        self.symmetries = Some(symmetric.hopeful());
        Ok(())
    }

    /// Refutes amounts from the far end, in strides that grow while it succeeds.
    fn move_bound(&mut self, mut budget: Work) -> Result<()> {
        while budget > 0 && self.better.start + 1 < self.better.end {
            let Range { start, end } = self.better;
            let stride = self.stride.min((end - start) / 2);
            let amount = if self.maximise { end - stride } else { start + stride - 1 };
            let problem = self.as_good_as(amount);
            let mut race = Race::new(&problem, 1, self.run).of_proofs();
            let Some(Some(finish)) = declined(race.run_until(budget))? else {
                self.stride = stride.div_ceil(2);
                break;
            };
            (self.stride, budget) = (2 * stride, budget.saturating_sub(race.spent));
            self.learn(amount, finish);
            self.report();
        }
        Ok(())
    }

    /// Under `equal`, a refuted amount says nothing of the others, so each gets a turn, from the best,
    /// and the turns grow. That changes once there is a solution, if pieces can be taken off.
    fn try_each_amount(&mut self) -> Result<()> {
        let is_monotone = self.open.survives_removal();
        let mut undecided = self.better.clone().collect_vec();
        if self.maximise && !is_monotone {
            undecided.reverse();
        }
        let mut budget = if is_monotone { Work::MAX } else { self.easy() };
        while !undecided.is_empty() {
            for amount in std::mem::take(&mut undecided) {
                if self.best.is_some() && is_monotone {
                    return Ok(());
                }
                if !self.better.contains(&amount) {
                    continue;
                }
                self.report();
                let problem = self.open.between(amount, amount);
                let mut race = Race::new(&problem, 1, self.run);
                match race.run_until(budget)? {
                    None if race.is_abandoned() => return Err(Error::GaveUp),
                    None => undecided.push(amount),
                    Some(finish)
                        if finish.value.is_empty() && (is_monotone || !undecided.is_empty()) =>
                    {
                        self.proofs.push(finish.with(()));
                    }
                    Some(finish) => self.learn(amount, finish),
                }
            }
            budget = budget.saturating_mul(4);
        }
        self.better.end = self.better.start;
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

    fn write_note(&self) {
        self.note.iter().for_each(|note| note.write(&self.better, self.best.as_ref()));
    }

    fn report(&self) {
        self.write_note();
        let bound = if self.maximise { self.better.end - 1 } else { self.better.start };
        self.run.note(|summary| summary.last.bound = Some(self.open.optimised_pieces(bound)));
    }
}
