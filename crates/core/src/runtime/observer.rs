//! Hearing of progress, and stopping the work.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use crate::model::{Engine, Placement};

/// Hears how a question is getting on, and can stop it. A closure that takes a [`Progress`] is one.
///
/// ```
/// use std::ops::ControlFlow;
/// use standoff_core::{Board, Error, Progress, Puzzle, Solver, Standard};
///
/// let puzzle = Puzzle::builder(Board::square(40)?).piece(Standard::Queen, 40).build()?;
/// let solver = Solver::new(&puzzle).observe(|_: &Progress| ControlFlow::Break(()));
/// assert_eq!(solver.count(), Err(Error::Stopped));
/// # Ok::<(), Error>(())
/// ```
pub trait Observer: Send + Sync {
    /// Called about every 50 ms while work goes on, from one thread at a time.
    /// `Break` ends the question with [`Error::Stopped`](crate::Error::Stopped).
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        let _ = progress;
        ControlFlow::Continue(())
    }

    /// Called once for each question, answered or not. For a listing, that is when it is dropped
    /// or comes to its end.
    fn finished(&self, summary: &Summary) {
        let _ = summary;
    }
}

impl<F: Fn(&Progress) -> ControlFlow<()> + Send + Sync> Observer for F {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        self(progress)
    }
}

impl<O: Observer + ?Sized> Observer for Arc<O> {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        (**self).progress(progress)
    }

    fn finished(&self, summary: &Summary) {
        (**self).finished(summary);
    }
}

/// How far a question has got.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    pub(crate) engine: Option<Engine>,
    pub(crate) elapsed: Duration,
    pub(crate) fraction: Option<f64>,
    pub(crate) best: Option<Placement>,
    pub(crate) bound: Option<i64>,
}

impl Progress {
    /// The engine at work.
    pub fn engine(&self) -> Option<Engine> {
        self.engine
    }

    /// The time since the question was asked.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// An estimate of the share that is done, from 0 to 1, where there is one.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }

    /// While `max` or `min` is being settled, the best placement so far. It is not proved best.
    pub fn best(&self) -> Option<&Placement> {
        self.best.as_ref()
    }

    /// While `max` or `min` is being settled, a number of those pieces that no placement can better.
    pub fn bound(&self) -> Option<u64> {
        self.bound?.try_into().ok()
    }

    /// The same for any objective: a [value](Placement::value) that no placement can better.
    pub fn value_bound(&self) -> Option<i64> {
        self.bound
    }
}

/// How a question ended.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    pub(crate) last: Progress,
    pub(crate) placed: Option<u64>,
    pub(crate) reason: Option<String>,
    pub(crate) is_first: bool,
    /// The engine whose answer was verified, and the one that did it.
    pub(crate) verified: Option<[Engine; 2]>,
}

impl Summary {
    /// The engine that did the main work, if any was reached.
    pub fn engine(&self) -> Option<Engine> {
        self.verified.map(|[first, _]| first).or(self.last.engine)
    }

    /// Under [`Solver::verify`](crate::Solver::verify), the engine that confirmed the main work. There
    /// is none for an answer that is its own proof, as a solution is.
    pub fn verified_by(&self) -> Option<Engine> {
        self.verified.map(|[_, second]| second)
    }

    /// The time that the question took.
    pub fn elapsed(&self) -> Duration {
        self.last.elapsed
    }

    /// The number of pieces on the board, when the puzzle makes it the same in all solutions.
    pub fn placed(&self) -> Option<u64> {
        self.placed
    }

    /// Whether the solution of [`Solver::solve`](crate::Solver::solve) is known to be the first in order.
    pub fn is_first(&self) -> bool {
        self.is_first
    }

    /// Why there is no solution, where that is plain.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }

    /// If the work ended before `max` or `min` was settled, the best placement found. It is not
    /// proved best.
    pub fn best(&self) -> Option<&Placement> {
        self.last.best()
    }

    /// If the work ended before `max` or `min` was settled, a number of pieces that no placement
    /// can better.
    pub fn bound(&self) -> Option<u64> {
        self.last.bound()
    }

    /// The same for any objective: a [value](Placement::value) that no placement can better.
    pub fn value_bound(&self) -> Option<i64> {
        self.last.bound
    }
}
