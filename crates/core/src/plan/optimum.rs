//! The search for the best amount of a [`Target`], and its proof.

use std::ops::Range;

use itertools::Itertools;

use super::answer::Answer;
use super::components::Ascent;
use super::find::find;
use super::optimum_note::OptimumNote;
use super::race::{Finish, Race};
use super::scheduler::Scheduler;
use super::symmetric::{SymmetricRaces, unlike_symmetries};
use super::target::Target;
use crate::engine::{Aim, Outcome, declined, goal};
use crate::model::{Count, Engine, Error, Result, checker};
use crate::problem::{Cardinality, Components, Problem, Selection, Symmetry, greedy};
use crate::runtime::{Run, SLICE, Work};

/// A question is easy if it takes less than this for each choice: enough for local search to move
/// every piece a few times. It was not tuned.
const EASY_FOR_A_CHOICE: Work = 10_000;
/// What a sweep may cost for each choice of a square board: about a thousand states.
const SWEEP_OF_A_CHOICE: Work = 30_000;
/// And in all, at least, once the easy questions have not settled the optimum.
const SECOND_SWEEP: Work = 20 * SLICE;
/// No other engine has a good bound on pieces that must hang together, so the sweep gets a minute.
const CONNECTED_SWEEP: Work = 60_000 * SLICE;
/// Beside the race for a better solution, the symmetric solutions get one part in so many of the
/// work, until they are exhausted.
const SYMMETRIC_SHARE: Work = 2;
/// A race with a favourite is about three times as cheap as theirs, and more likely to end.
const SYMMETRIC_SHARE_BESIDE_A_FAVOURITE: Work = 6;
/// The bound gets one part in so many, each time that the work has doubled. A proof pays for this, but for little
/// of it: refuting the last amount takes far longer than all the others.
const BOUND_SHARE: Work = 6;
/// The weight of a whole orbit of pieces.
const HEAVIEST: u32 = 8;

/// A solution that is proved best, unless it is proved that there is none.
pub(super) type Optimum = Answer<Option<Selection>>;

