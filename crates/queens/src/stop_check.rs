//! Asks now and then whether to stop.

use std::cell::Cell;

/// The work was told to stop before it was done.
#[derive(Debug, PartialEq, Eq)]
pub struct Stopped;

/// Tells whether the work is to stop.
pub type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// The steps between two questions: a few milliseconds, as a step takes a few nanoseconds.
const STEPS_TO_A_CHECK: usize = 1 << 19;

/// Counts steps of work, so that the costly question is rare.
pub(crate) struct StopCheck<'a> {
    stop: Stop<'a>,
    steps: Cell<usize>,
}

impl<'a> StopCheck<'a> {
    pub(crate) fn new(stop: Stop<'a>) -> Self {
        Self { stop, steps: Cell::new(0) }
    }

    #[inline(always)]
    pub(crate) fn spend(&self, steps: usize) -> Result<(), Stopped> {
        self.steps.set(self.steps.get() + steps);
        if self.steps.get() < STEPS_TO_A_CHECK { Ok(()) } else { self.ask() }
    }

    #[cold]
    pub(crate) fn ask(&self) -> Result<(), Stopped> {
        self.steps.set(0);
        if (self.stop)() { Err(Stopped) } else { Ok(()) }
    }
}
