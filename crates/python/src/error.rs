//! Failures as exceptions, in Python's words.

use pyo3::exceptions::{PyKeyboardInterrupt, PyRuntimeError};
use pyo3::import_exception;
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use standoff_core::Error;
use standoff_text::Failure;
use standoff_text::failure::Status;
use standoff_text::phrase::{Mention, Topic};
use standoff_text::source::VALUE;
use standoff_text::write::json::{self, Pieces};
use standoff_text::write::to_line;

import_exception!(standoff._errors, PuzzleError);
import_exception!(standoff._errors, LimitError);

/// The keyword or method for what a message mentions.
pub fn keywords(mention: &Mention) -> Option<String> {
    match (mention.topic, mention.name) {
        (Topic::Ask, "draw" | "examples" | "pieces" | "web") => None,
        (Topic::Ask, name) | (_, name @ ("nth" | "shard" | "estimate")) => {
            Some(format!("`{name}()`"))
        }
        (_, "all") => Some("`solutions()`".into()),
        (_, "random") => Some("`sample()`".into()),
        (_, "format") if mention.value.as_deref() != Some("lp") => None,
        (_, "limit" | "like" | "piece") => None,
        (Topic::Option, name) if mention.value.is_none() => Some(format!("`{name}=`")),
        _ => Some(mention.assigned("=")),
    }
}

/// A plain value as one of our types.
pub fn from_python<T: DeserializeOwned>(value: &Bound<PyAny>) -> PyResult<T> {
    pythonize::depythonize(value).map_err(|error| exception(Failure::input(error.to_string())))
}

/// An exception with the failure's message. It points into a file or a text, but not into keywords.
pub fn exception(failure: impl Into<Failure>) -> PyErr {
    let mut failure = failure.into();
    let advice = match failure.cause() {
        Some(Error::MissingShards { .. }) => {
            Some("those numbers start at 1, so `shard()` takes one less")
        }
        Some(Error::UnsupportedBoard { reason, .. }) if reason.contains("`supports`") => Some(
            "if its attacks are right there, give it a method `supports(self, board)` that returns True",
        ),
        _ => None,
    };
    failure = advice.into_iter().fold(failure, Failure::help);
    let (message, help, place) = failure.parts(keywords);
    let text = match place.filter(|place| place.source_name() != VALUE) {
        Some(_) => failure.to_text(keywords, false).trim_start_matches("error: ").to_owned(),
        None => help.iter().fold(message, |text, help| text + "\nhelp: " + help),
    };
    match (failure.status(), failure.unproved()) {
        (Status::Limit, Some(unproved)) => {
            let board = unproved.best.puzzle().board().to_string();
            let best = to_line(|out| json::write(out, &Pieces(&unproved.best)));
            LimitError::new_err((text, (board, best, unproved.bound)))
        }
        (Status::Limit, None) => LimitError::new_err(text),
        (Status::Disagreement, _) => PyRuntimeError::new_err(text),
        (Status::Interrupted, _) => PyKeyboardInterrupt::new_err(()),
        _ => PuzzleError::new_err(text),
    }
}
