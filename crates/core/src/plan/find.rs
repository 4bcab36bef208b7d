//! Finding a few solutions, or proving that there are no more.
//!
//! Nobody can tell beforehand which engine will win, so they take turns of growing length, side by
//! side where there are threads. Turns are measured in work and read in a fixed order, so the
//! outcome is the same on every run.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use super::count::declined;
use crate::engine::backtrack::Hunt;
use crate::engine::repair::Repair;
use crate::engine::sat::Sat;
use crate::engine::{Finder, Step, sweep};
use crate::jobs::on_threads;
use crate::problem::{Problem, Word};
use crate::run::{Run, SLICE, Work};
use crate::{Engine, Error, Result};

const FIRST_TURN: Work = SLICE / 10;
const LONGEST_TURN: Work = 128 * SLICE;
/// Shorter turns are not worth a thread.
const PARALLEL_TURN: Work = 3 * SLICE;

/// `most` solutions in order, or all of them if there are fewer.
pub(crate) fn find(problem: &Problem, most: usize, run: &Run) -> Result<Vec<Word>> {
    let (engine, words) = race(problem, most, Work::MAX, run)?.ok_or(Error::GaveUp)?;
    run.credit(engine);
    Ok(words)
}

pub(crate) fn find_one(problem: &Problem, run: &Run) -> Result<Option<Word>> {
    Ok(find(problem, 1, run)?.pop())
}

/// As [`find`], with the engine that won; or `None` if `budget` is spent first.
pub(super) fn race(
    problem: &Problem,
    most: usize,
    budget: Work,
    run: &Run,
) -> Result<Option<(Engine, Vec<Word>)>> {
    let forced = run.forced().filter(|engine| !engine.only_counts());
    if problem.is_impossible() || most == 0 {
        return Ok(Some((forced.unwrap_or(Engine::Backtrack), Vec::new())));
    }
    let engines = [Engine::Backtrack, Engine::Repair, Engine::Sat, Engine::Sweep].into_iter();
    let engines = engines.filter(|&engine| forced.is_none_or(|forced| forced == engine));
    let mut racers: Vec<_> =
        engines.map(|engine| Racer::new(engine, problem, forced.is_some())).collect();
    let (mut found, mut turn, mut spent) = (BTreeSet::new(), FIRST_TURN, 0);
    while spent < budget && !racers.is_empty() {
        let side_by_side = turn >= PARALLEL_TURN && run.threads() > 1;
        if side_by_side {
            let (threads, waiting) = (racers.len(), Mutex::new(racers.iter_mut()));
            let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
            on_threads(threads, run, || {
                std::iter::from_fn(next).try_for_each(|racer| racer.take_turn(turn, most, run))
            })?;
        }
        for racer in &mut racers {
            if !side_by_side {
                racer.take_turn(turn, most, run)?;
            }
            for word in racer.found.drain(..) {
                if found.len() < most {
                    found.insert(word);
                }
            }
            if found.len() == most || racer.exhausted {
                return Ok(Some((racer.engine, found.into_iter().collect())));
            }
        }
        racers.retain(|racer| !racer.retired);
        spent += turn;
        turn = LONGEST_TURN.min(2 * turn);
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
    found: Vec<Word>,
    exhausted: bool,
    retired: bool,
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
            retired: false,
        }
    }

    fn take_turn(&mut self, turn: Work, most: usize, run: &'a Run) -> Result<()> {
        self.offered += turn;
        if self.finder.is_none() && (self.alone || self.offered >= self.setup()) {
            let start = self.start(run);
            self.finder = if self.alone { Some(start?) } else { declined(start)? };
            self.retired = self.finder.is_none();
        }
        let Some(finder) = &mut self.finder else { return Ok(()) };
        run.working(self.engine);
        // Local search that has not won early seldom wins, and the sweep can only refute.
        let long_shot =
            matches!(self.engine, Engine::Repair | Engine::Sweep) && turn == LONGEST_TURN;
        let mut fuel = if long_shot { turn / 4 } else { turn };
        while fuel > 0 && self.found.len() < most && !self.exhausted && !self.retired {
            match finder.resume(&mut fuel, run)? {
                Step::Found(word) => self.found.push(word),
                Step::OutOfFuel => break,
                Step::Exhausted => self.exhausted = true,
                Step::Retired => self.retired = true,
            }
        }
        Ok(())
    }

    fn setup(&mut self) -> Work {
        *self.setup.get_or_insert_with(|| {
            let open = self.problem.open.count_ones(..) as Work;
            match self.engine {
                Engine::Repair => 0,
                Engine::Backtrack => open * open,
                Engine::Sat => Sat::setup_work(self.problem),
                _ => 10 * (SLICE + open * open),
            }
        })
    }

    fn start(&self, run: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        Ok(match self.engine {
            Engine::Backtrack => Box::new(Hunt::new(self.problem, run)?),
            Engine::Repair => Box::new(Repair::new(self.problem)?),
            Engine::Sat => Box::new(Sat::new(self.problem, run)?),
            _ => Box::new(sweep::Refuter::new(self.problem)),
        })
    }
}