/// The optimum, and the number of such solutions, if that turned up.
pub(super) fn optimum(open: &dyn Target, run: &Run) -> Result<(Optimum, Option<Answer<Count>>)> {
    let (compiled, problem, maximise) = (open.compiled(), open.problem(), open.maximises());
    let finder = run.forced().unwrap_or(Engine::Repair);
    run.working(finder);
    let mut search = OptimumSearch {
        open,
        maximise,
        better: open.amounts(),
        best: None,
        finder,
        proofs: Vec::new(),
        count: None,
        symmetries: None,
        stride: 1,
        note: OptimumNote::of(run).filter(|_| open.value(0).is_some()),
        run,
    };
    // A construction often meets the bound, and then nothing needs to be searched.
    let built = if maximise && (problem.clauses.is_empty() || compiled.merit.is_none()) {
        greedy::packed
    } else {
        greedy::covered
    };
    if run.allows(Engine::Repair) {
        search.consider(built(problem));
    }
    if let Some((better, best)) = search.note.as_ref().and_then(|note| note.read(problem.choices()))
    {
        best.into_iter().for_each(|best| search.consider(best));
        search.better = search.better.start.max(better.start)..search.better.end.min(better.end);
    }
    // The longer a board is for its width, the worse the other methods do beside the sweep.
    let extent = compiled.puzzle.board().extent();
    let stretch = Work::from(extent.sides().iter().max().map_or(1, |longest| longest / extent.n()));
    let sweep = SWEEP_OF_A_CHOICE * problem.choices() as Work;
    search.sweep(sweep * stretch.min(10))?;
    if open.is_asked_singly() {
        if open.survives_removal() {
            search.find_a_first_amount()?
        } else {
            search.try_each_amount()?
        }
    }
    search.narrow()?;
    let least = if problem.connection.is_some() { CONNECTED_SWEEP } else { SECOND_SWEEP };
    search.sweep(least.max(sweep * stretch.pow(2).min(1000)))?;
    search.add_up_components()?;
    while !search.better.is_empty() {
        if !search.skips_an_odd_amount()? {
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
    open: &'a dyn Target,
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
        let problem = self.open.problem();
        // The checker does not know which case of the puzzle this is.
        let is_in_case = |amount: &Cardinality| {
            (amount.least..=amount.most)
                .contains(&selection.iter().map(|&choice| amount.weight(choice)).sum())
        };
        if self.better.contains(&self.open.amount_in(&selection))
            && problem.cardinalities.iter().all(is_in_case)
            && checker::faults(&self.open.compiled().placement(&selection)).is_empty()
        {
            self.improve(selection);
        }
    }

    /// Ends the search, if an engine can sweep out the optimum in one pass within the limit.
    fn sweep(&mut self, limit: Work) -> Result<()> {
        let Self { open, run, .. } = *self;
        let Some((sum, maximise)) = &open.sum().filter(|_| !self.better.is_empty()) else {
            return Ok(());
        };
        self.report();
        let goal = goal::optimum(open.problem(), Aim { sum, maximise: *maximise }, run);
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
        let Self { open, run, .. } = *self;
        let sum = open.sum().filter(|_| !self.better.is_empty() && run.forced().is_none());
        // Engines count a weight in unary.
        let sum = sum.filter(|(sum, _)| sum.members.iter().all(|&(_, weight)| weight <= HEAVIEST));
        let Some((sum, maximise)) = sum else { return Ok(()) };
        let Some(components) = Components::with_sum(open.problem().clone(), sum) else {
            return Ok(());
        };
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

    /// Where the pieces must pair off, passes over the next amount if the bounds refute it by itself.
    fn skips_an_odd_amount(&mut self) -> Result<bool> {
        let (amount, run) = (self.next_amount(), self.run);
        let rules = self.open.problem().attack_rules.as_ref().filter(|_| run.forced().is_none());
        if !rules.is_some_and(|rules| rules.need_an_even_number()) {
            return Ok(false);
        }
        let problem = self.open.as_good_as(amount, &(amount..amount + 1));
        let Some(mut bounds) = declined(Engine::Bounds.reach(&goal::find(&problem, run)))? else {
            return Ok(false);
        };
        let is_refuted = matches!(bounds.resume(&mut 0, run)?, Outcome::Exhausted);
        if is_refuted {
            self.better =
                if self.maximise { amount + 1..self.better.end } else { self.better.start..amount };
            self.proofs.push(Answer::by(Engine::Bounds, ()));
        }
        Ok(is_refuted)
    }

    /// What an easy question may cost.
    fn easy(&self) -> Work {
        SLICE / 10 + EASY_FOR_A_CHOICE * self.open.problem().open.count_ones(..) as Work
    }

    fn as_good_as(&self, amount: u64) -> Problem {
        self.open.as_good_as(amount, &self.better)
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
        let (amount, run, compiled) = (self.next_amount(), self.run, self.open.compiled());
        let problem = self.as_good_as(amount);
        let mut race = Race::new(&problem, 1, run);
        self.report();
        if let Some(finish) = race.run_until(self.easy())? {
            self.learn(amount, finish);
            return Ok(());
        }
        // Equal amounts cannot be asked for as a range, and few of them suit a symmetry.
        let wanted = run.forced().is_none() && !self.open.is_asked_singly();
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

    /// Under `equal`, a refuted amount says nothing of the others until there is a solution, from which
    /// pieces can be taken off. So the amounts are tried from the lowest.
    fn find_a_first_amount(&mut self) -> Result<()> {
        while self.best.is_none() && !self.better.is_empty() {
            self.report();
            let mut finish = find(&self.as_good_as(self.better.start), 1, self.run)?;
            self.proofs.push(finish.with(()));
            match finish.value.pop() {
                Some(selection) => self.improve(selection),
                None => self.better.start += 1,
            }
            self.run.next_stage();
        }
        Ok(())
    }

    /// Under `equal` and rules that taking a piece off can break, each amount is a question of its own.
    /// They take turns, from the best, and the turns grow.
    fn try_each_amount(&mut self) -> Result<()> {
        let (mut undecided, mut budget) = (self.better.clone().collect_vec(), self.easy());
        if self.maximise {
            undecided.reverse();
        }
        while !undecided.is_empty() {
            for amount in std::mem::take(&mut undecided) {
                if !self.better.contains(&amount) {
                    break;
                }
                self.report();
                let problem = self.as_good_as(amount);
                let mut race = Race::new(&problem, 1, self.run);
                match race.run_until(budget)? {
                    None if race.is_abandoned() => return Err(Error::GaveUp),
                    None => undecided.push(amount),
                    // The bound may move only if no better amount is still in doubt.
                    Some(none) if none.value.is_empty() && !undecided.is_empty() => {
                        self.proofs.push(none.with(()))
                    }
                    Some(finish) => self.learn(amount, finish),
                }
            }
            budget = budget.saturating_mul(4);
        }
        self.better.end = self.better.start;
        Ok(())
    }

    fn improve(&mut self, mut selection: Selection) {
        // Markers of squares are no part of a solution.
        selection.retain(|&choice| choice < self.open.problem().choices());
        let amount = self.open.amount_in(&selection);
        if self.maximise {
            self.better.start = amount + 1;
        } else {
            self.better.end = amount;
        }
        let placement = self.open.compiled().placement(&selection);
        self.run.note(|summary| summary.last.best = Some(placement));
        self.best = Some(selection);
    }

    fn write_note(&self) {
        self.note.iter().for_each(|note| note.write(&self.better, self.best.as_ref()));
    }

    fn report(&self) {
        self.write_note();
        let bound = if self.maximise { self.better.end - 1 } else { self.better.start };
        self.run.note(|summary| summary.last.bound = self.open.value(bound));
    }
}
