//! A question put to the solver on a thread of its own, so that the screen never waits for it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use standoff_core::{Observer, Progress, Result, Solver};

/// Work that sends its findings as they come. Dropping it cancels the work.
pub struct Task<T> {
    findings: Receiver<Result<T, String>>,
    line: Arc<Line>,
}

#[derive(Default)]
struct Line {
    is_cancelled: AtomicBool,
    fraction: Mutex<Option<f64>>,
}

impl Observer for Line {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        *self.fraction.lock().unwrap_or_else(PoisonError::into_inner) = progress.fraction();
        match self.is_cancelled.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, whose error, if any, is the last finding.
    pub fn spawn(
        solver: &Solver,
        work: impl FnOnce(Solver, &dyn Fn(T)) -> Result<()> + Send + 'static,
    ) -> Self {
        let line = Arc::new(Line::default());
        let solver = solver.clone().observe(line.clone());
        let (sender, findings) = mpsc::channel();
        let refusals = sender.clone();
        // Sending fails only once the task is dropped, and then nobody wants the finding.
        let started = thread::Builder::new().spawn(move || {
            if let Err(error) = work(solver, &|finding| _ = sender.send(Ok(finding))) {
                _ = sender.send(Err(error.to_string()));
            }
        });
        if let Err(error) = started {
            _ = refusals.send(Err(format!("cannot start a thread: {error}")));
        }
        Self { findings, line }
    }

    /// The next finding, if one is waiting.
    pub fn poll(&self) -> Option<Result<T, String>> {
        self.findings.try_recv().ok()
    }

    /// ` 37%`, or nothing where the engine cannot tell.
    pub fn progress(&self) -> String {
        let fraction = *self.line.fraction.lock().unwrap_or_else(PoisonError::into_inner);
        fraction.map(|done| format!(" {}%", (done * 100.0) as u32)).unwrap_or_default()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.line.is_cancelled.store(true, Ordering::Relaxed);
    }
}
