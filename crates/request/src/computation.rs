//! Sets the library to work within the user's limits, and reports on it to the front end.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use standoff_core::{Observer, Progress, Puzzle, Series, Solver, Summary};
use web_time::Instant;

use standoff_text::wording::{duration, either};

use crate::front_end::FrontEnd;
use crate::limits::Limits;

/// The work on one puzzle, which may take several calls of the library.
pub struct Computation {
    pub(crate) puzzle: Puzzle,
    solver: Solver,
    listener: Arc<Listener>,
    timeout: Option<Duration>,
    pub(crate) verifies: bool,
    /// What reading the puzzle took of the time limit.
    spent: Duration,
    started: Instant,
}

impl Computation {
    pub(crate) fn new(
        puzzle: &Puzzle,
        label: String,
        limits: Limits,
        verifies: bool,
        front_end: Arc<dyn FrontEnd>,
        spent: Duration,
    ) -> Self {
        let listener = Arc::new(Listener {
            label,
            front_end,
            summary: Mutex::default(),
            fraction: Mutex::default(),
        });
        let solver = Solver::new(puzzle)
            .observe(listener.clone())
            .threads(limits.threads.unwrap_or(0))
            .verify(verifies);
        let solver = limits.max_memory.into_iter().fold(solver, Solver::max_memory);
        let solver = limits.engine.into_iter().fold(solver, Solver::engine);
        let (puzzle, timeout) = (puzzle.clone(), limits.timeout);
        Self { puzzle, solver, listener, timeout, verifies, spent, started: Instant::now() }
    }

    /// The same, with so much time in all if the user has set no limit.
    pub(crate) fn or_within(self, usual: Option<Duration>) -> Self {
        Self { timeout: self.timeout.or(usual), ..self }
    }

    /// The same, sharing work with the other boards of a range.
    pub(crate) fn in_series(self, series: &Series) -> Self {
        Self { solver: self.solver.in_series(series), ..self }
    }

    /// A solver for the next call, with the time that is left.
    pub fn solver(&self) -> Solver {
        self.time_left().into_iter().fold(self.solver.clone(), Solver::timeout)
    }

    /// The same, with so much time if the user has set no limit.
    pub(crate) fn solver_within(&self, usual: Duration) -> Solver {
        self.solver.clone().timeout(self.time_left().unwrap_or(usual))
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        Some(self.timeout?.saturating_sub(self.spent + self.elapsed()))
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How the latest call ended.
    pub(crate) fn summary(&self) -> Summary {
        self.listener.summary.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The share of its work that the latest call had done when it last said so.
    pub(crate) fn fraction(&self) -> Option<f64> {
        *self.listener.fraction.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why there is no solution, where that is plain.
    pub(crate) fn reason(&self) -> Option<String> {
        self.summary().reason().map(str::to_owned)
    }

    /// The engine that did the main work.
    pub(crate) fn engine(&self) -> Option<String> {
        self.summary().engine().map(|engine| engine.to_string())
    }

    /// What confirmed the answer, if that was asked for. A solution needs only the checker.
    pub(crate) fn verified_by(&self) -> Option<String> {
        let engine = || self.summary().verified_by().map(|engine| engine.to_string());
        self.verifies.then(|| engine().unwrap_or("checker".into()))
    }

    /// The summary as a line: `8x8: 92 solutions in 0.4 ms (engine: queens)`.
    pub(crate) fn tell(&self, outcome: &str) -> String {
        let mut engines = Engines::default();
        engines.add(self);
        format!("{}: {outcome} in {}{engines}", self.listener.label, duration(self.elapsed()))
    }
}

/// The engines that answered, and those that verified. It displays as the end of a summary.
#[derive(Default)]
pub(crate) struct Engines {
    engines: Vec<String>,
    pub(crate) verifiers: Vec<String>,
}

impl Engines {
    pub(crate) fn add(&mut self, computation: &Computation) {
        let Self { engines, verifiers } = self;
        for (names, name) in
            [(engines, computation.engine()), (verifiers, computation.verified_by())]
        {
            names.extend(name.filter(|name| !names.contains(name)));
        }
    }
}

impl fmt::Display for Engines {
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
    fraction: Mutex<Option<f64>>,
}

impl Observer for Listener {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        if self.front_end.is_interrupted() {
            return ControlFlow::Break(());
        }
        *self.fraction.lock().unwrap_or_else(PoisonError::into_inner) = progress.fraction();
        self.front_end.progress(&self.label, progress);
        ControlFlow::Continue(())
    }

    fn finished(&self, summary: &Summary) {
        *self.summary.lock().unwrap_or_else(PoisonError::into_inner) = summary.clone();
    }
}
