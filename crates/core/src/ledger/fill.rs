//! Doing the jobs that a ledger still lacks.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::{Finish, Ledger, Question, Shard, Split, Term, WHOLE, identity};
use crate::engine::Plan;
use crate::model::{Count, Engine, Error, Result};
use crate::plan::census::Subcount;
use crate::plan::{self, Answer, Census, Settled, verify};
use crate::problem::{Problem, SymmetryGroup};
use crate::runtime::jobs::{self, Jobs, Shuffle};
use crate::runtime::{Fingerprint, Notes, Recipe, Run, Stopwatch, Texts, lock};

/// A crash loses little, and a save, which takes milliseconds, costs nothing to speak of.
const SAVE_EVERY: Duration = Duration::from_secs(1);

type Save<'a> = dyn FnMut(&Ledger) -> ControlFlow<()> + Send + 'a;

impl Ledger {
    pub(crate) fn open(
        group: &SymmetryGroup,
        census: Census,
        shard: Shard,
        run: &Run,
    ) -> Result<Self> {
        let distinct = group.is_asked;
        if census == Census::BySquare && distinct {
            let reason = "distinct solutions are counted by square by listing them, which cannot be cut into jobs";
            return Err(Error::BadLedger { reason: reason.into() });
        }
        let board = group.compiled.puzzle.board();
        let question = Question {
            puzzle: identity::of_puzzle(group, run)?,
            extent: board.extent(),
            census,
            distinct,
            squares: board.squares().filter(|_| census == Census::BySquare).collect(),
        };
        let sums = vec![Count::default(); census.slots(board)];
        Ok(Self { question, shard, terms: Vec::new(), sums, notes: Texts::new(), finish: None })
    }

    /// Does the jobs that are left. `settle` is part of the work, and so may leave notes too.
    pub(crate) fn fill(
        &mut self,
        group: impl FnOnce(&Run) -> Result<Arc<SymmetryGroup>>,
        settle: impl FnOnce(&Run) -> Result<Arc<Settled>>,
        run: Run,
        save: &mut Save,
    ) -> Result<()> {
        let (notes, changes) = Notes::new(self.notes.clone());
        let is_shard = self.shard.parts > 1 || run.verifies();
        let (census, run) = (self.question.census, &run.for_ledger(notes, is_shard));
        let group = group(run)?;
        let blank = Self::open(&group, census, self.shard, run)?;
        self.require_same_work(&blank)?;
        if self.sums.len() != blank.sums.len() {
            return Err(cut_otherwise());
        }
        let book = &Mutex::new(Book { ledger: self, run, save, saved: Stopwatch::start() });
        let finish = std::thread::scope(|scope| {
            // Where there are no threads, notes are saved only along with jobs.
            let saver = || changes.into_iter().try_for_each(|()| lock(book).save());
            _ = std::thread::Builder::new().spawn_scoped(scope, saver);
            let _closing = Closing(run);
            let (settled, mut recorder) = (settle(run)?, Recorder { book, run, next_term: 0 });
            census
                .terms(&settled, &group, run, &mut |slots, count| recorder.enter(slots, count))?;
            if recorder.next_term != lock(book).ledger.terms.len() {
                return Err(cut_otherwise());
            }
            Ok(Finish { divisor: group.order(), placed: settled.placed })
        });
        self.notes = run.notes().filter(|_| finish.is_err()).map(Notes::texts).unwrap_or_default();
        self.finish = Some(finish?);
        Ok(())
    }
}

/// Ends the thread that saves notes, however the work ends.
struct Closing<'a>(&'a Run);

impl Drop for Closing<'_> {
    fn drop(&mut self) {
        self.0.notes().into_iter().for_each(Notes::close);
    }
}

fn follow(recipe: &Recipe, problem: &Problem, run: &Run) -> Result<Answer<Plan>> {
    match Engine::of_recipe(recipe) {
        Some(engine) => Ok(Answer::by(engine, Plan::Jobs(engine.follow(recipe, problem, run)?))),
        None => plan::count(problem, run)?.try_map(|count| Ok(Plan::Known(count))),
    }
}

fn cut_otherwise() -> Error {
    Error::BadLedger { reason: "its count was cut into other jobs than this one is".into() }
}

/// The ledger, and whom to show it to.
struct Book<'a, 'b> {
    ledger: &'a mut Ledger,
    run: &'a Run,
    save: &'a mut Save<'b>,
    saved: Stopwatch,
}

impl Book<'_, '_> {
    fn begin(&mut self, split: Split) {
        self.ledger.terms.push(Term { split, done: 0, ahead: BTreeSet::new() });
    }

