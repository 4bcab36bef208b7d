//! A failure as JSON.

use serde::Serialize;
use standoff_text::Failure;
use standoff_text::phrase::Vocabulary;
use standoff_text::wording::abridged;
use ts_rs::TS;

/// What messages call the text of a puzzle that came in a request.
pub const PUZZLE: &str = "the puzzle";

/// A failure in a front end's words.
#[derive(Serialize, TS)]
pub struct Complaint {
    message: String,
    help: Vec<String>,
    /// The number of the puzzle's line to blame, and its text.
    pub(crate) line: Option<(usize, String)>,
}

impl Complaint {
    pub(crate) fn new(failure: &Failure, words: Vocabulary) -> Self {
        let (message, help, place) = failure.parts(words);
        let line = place.filter(|place| place.source_name() == PUZZLE).map(|place| place.line());
        Self { message, help, line: line.map(|line| (line.number, abridged(line.text))) }
    }
}
