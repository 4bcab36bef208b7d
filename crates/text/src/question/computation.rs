//! Sets the library to work within the user's limits, and reports on it to the front end.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use standoff_core::{Engine, Observer, Progress, Puzzle, Series, Solver, Summary};
use web_time::Instant;

use crate::failure::{Failure, Result};
use crate::wording::{duration, either};

/// What the work may use. Where one is absent, the library's default holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most threads.
    pub threads: Option<usize>,
    /// The time for each board.
    pub timeout: Option<Duration>,
    /// In bytes.
    pub max_memory: Option<u64>,
    /// The engine that the user insists on.
    pub engine: Option<Engine>,
    /// Whether a second method must confirm each answer.
    pub verify: bool,
}

/// Whoever asks: the command, a page or another language. `()` hears nothing and stops nothing.
pub trait FrontEnd: Send + Sync {
    /// Whether the user wants the work to end.
    fn is_interrupted(&self) -> bool {
        false
    }

    /// Hears how far the work with this label has got.
    fn progress(&self, _label: &str, _progress: &Progress) {}

    /// Hears that one board of a range is left out, while the others go on.
    fn left_out(&self, _why: &Failure) {}
}

impl FrontEnd for () {}

/// What a front end lends to a question.
#[derive(Clone)]
pub struct Context {
    /// What the work may use.
    pub limits: Limits,
    /// Who asks.
    pub front_end: Arc<dyn FrontEnd>,
    /// What reading took, until the first puzzle has been charged with it.
    reading: Arc<Mutex<Duration>>,
}

impl Context {
    /// The time that `reading` took counts against the limit of the first board.
    pub fn new(limits: Limits, front_end: Arc<dyn FrontEnd>, reading: Duration) -> Self {
        Self { limits, front_end, reading: Arc::new(reading.into()) }
    }

    /// Fails once the user wants the work to end.
    pub fn check(&self) -> Result<()> {
        if self.front_end.is_interrupted() { Err(Failure::interrupted()) } else { Ok(()) }
    }

    /// Fails if the user has chosen an engine, for work that none does.
    pub(super) fn refuse_engine(&self, why: &str) -> Result<()> {
        self.limits.engine.map_or(Ok(()), |engine| {
            Err(Failure::input(format!("the {engine} engine would have no effect: {why}")))
        })
    }

    /// Starts the clock for a puzzle. The `label` names the work in progress and the summary.
    pub fn start(&self, puzzle: &Puzzle, label: String) -> Computation {
        let front_end = self.front_end.clone();
        let listener = Arc::new(Listener { label, front_end, summary: Mutex::default() });
        let (solver, limits) = (new_solver(puzzle, self.limits, &listener), self.limits);
        let spent =
            std::mem::take(&mut *self.reading.lock().unwrap_or_else(PoisonError::into_inner));
        Computation {
            puzzle: puzzle.clone(),
            solver,
            listener,
            limits,
            spent,
            started: Instant::now(),
        }
    }
}

fn new_solver(puzzle: &Puzzle, limits: Limits, listener: &Arc<Listener>) -> Solver {
    let mut solver = Solver::new(puzzle)
        .observe(listener.clone())
        .threads(limits.threads.unwrap_or(0))
        .verify(limits.verify);
    if let Some(bytes) = limits.max_memory {
        solver = solver.max_memory(bytes);
    }
    limits.engine.into_iter().fold(solver, Solver::engine)
}

/// The work on one puzzle, which may take several calls of the library.
pub struct Computation {
    pub(super) puzzle: Puzzle,
    solver: Solver,
    listener: Arc<Listener>,
    limits: Limits,
    /// What reading the puzzle took of the time limit.
    spent: Duration,
    started: Instant,
}

impl Computation {
    /// The same, sharing work with the other boards of a range.
    pub(super) fn in_series(self, series: &Series) -> Self {
        Self { solver: self.solver.in_series(series), ..self }
    }

    /// A solver for the next call, with the time that is left.
    pub fn solver(&self) -> Solver {
        self.time_left().into_iter().fold(self.solver.clone(), Solver::timeout)
    }

    /// The same, with so much time if the user has set no limit.
    pub(super) fn solver_within(&self, usual: Duration) -> Solver {
        self.solver.clone().timeout(self.time_left().unwrap_or(usual))
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        Some(self.limits.timeout?.saturating_sub(self.spent + self.elapsed()))
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How the latest call ended.
    pub(super) fn summary(&self) -> Summary {
        self.listener.summary.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Why there is no solution, where that is plain.
    pub(super) fn reason(&self) -> Option<String> {
        self.summary().reason().map(str::to_owned)
    }

    /// The engine that did the main work.
    pub(super) fn engine(&self) -> Option<String> {
        self.summary().engine().map(|engine| engine.to_string())
    }

    /// What confirmed the answer, if that was asked for. A solution needs only the checker.
    pub(super) fn verified_by(&self) -> Option<String> {
        let engine = || self.summary().verified_by().map(|engine| engine.to_string());
        self.limits.verify.then(|| engine().unwrap_or("checker".into()))
    }

    /// The summary as a line: `8x8: 92 solutions in 0.4 ms (engine: queens)`.
    pub(super) fn tell(&self, outcome: &str) -> String {
        let mut methods = Methods::default();
        methods.add(self);
        format!("{}: {outcome} in {}{methods}", self.listener.label, duration(self.elapsed()))
    }
}

/// The engines that answered, and those that verified. It displays as the end of a summary.
#[derive(Default)]
pub(super) struct Methods {
    engines: Vec<String>,
    pub(super) verifiers: Vec<String>,
}

impl Methods {
    pub(super) fn add(&mut self, computation: &Computation) {
        let Self { engines, verifiers } = self;
        for (names, name) in
            [(engines, computation.engine()), (verifiers, computation.verified_by())]
        {
            names.extend(name.filter(|name| !names.contains(name)));
        }
    }
}

impl fmt::Display for Methods {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.engines[..], &self.verifiers[..]) {
            ([], _) => Ok(()),
            (engines, []) => write!(f, " (engine: {})", either(engines)),
            (engines, others) => {
                write!(f, " (engine: {}; verified by {})", either(engines), either(others))
            }
        }
    }
}

struct Listener {
    label: String,
    front_end: Arc<dyn FrontEnd>,
    summary: Mutex<Summary>,
}

impl Observer for Listener {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        if self.front_end.is_interrupted() {
            return ControlFlow::Break(());
        }
        self.front_end.progress(&self.label, progress);
        ControlFlow::Continue(())
    }

    fn finished(&self, summary: &Summary) {
        *self.summary.lock().unwrap_or_else(PoisonError::into_inner) = summary.clone();
    }
}