    /// A job's count and its mark go in together, so that the ledger is right at every save. It
    /// says how many of the term's jobs are left.
    fn record(&mut self, term: usize, slots: &[usize], turn: u64, count: Count) -> Result<u64> {
        slots.iter().for_each(|&slot| self.ledger.sums[slot] += count.clone());
        let term = &mut self.ledger.terms[term];
        term.ahead.insert(turn);
        while term.ahead.remove(&term.done) {
            term.done += 1;
        }
        let left = term.left(self.ledger.shard);
        if self.saved.elapsed() >= SAVE_EVERY {
            self.save()?;
        }
        Ok(left)
    }

    fn save(&mut self) -> Result<()> {
        self.ledger.notes = self.run.notes().map(Notes::texts).unwrap_or_default();
        self.saved = Stopwatch::start();
        match (self.save)(self.ledger) {
            ControlFlow::Break(()) => Err(self.run.halt(Error::Stopped)),
            ControlFlow::Continue(()) => Ok(()),
        }
    }
}

struct Recorder<'c, 'a, 'b> {
    book: &'c Mutex<Book<'a, 'b>>,
    run: &'c Run,
    next_term: usize,
}

impl Recorder<'_, '_, '_> {
    fn enter(&mut self, slots: &[usize], subcount: Subcount) -> Result<()> {
        let (number, book, run) = (self.next_term, self.book, self.run);
        self.next_term += 1;
        let shard = lock(book).ledger.shard;
        let begun = lock(book).ledger.terms.get(number).cloned();
        let begun = begun.as_ref();
        let begun_by = begun.and_then(|term| Engine::of_recipe(&term.split.recipe));
        if let Some((first, forced)) = begun_by.zip(run.forced()).filter(|(a, b)| a != b)
            && plan::require_suited(&subcount.problem(), run).is_ok()
        {
            let reason =
                format!("its count was begun by the {first} engine, so {forced} cannot take it up");
            return Err(Error::BadLedger { reason });
        }
        if let Some(term) = begun.filter(|term| term.left(shard) == 0 && !run.verifies()) {
            Engine::of_recipe(&term.split.recipe).into_iter().for_each(|engine| run.credit(engine));
            return Ok(());
        }
        // A count goes on as it was begun, whatever the planner would choose on this machine.
        let plan = match begun {
            Some(term) => follow(&term.split.recipe, &subcount.problem(), run)?,
            // A count that is one job falls to one shard, and the others need not do it to see that.
            None if run.is_shard() && subcount.is_one_job(run)? => {
                if shard.turns(1).is_empty() {
                    lock(book).begin(Split::whole());
                    return Ok(());
                }
                subcount.count(run)?.try_map(|count| Ok(Plan::Known(count)))?
            }
            None => subcount.plan(run)?,
        };
        let split = match &plan.value {
            Plan::Known(_) => Split::whole(),
            Plan::Jobs(list) => Split::of(&**list),
        };
        let turns = shard.turns(split.jobs);
        match begun {
            Some(term) if term.split != split => return Err(cut_otherwise()),
            Some(_) => {}
            None => lock(book).begin(split),
        }
        let term = lock(book).ledger.terms[number].clone();
        let list = match &plan.value {
            Plan::Jobs(list) => &**list,
            Plan::Known(_) if turns.is_empty() => return Ok(()),
            Plan::Known(count) => {
                if run.verifies() {
                    verify::count(&subcount.problem(), &plan.with(count.clone()), run)?;
                }
                let record = || lock(book).record(number, slots, 0, count.clone()).map(drop);
                return if term.done == 0 { record() } else { Ok(()) };
            }
        };
        let (all, order) = (turns.end - turns.start, Shuffle::new(list.len()));
        // The check goes first, so that a faulty machine wastes no time and leaves no sums.
        if run.verifies() {
            let sample = turns.clone().map(|turn| order.job(turn));
            verify::parts(&subcount.problem(), list, sample, run)?;
        }
        // The turn of the job that is so many places into those left.
        let turn_of = |place: u64| {
            let skip = |turn, &skipped| turn + u64::from(skipped <= turn);
            term.ahead.iter().fold(term.done + place, skip)
        };
        let job_of = |place| order.job(turns.start + turn_of(place));
        jobs::each(list, term.left(shard), job_of, run, |place, count| {
            let left = lock(book).record(number, slots, turn_of(place), count)?;
            Ok((all - left) as f64 / all as f64)
        })
    }
}

impl Split {
    fn whole() -> Self {
        Self { recipe: Recipe::named(WHOLE), jobs: 1, fingerprint: "-".into() }
    }

    fn of(list: &dyn Jobs) -> Self {
        let mut print = Fingerprint::default();
        list.describe(&mut print);
        Self { recipe: list.recipe(), jobs: list.len(), fingerprint: print.finish() }
    }
}

impl Term {
    /// The shard's jobs that are not done.
    pub(super) fn left(&self, shard: Shard) -> u64 {
        let turns = shard.turns(self.split.jobs);
        turns.end - turns.start - self.done - self.ahead.len() as u64
    }
}
