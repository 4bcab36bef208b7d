//! Finding a few solutions, or proving that there are no more.
//!
//! Nobody can tell beforehand which engine will win, so they run in rounds of growing length, side by
//! side where there are threads. Rounds are measured in work and read in a fixed order, so the
//! outcome is the same on every run.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use crate::engine::{Answers, Finder, Outcome, declined};
use crate::model::{Engine, Error, Result};
use crate::problem::{Problem, Selection};
use crate::runtime::jobs::on_threads;
use crate::runtime::{Run, SLICE, Work};

/// Rounds double, so the first matters little. It is short enough that an easy puzzle starts no
/// engine but the first.
const FIRST_ROUND: Work = SLICE / 10;
/// The winner waits for the others to end their rounds, and an eighth of a second is not noticed.
const LONGEST_ROUND: Work = 128 * SLICE;
/// Shorter rounds are not worth a thread, which takes about a tenth of a millisecond to start.
const PARALLEL_ROUND: Work = 3 * SLICE;

/// `most` solutions in order, or all of them if there are fewer.
pub(crate) fn find(problem: &Problem, most: usize, run: &Run) -> Result<Vec<Selection>> {
    let (engine, selections) = race(problem, most, Work::MAX, run)?.ok_or(Error::GaveUp)?;
    run.credit(engine);
    Ok(selections)
}

pub(crate) fn find_one(problem: &Problem, run: &Run) -> Result<Option<Selection>> {
    Ok(find(problem, 1, run)?.pop())
}

/// As [`find`], with the engine that won; or `None` if `budget` is spent first.
pub(super) fn race(
    problem: &Problem,
    most: usize,
    budget: Work,
    run: &Run,
) -> Result<Option<(Engine, Vec<Selection>)>> {
    let forced = run.forced().filter(|engine| !engine.only_counts());
    if problem.is_impossible() || most == 0 {
        return Ok(Some((forced.unwrap_or(Engine::Backtrack), Vec::new())));
    }
    // Those that only count can only refute, so they go last.
    let engines = Engine::ALL.iter().copied().sorted_by_key(|engine| engine.only_counts());
    let engines = engines.filter(|&engine| forced.is_none_or(|forced| forced == engine));
    let mut racers: Vec<_> =
        engines.map(|engine| Racer::new(engine, problem, forced.is_some())).collect();
    let (mut found, mut round, mut spent) = (BTreeSet::new(), FIRST_ROUND, 0);
    while spent < budget && !racers.is_empty() {
        let side_by_side = round >= PARALLEL_ROUND && run.threads() > 1;
        if side_by_side {
            let (threads, waiting) = (racers.len(), Mutex::new(racers.iter_mut()));
            let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
            on_threads(threads, run, || {
                std::iter::from_fn(next).try_for_each(|racer| racer.run_round(round, most, run))
            })?;
        }
        for racer in &mut racers {
            if !side_by_side {
                racer.run_round(round, most, run)?;
            }
            for selection in racer.found.drain(..) {
                if found.len() < most {
                    found.insert(selection);
                }
            }
            if found.len() == most || racer.exhausted {
                return Ok(Some((racer.engine, found.into_iter().collect())));
            }
        }
        racers.retain(|racer| !racer.gave_up);
        spent += round;
        round = LONGEST_ROUND.min(2 * round);
    }
    match forced {
        None if racers.is_empty() => Err(run.memory().exhausted()),
        _ => Ok(None),
    }
}

struct Racer<'a> {
    engine: Engine,
    problem: &'a Problem,
    alone: bool,
    finder: Option<Box<dyn Finder + 'a>>,
    /// What it costs to start, once that has been worked out.
    setup: Option<Work>,
    /// All the work that it has been offered.
    offered: Work,
    found: Vec<Selection>,
    exhausted: bool,
    gave_up: bool,
}

impl<'a> Racer<'a> {
    fn new(engine: Engine, problem: &'a Problem, alone: bool) -> Self {
        let found = Vec::new();
        Self {
            engine,
            problem,
            alone,
            finder: None,
            setup: None,
            offered: 0,
            found,
            exhausted: false,
            gave_up: false,
        }
    }

    fn run_round(&mut self, round: Work, most: usize, run: &'a Run) -> Result<()> {
        self.offered += round;
        if self.finder.is_none() && (self.alone || self.offered >= self.setup()) {
            let start = self.engine.finder(self.problem, run);
            self.finder = if self.alone { Some(start?) } else { declined(start)? };
            self.gave_up = self.finder.is_none();
        }
        let Some(finder) = &mut self.finder else { return Ok(()) };
        run.working(self.engine);
        // Local search that has not won early seldom wins, and a count can only refute.
        let is_unlikely =
            self.engine.profile().answers != Answers::AllSolutions && round == LONGEST_ROUND;
        let mut allowance = if is_unlikely { round / 4 } else { round };
        while allowance > 0 && self.found.len() < most && !self.exhausted && !self.gave_up {
            let outcome = finder.resume(&mut allowance, run);
            let outcome = if self.alone { Some(outcome?) } else { declined(outcome)? };
            match outcome.unwrap_or(Outcome::GaveUp) {
                Outcome::Found(selection) => self.found.push(selection),
                Outcome::Paused => break,
                Outcome::Exhausted => self.exhausted = true,
                Outcome::GaveUp => self.gave_up = true,
            }
        }
        Ok(())
    }

    fn setup(&mut self) -> Work {
        *self.setup.get_or_insert_with(|| self.engine.finder_setup(self.problem))
    }
}
