//! The searches of the textbooks, one step at a time. They are for watching: no count or listing uses them.
//!
//! To see how they work, read `search.rs` and `min_conflicts.rs`. Those know nothing of words, which `account.rs` adds.

// From the bottom.
mod method;
mod order;
mod step;

mod board;

mod domains;

mod min_conflicts;
mod search;

mod account;

use std::fmt;
use std::iter::FusedIterator;

use self::board::Board;
use self::min_conflicts::{MinConflicts, Turn};
use self::search::{Event, Search};
use crate::model::{Error, Result};
use crate::plan::Settled;
use crate::runtime::Run;

pub use method::{Effort, SearchMethod};
pub use step::{Action, Step};

/// The steps of a search, from [`Puzzle::trace`](crate::Puzzle::trace) or [`Solver::trace_by`](crate::Solver::trace_by).
///
/// A [complete](SearchMethod::is_complete) method meets every solution, and all but MRV meet them in the order of
/// [`Solver::solutions`](crate::Solver::solutions).
/// Each step is quick, but there may be very many between two solutions.
///
/// ```
/// use standoff_core::{Action, Board, Puzzle, Standard};
///
/// let puzzle = Puzzle::builder(Board::square(4)?).piece(Standard::Queen, 4).build()?;
/// let steps: Vec<_> = puzzle.trace()?.collect();
/// assert_eq!(steps[0].to_string(), "place queen a1");
/// assert_eq!(steps[1].to_string(), "try queen b1: attacked by the queen on a1");
/// assert_eq!(steps.iter().filter(|step| step.action() == Action::Solution).count(), 2);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[must_use = "steps are taken only as they are asked for"]
pub struct Trace {
    method: SearchMethod,
    source: Source,
}

enum Source {
    Search(Search),
    MinConflicts(MinConflicts),
}

impl Trace {
    pub(crate) fn new(settled: &Settled, method: SearchMethod, seed: u64) -> Result<Self> {
        let board = Board::new(settled);
        let source = match method.is_complete() {
            true => Source::Search(Search::new(board, method)),
            false => Source::MinConflicts(
                MinConflicts::new(board, seed)
                    .map_err(|reason| Error::UnsuitedMethod { reason })?,
            ),
        };
        Ok(Self { method, source })
    }

    /// Counts the work up to so many solutions. It makes no steps, which would take many times longer.
    pub(crate) fn effort(self, most_solutions: u64, run: &Run) -> Result<Effort> {
        let mut effort = Effort::default();
        match self.source {
            Source::Search(mut search) => {
                while effort.solutions < most_solutions {
                    match search.next() {
                        None => break,
                        Some(Event::Place(..)) if effort.placements % 16 == 0 => {
                            effort.placements += run.check().map(|()| 1)?
                        }
                        Some(Event::Place(..)) => effort.placements += 1,
                        Some(Event::TakeBack(..)) => effort.backtracks += 1,
                        Some(Event::Solution) => effort.solutions += 1,
                        Some(Event::Revise(..)) => run.check()?,
                        Some(Event::Refuse(_) | Event::Choose(_)) => {}
                    }
                }
            }
            Source::MinConflicts(mut search) => {
                while effort.solutions == 0 {
                    run.check()?;
                    match search.next().ok_or(Error::GaveUp)? {
                        Turn::Start { .. } => {
                            effort.placements +=
                                (search.standing().count() - search.board.order.givens.len()) as u64
                        }
                        Turn::Move { from, to, .. } => effort.placements += u64::from(from != to),
                        Turn::Solution => effort.solutions += 1,
                    }
                }
            }
        }
        Ok(effort)
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        match &mut self.source {
            Source::MinConflicts(search) => search.next().map(|turn| search.account(turn)),
            Source::Search(search) => loop {
                let event = search.next()?;
                if let Some(step) = search.account(event, self.method) {
                    return Some(step);
                }
            },
        }
    }
}

impl FusedIterator for Trace {}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("method", &self.method).finish_non_exhaustive()
    }
}
