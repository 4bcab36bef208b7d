//! What is said beside an answer, once it is whole.

use standoff_text::failure::{Failure, Status};
use standoff_text::phrase::Phrase;

use crate::computation::Computation;

/// How a question ended, if it did not fail.
pub struct Report {
    /// Whether the answer is yes, no or incomplete.
    pub status: Status,
    /// What was found, such as `92 solutions`.
    pub outcome: String,
    /// The same in a line with the puzzle, the time and the engine, if anything was answered.
    pub summary: Option<String>,
    /// What the user may want to do or know.
    pub hints: Vec<Phrase>,
    /// Why parts of the answer are missing.
    pub gaps: Vec<Failure>,
}

impl Report {
    /// For the work on one puzzle.
    pub(crate) fn new(computation: &Computation, outcome: String, is_positive: bool) -> Self {
        let status = if is_positive { Status::Answered } else { Status::Negative };
        let report = Self::of_many(status, Some(computation.tell(&outcome)));
        Self { outcome, ..report }
    }

    /// For work on several puzzles.
    pub(crate) fn of_many(status: Status, summary: Option<String>) -> Self {
        Self { status, outcome: String::new(), summary, hints: Vec::new(), gaps: Vec::new() }
    }

    /// For an answer that took no work to speak of.
    pub(crate) fn silent((): ()) -> Self {
        Self::of_many(Status::Answered, None)
    }

    pub(crate) fn hint(mut self, hints: impl IntoIterator<Item = impl Into<Phrase>>) -> Self {
        self.hints.extend(hints.into_iter().map(Into::into));
        self
    }
}
