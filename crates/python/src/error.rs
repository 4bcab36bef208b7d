//! Failures as exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::{PyErr, import_exception};
use standoff_text::Failure;
use standoff_text::failure::Status;
use standoff_text::wording::abridged;

import_exception!(standoff._errors, PuzzleError);
import_exception!(standoff._errors, LimitError);

/// What messages call a puzzle file that was made of keywords. Its lines mean nothing to the user.
pub const KEYWORDS: &str = "the keywords";

/// An exception with the command's message.
pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let failure = failure.into();
    let (message, help, place) = failure.parts();
    let text = match place.filter(|place| place.source_name() != KEYWORDS) {
        Some(_) => failure.to_string().trim_start_matches("error: ").to_owned(),
        None => {
            help.iter().fold(abridged(message), |text, help| text + "\nhelp: " + &abridged(help))
        }
    };
    match failure.status() {
        Status::Limit => LimitError::new_err(text),
        Status::Disagreement => PyRuntimeError::new_err(text),
        Status::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PuzzleError::new_err(text),
    }
}
