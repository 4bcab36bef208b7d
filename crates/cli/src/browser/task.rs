//! Requests on a thread of their own, so that the screen never waits for them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use standoff_core::Progress;
use standoff_request::{Ask, FrontEnd, Input, Limits, Part, Request};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::description::Description;

use crate::lock::lock;
use crate::output::console;

/// The work waits once so many findings are unread.
const MOST_AHEAD: usize = 256;

/// What every request of a browser is about, and what it may use.
#[derive(Clone)]
pub struct Setting {
    pub puzzle: Description,
    pub limits: Limits,
}

/// Work that sends its findings as they come. Dropping it cancels the work.
pub struct Task<T> {
    findings: Receiver<Result<T, String>>,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    is_cancelled: AtomicBool,
    fraction: Mutex<Option<f64>>,
}

impl FrontEnd for State {
    fn is_interrupted(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    fn progress(&self, _: &str, progress: &Progress) {
        *lock(&self.fraction) = progress.fraction();
    }
}

/// The other end of a task.
pub struct Worker<T> {
    setting: Setting,
    state: Arc<State>,
    findings: SyncSender<Result<T, String>>,
}

impl<T> Worker<T> {
    /// Sends a finding for each part of the answer.
    pub fn ask<Q: Ask>(
        &self,
        question: Q,
        mut finding: impl FnMut(Q::Answer<'_>) -> Result<T>,
    ) -> Result<()> {
        let input = Input { puzzle: self.setting.puzzle.clone().into(), ..Input::default() };
        let show = |part: Part<Q::Answer<'_>>| match part {
            Part::Answer(answer) => self.send(finding(answer)?),
            Part::File(_) => Ok(()),
        };
        Request { question, input }.ask(self.setting.limits, self.state.clone(), show).map(drop)
    }

    /// Fails once the task is dropped.
    pub fn send(&self, finding: T) -> Result<()> {
        self.findings.send(Ok(finding)).map_err(|_| Failure::interrupted())
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, whose failure, if any, is the last finding.
    pub fn spawn(
        setting: &Setting,
        work: impl FnOnce(&Worker<T>) -> Result<()> + Send + 'static,
    ) -> Self {
        let (state, (sender, findings)) = (Arc::<State>::default(), mpsc::sync_channel(MOST_AHEAD));
        let worker =
            Worker { setting: setting.clone(), state: state.clone(), findings: sender.clone() };
        let started = thread::Builder::new().spawn(move || {
            if let Err(failure) = work(&worker) {
                _ = worker.findings.send(Err(failure.parts(console::flags).0));
            }
        });
        if let Err(error) = started {
            _ = sender.send(Err(format!("cannot start a thread: {error}")));
        }
        Self { findings, state }
    }

    /// The next finding, if one comes within this time.
    pub fn poll(&self, patience: Duration) -> Option<Result<T, String>> {
        self.findings.recv_timeout(patience).ok()
    }

    /// ` 37%`, or nothing where the engine cannot tell.
    pub fn progress(&self) -> String {
        let fraction = *lock(&self.state.fraction);
        fraction.map(|done| format!(" {}%", (done * 100.0) as u32)).unwrap_or_default()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.state.is_cancelled.store(true, Ordering::Relaxed);
    }
}
