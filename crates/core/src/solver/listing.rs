//! Listing in order, from any index, and up to symmetry.

use std::sync::Arc;

use super::cursor::{self, Cursor};
use super::index;
use super::witness::{checked, explain_none};
use crate::engine::{Walked, declined};
use crate::model::{Count, Engine, Placement, Result};
use crate::plan::{Census, Settled};
use crate::problem::{Selection, SymmetryGroup};
use crate::runtime::{Run, SLICE, Work};

/// How long `solve` tries for the first solution, before any will do. It is no more than the
/// process takes to start.
const CHEAP: Work = 5 * SLICE;

/// Passing so many classes takes tens of milliseconds, and past that a count may save the trouble.
const WORTH_COUNTING: u64 = 10_000;

/// The first solution, if it turns up at once.
pub(super) fn first_if_cheap(settled: &Settled, run: &Run) -> Result<Option<Selection>> {
    let may_walk = run.allows(Engine::Backtrack) && !settled.compiled.puzzle.is_large();
    let ([case], true) = (&settled.cases[..], may_walk) else { return Ok(None) };
    let Some(mut walk) = declined(cursor::walk(case, run))? else { return Ok(None) };
    match walk.advance(&mut { CHEAP }) {
        Walked::Solution(selection) => {
            run.credit(Engine::Backtrack);
            Ok(Some(selection))
        }
        _ => Ok(None),
    }
}

pub(super) fn first_of_class(group: &SymmetryGroup, selection: &Selection) -> Selection {
    group.images(selection).fold(selection.clone(), Ord::min)
}

/// The solutions of a puzzle from some index on.
pub(super) struct Listing {
    settled: Arc<Settled>,
    group: Arc<SymmetryGroup>,
    source: Source,
    /// Whether the listing began at the first solution, and has given none.
    is_empty_so_far: bool,
}

enum Source {
    Cursor(Cursor),
    /// The index of the next solution, for an engine that can only count.
    Counting(Count),
}

impl Listing {
    pub(super) fn new(
        settled: Arc<Settled>,
        group: Arc<SymmetryGroup>,
        start: &Count,
        run: &Run,
    ) -> Result<Self> {
        let distinct = group.is_asked;
        let jump = if distinct { Count::default() } else { start.clone() };
        let source = if run.forced().is_some_and(Engine::only_counts) {
            Source::Counting(jump)
        } else if jump.is_zero() {
            Source::Cursor(Cursor::new(&settled.cases, run)?)
        } else if let Some(selection) = index::nth(&settled, jump, run)? {
            let mut cursor = Cursor::new(&settled.cases, run)?;
            cursor.seek(&selection);
            Source::Cursor(cursor)
        } else {
            Source::Cursor(Cursor::default())
        };
        let mut listing = Self { settled, group, source, is_empty_so_far: start.is_zero() };
        // Classes cannot be jumped over, but an index past their end can be seen by counting.
        if distinct && !start.is_zero() {
            let far = start.to_u64().is_none_or(|start| start > WORTH_COUNTING);
            let total = || Census::Total.take(&listing.settled, &listing.group, run);
            if far && total()?[0] <= *start {
                listing.source = Source::Cursor(Cursor::default());
            }
            for _ in 0..start.to_u64().unwrap_or(u64::MAX) {
                if listing.next_selection(run)?.is_none() {
                    break;
                }
            }
        }
        Ok(listing)
    }

    pub(super) fn next(&mut self, run: &Run) -> Result<Option<Placement>> {
        let selection = self.next_selection(run)?;
        if std::mem::take(&mut self.is_empty_so_far) && selection.is_none() {
            explain_none(&self.settled, run);
        }
        let placement = selection.map(|selection| self.settled.compiled.placement(&selection));
        match &self.source {
            Source::Cursor(cursor) if !cursor.was_helped() => Ok(placement),
            _ => placement.map(checked).transpose(),
        }
    }

    fn next_selection(&mut self, run: &Run) -> Result<Option<Selection>> {
        loop {
            let selection = match &mut self.source {
                Source::Cursor(cursor) => cursor.next(run)?,
                Source::Counting(place) => {
                    let next = place.clone() + 1u32.into();
                    index::nth(&self.settled, std::mem::replace(place, next), run)?
                }
            };
            let repeats = |selection: &Selection| {
                self.group.images(selection).any(|image| image < *selection)
            };
            if !selection.as_ref().is_some_and(repeats) {
                return Ok(selection);
            }
        }
    }
}
