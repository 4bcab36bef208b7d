//! Doing the jobs that a ledger still lacks.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::{Finish, Ledger, Question, Shard, Split, Term, WHOLE, identity};
use crate::engine::Plan;
use crate::model::{Count, Engine, Error, Result};
use crate::plan::census::{self, Subcount};
use crate::plan::{self, Census, Settled};
use crate::problem::{Compiled, Problem};
use crate::runtime::jobs::{self, Jobs, Shuffle};
use crate::runtime::{Fingerprint, Recipe, Run, Stopwatch};

/// A crash loses little, and a save, which takes milliseconds, costs nothing to speak of.
const SAVE_EVERY: Duration = Duration::from_secs(1);

type Save<'a> = dyn FnMut(&Ledger) -> ControlFlow<()> + Send + 'a;

impl Ledger {
    pub(crate) fn open(
        compiled: &Compiled,
        census: Census,
        distinct: bool,
        shard: Shard,
        run: &Run,
    ) -> Result<Self> {
        if census == Census::BySquare && distinct {
            let reason = "distinct solutions are counted by square by listing them, which cannot be cut into jobs";
            return Err(Error::BadLedger { reason: reason.into() });
        }
        let board = compiled.puzzle.board();
        let question = Question {
            puzzle: identity::of_puzzle(compiled, run)?,
            size: (board.width(), board.height()),
            census,
            distinct,
            squares: board.squares().filter(|_| census == Census::BySquare).collect(),
        };
        let sums = vec![Count::default(); census.slots(board)];
        Ok(Self { question, shard, terms: Vec::new(), sums, finish: None })
    }

    pub(crate) fn fill(
        &mut self,
        settled: &Settled,
        distinct: bool,
        run: &Run,
        save: &mut Save,
    ) -> Result<()> {
        let census = self.question.census;
        let blank = Self::open(&settled.compiled, census, distinct, self.shard, run)?;
        self.require_same_work(&blank)?;
        if self.sums.len() != blank.sums.len() {
            return Err(cut_otherwise());
        }
        let mut recorder =
            Recorder { ledger: self, run, save, saved: Stopwatch::start(), next_term: 0 };
        census.terms(settled, distinct, run, &mut |slots, subcount| {
            recorder.enter(slots, subcount)
        })?;
        if recorder.next_term != self.terms.len() {
            return Err(cut_otherwise());
        }
        self.finish =
            Some(Finish { divisor: census::divisor(settled, distinct), placed: settled.placed });
        Ok(())
    }
}

fn follow(recipe: &Recipe, problem: &Problem, run: &Run) -> Result<Plan> {
    match Engine::of_recipe(recipe) {
        Some(engine) => engine.follow(recipe, problem, run).map(Plan::Jobs),
        None => plan::count(problem, run).map(Plan::Known),
    }
}

fn cut_otherwise() -> Error {
    Error::BadLedger { reason: "its count was cut into other jobs than this one is".into() }
}

struct Recorder<'a, 'b> {
    ledger: &'a mut Ledger,
    run: &'a Run,
    save: &'a mut Save<'b>,
    saved: Stopwatch,
    next_term: usize,
}

impl Recorder<'_, '_> {
    fn enter(&mut self, slots: &[usize], subcount: Subcount) -> Result<()> {
        let (number, shard, run) = (self.next_term, self.ledger.shard, self.run);
        self.next_term += 1;
        let begun = self.ledger.terms.get(number);
        if let Some(term) = begun.filter(|term| term.left(shard) == 0) {
            Engine::of_recipe(&term.split.recipe).into_iter().for_each(|engine| run.credit(engine));
            return Ok(());
        }
        // A count goes on as it was begun, whatever the planner would choose on this machine.
        let plan = match begun {
            Some(term) => follow(&term.split.recipe, &subcount.problem(), run)?,
            None => subcount.plan(run)?,
        };
        let split = match &plan {
            Plan::Known(_) => {
                Split { recipe: Recipe::named(WHOLE), jobs: 1, fingerprint: "-".into() }
            }
            Plan::Jobs(list) => Split::of(&**list),
        };
        let turns = shard.turns(split.jobs);
        match begun {
            Some(term) if term.split != split => return Err(cut_otherwise()),
            Some(_) => {}
            None => self.ledger.terms.push(Term { split, done: 0, ahead: BTreeSet::new() }),
        }
        let list = match plan {
            Plan::Jobs(list) => list,
            Plan::Known(_) if turns.is_empty() => return Ok(()),
            Plan::Known(count) => return self.record(number, slots, 0, count),
        };

        let Term { done, ahead, .. } = self.ledger.terms[number].clone();
        let all = turns.end - turns.start;
        // The turn of the job that is so many places into those left.
        let turn_of = |place: u64| {
            ahead.iter().fold(done + place, |turn, &skipped| turn + u64::from(skipped <= turn))
        };
        let (order, left) = (Shuffle::new(list.len()), self.ledger.terms[number].left(shard));
        let job_of = |place| order.job(turns.start + turn_of(place));
        jobs::each(&*list, left, job_of, run, |place, count| {
            self.record(number, slots, turn_of(place), count)?;
            Ok((all - self.ledger.terms[number].left(shard)) as f64 / all as f64)
        })
    }

    /// A job's count and its mark go in together, so that the ledger is right at every save.
    fn record(&mut self, term: usize, slots: &[usize], turn: u64, count: Count) -> Result<()> {
        slots.iter().for_each(|&slot| self.ledger.sums[slot] += count.clone());
        let term = &mut self.ledger.terms[term];
        term.ahead.insert(turn);
        while term.ahead.remove(&term.done) {
            term.done += 1;
        }
        if self.saved.elapsed() >= SAVE_EVERY {
            self.saved = Stopwatch::start();
            if (self.save)(self.ledger).is_break() {
                return Err(Error::Stopped);
            }
        }
        Ok(())
    }
}

impl Split {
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
