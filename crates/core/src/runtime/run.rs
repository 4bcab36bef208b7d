//! One question being answered: its settings, its clock, and its line to the observer.

use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::available_parallelism;
use std::time::Duration;

use web_time::Instant;

use super::memory::Memory;
use super::{Notes, Observer, Series, Summary, lock};
use crate::model::{Engine, Error, Result};

/// Twenty times a second looks smooth, and a stop still feels immediate.
const REPORT_EVERY: Duration = Duration::from_millis(50);

/// Effort, in nominal nanoseconds. Engines count it rather than read a clock, so that every
/// machine makes the same plan and finds the same solution.
pub(crate) type Work = u64;

/// How much an engine may do between two calls of [`Run::check`]: a millisecond, beside which a look
/// at the clock costs nothing.
pub(crate) const SLICE: Work = 1_000_000;

/// The only reader of a clock.
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.0.elapsed()
    }
}

/// What a [`Solver`](crate::Solver) was told.
#[derive(Clone, Default)]
pub(crate) struct Settings {
    /// 0 for all cores.
    pub(crate) threads: usize,
    pub(crate) memory: Memory,
    pub(crate) timeout: Option<Duration>,
    pub(crate) engine: Option<Engine>,
    /// Whether another engine must confirm each answer.
    pub(crate) verifies: bool,
    /// An engine that is made to be wrong.
    #[cfg(test)]
    pub(crate) faulty: Option<Engine>,
    pub(crate) observer: Option<Arc<dyn Observer>>,
    pub(crate) series: Option<Series>,
    /// Set if the solution is to vary with it.
    pub(crate) seed: Option<u64>,
}

/// Shared by all the threads of one question. Dropping it tells the observer of the finish.
pub(crate) struct Run {
    settings: Settings,
    /// Only where a time limit or an observer needs it.
    stopwatch: Option<Stopwatch>,
    cores: OnceLock<usize>,
    halted: OnceLock<Error>,
    notes: Option<Notes>,
    is_shard: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    summary: Summary,
    /// The first engine to give an answer in this stage.
    credited: Option<Engine>,
    /// The first engine to be verified in this stage, and the one that did it.
    verified: Option<[Engine; 2]>,
    /// The share of the whole question that the work in hand stands for.
    span: Option<Range<f64>>,
}

impl Run {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            stopwatch: (settings.timeout.is_some() || settings.observer.is_some())
                .then(Stopwatch::start),
            cores: OnceLock::new(),
            halted: OnceLock::new(),
            notes: None,
            is_shard: false,
            state: Mutex::default(),
        }
    }

    pub(crate) fn for_ledger(mut self, notes: Notes, is_shard: bool) -> Self {
        (self.notes, self.is_shard) = (Some(notes), is_shard);
        self
    }

    /// Whether it does one part of a count, which every machine must cut in the same way.
    pub(crate) fn is_shard(&self) -> bool {
        self.is_shard
    }

    /// Where to say how far the work has got, if it may be taken up again.
    pub(crate) fn notes(&self) -> Option<&Notes> {
        self.notes.as_ref()
    }

    /// Fails once the time is up or the observer has said stop. It costs a look at the clock.
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(error) = self.halted.get() {
            return Err(error.clone());
        }
        let Settings { timeout, observer, .. } = &self.settings;
        let Some(elapsed) = self.stopwatch.as_ref().map(Stopwatch::elapsed) else { return Ok(()) };
        if timeout.is_some_and(|timeout| elapsed >= timeout) {
            return Err(self.halt(Error::TimedOut));
        }
        if let (Some(observer), Ok(mut state)) = (observer, self.state.try_lock()) {
            let progress = &mut state.summary.last;
            if elapsed >= progress.elapsed + REPORT_EVERY {
                progress.elapsed = elapsed;
                if observer.progress(progress).is_break() {
                    return Err(self.halt(Error::Stopped));
                }
            }
        }
        Ok(())
    }

    /// Makes every later check fail, and returns the first cause.
    pub(crate) fn halt(&self, error: Error) -> Error {
        self.halted.get_or_init(|| error).clone()
    }

    pub(crate) fn threads(&self) -> usize {
        match self.settings.threads {
            0 => *self.cores.get_or_init(|| available_parallelism().map_or(1, usize::from)),
            threads => threads,
        }
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.settings.memory
    }

    /// The range of boards that this question is one of.
    pub(crate) fn series(&self) -> Option<&Series> {
        self.settings.series.as_ref()
    }

    /// The seed that a solution is to vary with.
    pub(crate) fn seed(&self) -> Option<u64> {
        self.settings.seed
    }

    /// The engine that the user insists on.
    pub(crate) fn forced(&self) -> Option<Engine> {
        self.settings.engine
    }

    pub(crate) fn allows(&self, engine: Engine) -> bool {
        self.forced().is_none_or(|forced| forced == engine)
    }

    pub(crate) fn allowed_engines(&self) -> impl Iterator<Item = Engine> {
        Engine::ALL.iter().copied().filter(|&engine| self.allows(engine))
    }

    /// Notes which engine is at work.
    pub(crate) fn working(&self, engine: Engine) {
        lock(&self.state).summary.last.engine = Some(engine);
    }

    /// Notes that an engine gave an answer. The summary names the first of the last stage.
    pub(crate) fn credit(&self, engine: Engine) {
        lock(&self.state).credited.get_or_insert(engine);
    }

    pub(crate) fn verifies(&self) -> bool {
        self.settings.verifies
    }

    #[cfg(test)]
    pub(crate) fn is_faulty(&self, engine: Engine) -> bool {
        self.settings.faulty == Some(engine)
    }

    pub(crate) fn verified(&self, first: Engine, second: Engine) {
        lock(&self.state).verified.get_or_insert([first, second]);
    }

    pub(crate) fn next_stage(&self) {
        let mut state = lock(&self.state);
        state.summary.last.engine = state.credited.take().or(state.summary.last.engine);
        state.summary.verified = state.verified.take().or(state.summary.verified);
    }

    /// Says which share of the whole the coming work is, or that nobody knows.
    pub(crate) fn span(&self, span: Option<Range<f64>>) {
        let mut state = lock(&self.state);
        state.summary.last.fraction = None;
        state.span = span;
    }

    /// Says how much of the work in hand is done.
    pub(crate) fn advance(&self, done: f64) {
        let mut state = lock(&self.state);
        let fraction = state.span.as_ref().map(|span| span.start + done * (span.end - span.start));
        state.summary.last.fraction = fraction;
    }

    /// Adds to what the observer is told.
    pub(crate) fn note(&self, change: impl FnOnce(&mut Summary)) {
        change(&mut lock(&self.state).summary);
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.next_stage();
        if let (Some(observer), Some(stopwatch)) = (&self.settings.observer, &self.stopwatch) {
            let mut state = lock(&self.state);
            state.summary.last.elapsed = stopwatch.elapsed();
            observer.finished(&state.summary);
        }
    }
}
