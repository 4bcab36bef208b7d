//! Finding a few solutions, or proving that there are no more.
//!
//! Nobody can tell beforehand which engine will win, so they run in rounds of growing length, side by
//! side where there are threads. Rounds are measured in work and read in a fixed order, so the
//! outcome is the same on every run.

use std::collections::BTreeSet;
use std::sync::Mutex;

use itertools::Itertools;

use super::answer::Answer;
use crate::engine::{Answers, Goal, Odds, Offer, Outcome, Started, declined, goal};
use crate::model::{Engine, Result};
use crate::problem::{Problem, Selection};
use crate::runtime::jobs::on_threads;
use crate::runtime::{Run, SLICE, Work, lock};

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

/// The solutions, from the engine that won a race.
pub(super) type Finish = Answer<Vec<Selection>>;

/// A race that can be set aside between its rounds.
pub(super) struct Race<'a> {
    problem: &'a Problem,
    goal: Goal<'a, Started<'a>>,
    most: usize,
    run: &'a Run,
    /// Whether the user insists on its one engine, whose refusal is then the answer.
    is_forced: bool,
    racers: Vec<Racer<'a>>,
    found: BTreeSet<Selection>,
    round: Work,
    /// The lengths of the rounds so far.
    pub(super) spent: Work,
}

impl<'a> Race<'a> {
    pub(super) fn new(problem: &'a Problem, most: usize, run: &'a Run) -> Self {
        match run.forced().filter(|engine| !engine.only_counts()) {
            Some(engine) => Self { is_forced: true, ..Self::among(&[engine], problem, most, run) },
            None => Self::among(Engine::ALL, problem, most, run),
        }
    }

    /// A race of these engines, whichever the user insists on.
    pub(super) fn among(
        engines: &[Engine],
        problem: &'a Problem,
        most: usize,
        run: &'a Run,
    ) -> Self {
        // Those that only count can only refute, so they go last.
        let engines = engines.iter().copied().sorted_by_key(|engine| engine.only_counts());
        let (goal, racers) = (goal::find(problem, run), engines.map(Racer::new).collect());
        let (found, round) = (BTreeSet::new(), FIRST_ROUND);
        Self { problem, goal, most, run, is_forced: false, racers, found, round, spent: 0 }
    }

    /// Leaves out the engines that prove nothing, where no solution is expected.
    pub(super) fn of_proofs(mut self) -> Self {
        self.racers.retain(|racer| racer.engine.method().answers != Answers::SomeSolution);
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
            return Ok(Some(Answer::by(first, Vec::new())));
        }
        if self.problem.open.is_clear() {
            let taken = self.problem.is_satisfied().then(|| self.problem.selection([]));
            return Ok(Some(Answer::by(first, taken.into_iter().collect())));
        }
        while self.spent < budget && !self.is_abandoned() {
            if let Some(engine) = self.run_round()? {
                let found = std::mem::take(&mut self.found).into_iter().collect();
                return Ok(Some(Answer::by(engine, found)));
            }
        }
        // The search takes every problem that fits in memory.
        if self.is_abandoned() && !self.is_forced {
            Err(self.run.memory().exhausted())
        } else {
            Ok(None)
        }
    }

    /// Gives each engine a turn, and names the winner if there is one.
    fn run_round(&mut self) -> Result<Option<Engine>> {
        let Self { most, run, round, is_forced, .. } = *self;
        self.spent += round;
        self.round = LONGEST_ROUND.min(2 * round);
        let has_favourite = self.has_favourite();
        let goal = &self.goal;
        let turn = |racer: &mut Racer<'a>| {
            if is_forced {
                return racer.take_turn(goal, Work::MAX, round, most, run);
            }
            let share = racer.share(round, has_favourite);
            racer.saved += share;
            if declined(racer.take_turn(goal, racer.saved, share, most, run))?.is_none() {
                racer.state = State::GaveUp;
            }
            Ok(())
        };
        let side_by_side = round >= PARALLEL_ROUND && run.threads() > 1;
        if side_by_side {
            let (threads, waiting) = (self.racers.len(), Mutex::new(self.racers.iter_mut()));
            let next = || lock(&waiting).next();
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
            if self.found.len() == most || matches!(racer.state, State::Exhausted) {
                return Ok(Some(racer.engine));
            }
        }
        self.racers.retain(|racer| !matches!(racer.state, State::GaveUp));
        Ok(None)
    }
}

/// An engine in a race.
struct Racer<'a> {
    engine: Engine,
    state: State<'a>,
    /// All its shares so far. It starts once they come to what that costs.
    saved: Work,
    found: Vec<Selection>,
}

enum State<'a> {
    /// An easy puzzle is solved before the later engines have even bid.
    Unasked,
    Waiting(Offer<'a, Started<'a>>),
    Running(Started<'a>),
    Exhausted,
    GaveUp,
}

impl<'a> Racer<'a> {
    fn new(engine: Engine) -> Self {
        Self { engine, state: State::Unasked, saved: 0, found: Vec::new() }
    }

    fn odds(&self) -> Odds {
        if let State::Running(finder) = &self.state { finder.odds() } else { Odds::Even }
    }

    /// Its part of a round.
    fn share(&self, round: Work, has_favourite: bool) -> Work {
        let answers = self.engine.method().answers;
        // Local search that has not won early seldom wins, and a count can only refute.
        let is_unlikely = answers != Answers::AllSolutions && round == LONGEST_ROUND;
        let usual = if is_unlikely { round / 4 } else { round };
        match self.odds() {
            Odds::Poor => round / SMALL_SHARE,
            // A favourite may be good only at proofs, so local search keeps more.
            Odds::Even if has_favourite && answers == Answers::SomeSolution => usual / 4,
            Odds::Even if has_favourite => round / SMALL_SHARE,
            _ => usual,
        }
    }

    /// Starts if that costs no more than `setup`, and then looks for solutions within the `allowance`.
    fn take_turn(
        &mut self,
        goal: &Goal<'a, Started<'a>>,
        setup: Work,
        mut allowance: Work,
        most: usize,
        run: &Run,
    ) -> Result<()> {
        if let State::Unasked = self.state {
            self.state = State::Waiting(self.engine.bid(goal)?);
        }
        self.state = match std::mem::replace(&mut self.state, State::GaveUp) {
            State::Waiting(offer) if offer.cost() <= setup => State::Running(offer.accept()?),
            state => state,
        };
        while let State::Running(finder) = &mut self.state
            && allowance > 0
            && self.found.len() < most
        {
            run.working(self.engine);
            match finder.resume(&mut allowance, run)? {
                Outcome::Found(selection) => self.found.push(selection),
                Outcome::Paused => break,
                Outcome::Exhausted => self.state = State::Exhausted,
                Outcome::GaveUp => self.state = State::GaveUp,
            }
        }
        Ok(())
    }
}
