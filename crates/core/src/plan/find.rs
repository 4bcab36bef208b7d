//! Finding a few solutions, or proving that there are no more.
//!
//! Nobody can tell beforehand which engine will win, so they run in rounds of growing length, side by
//! side where there are threads. Rounds are measured in work and read in a fixed order, so the
//! outcome is the same on every run.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use crate::engine::{Answers, Finder, Odds, Outcome, declined};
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
/// An engine with poor odds gets this part of a round, and so does any beside one with good
/// odds. A wrong guess then costs a factor of sixteen, and a right one a fifth of the time.
const SMALL_SHARE: Work = 16;

/// The engine that won a race, and the solutions.
pub(super) type Finish = (Engine, Vec<Selection>);

/// `most` solutions in order, or all of them if there are fewer.
pub(crate) fn find(problem: &Problem, most: usize, run: &Run) -> Result<Vec<Selection>> {
    let (engine, selections) =
        Race::new(problem, most, run).run_until(Work::MAX)?.ok_or(Error::GaveUp)?;
    run.credit(engine);
    Ok(selections)
}

pub(crate) fn find_one(problem: &Problem, run: &Run) -> Result<Option<Selection>> {
    Ok(find(problem, 1, run)?.pop())
}

/// A race that can be set aside between its rounds.
pub(super) struct Race<'a> {
    problem: &'a Problem,
    most: usize,
    run: &'a Run,
    racers: Vec<Racer<'a>>,
    found: BTreeSet<Selection>,
    round: Work,
    /// The lengths of the rounds so far.
    pub(super) spent: Work,
}

impl<'a> Race<'a> {
    pub(super) fn new(problem: &'a Problem, most: usize, run: &'a Run) -> Self {
        Self::with(forced(run), problem, most, run)
    }

    /// A race of these engines, whichever the user insists on.
    pub(super) fn among(
        engines: &[Engine],
        problem: &'a Problem,
        most: usize,
        run: &'a Run,
    ) -> Self {
        let mut race = Self::with(None, problem, most, run);
        race.racers.retain(|racer| engines.contains(&racer.engine));
        race
    }

    fn with(forced: Option<Engine>, problem: &'a Problem, most: usize, run: &'a Run) -> Self {
        // Those that only count can only refute, so they go last.
        let engines = Engine::ALL.iter().copied().sorted_by_key(|engine| engine.only_counts());
        let engines = engines.filter(|&engine| forced.is_none_or(|forced| forced == engine));
        let racers = engines.map(|engine| Racer::new(engine, problem, forced.is_some())).collect();
        Self { problem, most, run, racers, found: BTreeSet::new(), round: FIRST_ROUND, spent: 0 }
    }

    /// Leaves out the engines that prove nothing, where no solution is expected.
    pub(super) fn of_proofs(mut self) -> Self {
        self.racers.retain(|racer| racer.engine.profile().answers != Answers::SomeSolution);
        self
    }

    /// Whether every engine has given up.
    pub(super) fn is_abandoned(&self) -> bool {
        self.racers.is_empty()
    }

    /// Whether an engine has good odds, so that the others get little time.
    pub(super) fn has_favourite(&self) -> bool {
        self.racers.iter().any(|racer| racer.odds() == Odds::Good)
    }

    /// Goes on until it has spent `budget` in all. `None` if nobody has won by then.
    pub(super) fn run_until(&mut self, budget: Work) -> Result<Option<Finish>> {
        let first = self.racers.first().map_or(Engine::Backtrack, |racer| racer.engine);
        if self.problem.is_impossible() || self.most == 0 {
            return Ok(Some((first, Vec::new())));
        }
        if self.problem.open.is_clear() {
            let taken = self.problem.is_satisfied().then(|| self.problem.selection([]));
            return Ok(Some((first, taken.into_iter().collect())));
        }
        while self.spent < budget && !self.is_abandoned() {
            if let Some(engine) = self.run_round()? {
                return Ok(Some((engine, std::mem::take(&mut self.found).into_iter().collect())));
            }
        }
        match forced(self.run) {
            None if self.is_abandoned() => Err(self.run.memory().exhausted()),
            _ => Ok(None),
        }
    }

    /// Gives each engine a turn, and names the winner if there is one.
    fn run_round(&mut self) -> Result<Option<Engine>> {
        let Self { most, run, round, .. } = *self;
        self.spent += round;
        self.round = LONGEST_ROUND.min(2 * round);
        let has_favourite = self.has_favourite();
        let turn =
            |racer: &mut Racer<'a>| racer.take_turn(racer.share(round, has_favourite), most, run);
        let side_by_side = round >= PARALLEL_ROUND && run.threads() > 1;
        if side_by_side {
            let (threads, waiting) = (self.racers.len(), Mutex::new(self.racers.iter_mut()));
            let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
            on_threads(threads, run, || std::iter::from_fn(next).try_for_each(turn))?;
        }
        for racer in &mut self.racers {
            if !side_by_side {
                turn(racer)?;
            }
            for selection in racer.found.drain(..) {
                if self.found.len() < most {
                    self.found.insert(selection);
                }
            }
            if self.found.len() == most || racer.exhausted {
                return Ok(Some(racer.engine));
            }
        }
        self.racers.retain(|racer| !racer.gave_up);
        Ok(None)
    }
}

/// The engine that the user insists on, if it can run alone.
fn forced(run: &Run) -> Option<Engine> {
    run.forced().filter(|engine| !engine.only_counts())
}

/// An engine in a race. It starts once it has been offered what that costs.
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

    fn odds(&self) -> Odds {
        self.finder.as_ref().map_or(Odds::Even, |finder| finder.odds())
    }

    /// Its part of a round.
    fn share(&self, round: Work, has_favourite: bool) -> Work {
        let answers = self.engine.profile().answers;
        // Local search that has not won early seldom wins, and a count can only refute.
        let is_unlikely = answers != Answers::AllSolutions && round == LONGEST_ROUND;
        let usual = if is_unlikely { round / 4 } else { round };
        match self.odds() {
            _ if self.alone => round,
            Odds::Poor => round / SMALL_SHARE,
            // A favourite may be good only at proofs, so local search keeps more.
            Odds::Even if has_favourite && answers == Answers::SomeSolution => usual / 4,
            Odds::Even if has_favourite => round / SMALL_SHARE,
            _ => usual,
        }
    }

    fn take_turn(&mut self, mut allowance: Work, most: usize, run: &'a Run) -> Result<()> {
        self.offered += allowance;
        if self.finder.is_none() && (self.alone || self.offered >= self.setup()) {
            let start = self.engine.finder(self.problem, run);
            self.finder = if self.alone { Some(start?) } else { declined(start)? };
            self.gave_up = self.finder.is_none();
        }
        let Some(finder) = &mut self.finder else { return Ok(()) };
        run.working(self.engine);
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
