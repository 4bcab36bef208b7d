//! Sets the library to work within the user's limits, and keeps an eye on it.

pub mod interrupt;
pub mod memory;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use standoff_core::{Observer, Progress, Puzzle, Solver, Summary};

use crate::args::LimitArgs;
use crate::output::progress;
use crate::output::wording::duration;

/// The work on one puzzle, which may take several questions.
pub struct Job {
    solver: Solver,
    watch: Arc<Watch>,
    started: Instant,
    timeout: Option<Duration>,
}

impl Job {
    /// Starts the clock. The `label` names the work in the progress bar and the summary.
    pub fn new(puzzle: &Puzzle, limits: &LimitArgs, label: String) -> Self {
        progress::start();
        let watch = Arc::new(Watch { label, summary: Mutex::default() });
        let mut solver = Solver::new(puzzle).observe(watch.clone());
        solver = solver.max_memory(limits.max_memory.unwrap_or_else(memory::default_limit));
        if let Some(threads) = limits.threads {
            solver = solver.threads(threads.into());
        }
        if let Some(engine) = limits.engine {
            solver = solver.engine(engine);
        }
        Self { solver, watch, started: Instant::now(), timeout: limits.timeout }
    }

    /// A solver for the next question, with the time that is left.
    pub fn solver(&self) -> Solver {
        match self.timeout {
            Some(timeout) => self.solver.clone().timeout(timeout.saturating_sub(self.elapsed())),
            None => self.solver.clone(),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// How the latest question ended.
    pub fn summary(&self) -> Summary {
        self.watch.summary.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The summary as a line: `8x8: 92 solutions in 0.4 ms (engine: queens)`.
    pub fn tell(&self, outcome: &str) -> String {
        let engine = self.summary().engine().map(|engine| format!(" (engine: {engine})"));
        format!(
            "{}: {outcome} in {}{}",
            self.watch.label,
            duration(self.elapsed()),
            engine.unwrap_or_default()
        )
    }
}

struct Watch {
    label: String,
    summary: Mutex<Summary>,
}

impl Observer for Watch {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        if interrupt::check().is_err() {
            return ControlFlow::Break(());
        }
        progress::show(&self.label, progress);
        ControlFlow::Continue(())
    }

    fn finished(&self, summary: &Summary) {
        *self.summary.lock().unwrap_or_else(PoisonError::into_inner) = summary.clone();
    }
}
