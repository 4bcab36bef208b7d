//! The iterators of solutions.

use std::fmt;
use std::iter::FusedIterator;

use super::{Listing, Solver, index};
use crate::model::{Count, Placement, Result};
use crate::plan::Census;
use crate::runtime::Run;

/// Solutions in order, from [`Solver::solutions`].
///
/// A listing that is cut short, by a limit or by the observer, has the error as its last item.
#[must_use = "solutions are found only as they are asked for"]
pub struct Solutions {
    solver: Solver,
    start: Count,
    listing: Option<Listing>,
    /// `None` after the end.
    run: Option<Run>,
}

impl Solutions {
    pub(super) fn new(solver: Solver, start: Count) -> Self {
        Self { run: Some(solver.run()), solver, start, listing: None }
    }
}

impl Iterator for Solutions {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        until_the_end(&mut self.run, |run| {
            let listing = match &mut self.listing {
                Some(listing) => listing,
                none => none.insert(self.solver.listing(&self.start, run)?),
            };
            listing.next(run)
        })
    }
}

/// Random solutions with their indices, from [`Solver::samples`].
#[must_use = "solutions are drawn only as they are asked for"]
pub struct Samples {
    solver: Solver,
    random: fastrand::Rng,
    total: Option<Count>,
    run: Option<Run>,
}

impl Samples {
    pub(super) fn new(solver: Solver, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { run: Some(solver.run()), solver, random, total: None }
    }
}

impl Iterator for Samples {
    type Item = Result<(Count, Placement)>;

    fn next(&mut self) -> Option<Self::Item> {
        until_the_end(&mut self.run, |run| {
            let total = match &mut self.total {
                Some(total) => total,
                none => none.insert(self.solver.census(Census::Total, run)?.into_iter().sum()),
            };
            if total.is_zero() {
                return Ok(None);
            }
            let place = index::draw(total, &mut self.random);
            let placement = self.solver.listing(&place, run)?.next(run)?;
            Ok(placement.map(|placement| (place, placement)))
        })
    }
}

/// Takes one step of a stream. The first step that gives no item finishes the run.
fn until_the_end<T>(
    run: &mut Option<Run>,
    step: impl FnOnce(&Run) -> Result<Option<T>>,
) -> Option<Result<T>> {
    let running = run.as_ref()?;
    // The caller's own time between items counts too, so the clock is read for each.
    let item = running.check().and_then(|()| step(running)).transpose();
    if !matches!(item, Some(Ok(_))) {
        *run = None;
    }
    item
}

impl FusedIterator for Solutions {}
impl FusedIterator for Samples {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("start", &self.start).finish_non_exhaustive()
    }
}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Samples").field("total", &self.total).finish_non_exhaustive()
    }
}
