#![doc = include_str!("../README.md")]

// From the bottom.
mod command;
mod message;
mod request;

mod catalogue;
mod reading;

mod answer;

use std::sync::Arc;
use std::time::Duration;

use standoff_text::Failure;
use standoff_text::question::{Context, Limits};
use standoff_text::read::decode::LARGEST_FILE;

pub use message::Client;
use message::{Message, Reporter};

/// The most bytes in a request.
pub const LARGEST_REQUEST: usize = LARGEST_FILE;

/// Answers a request with any number of `progress` and `answer` lines, and then a `report` or a `failure`.
pub fn respond(request: &[u8], limits: Limits, client: impl Client + 'static) {
    let reporter = Arc::new(Reporter(client));
    let context = Context::new(limits, reporter.clone(), Duration::ZERO);
    let outcome = match serde_json::from_slice(request) {
        _ if request.len() > LARGEST_REQUEST => Err(too_large()),
        Ok(request) => answer::answer(request, &context, &*reporter),
        Err(error) => Err(Failure::input(format!("the request cannot be read: {error}"))),
    };
    reporter.send(&outcome.as_ref().map_or_else(Message::failure, Message::report));
}

/// Whether a request is for a count, which gains by more threads.
pub fn is_count(request: &[u8]) -> bool {
    use request::Request::{Compare, Complete, Count};
    matches!(serde_json::from_slice(request), Ok(Count { .. } | Complete { .. } | Compare { .. }))
}

/// The line for a request that is past the limit, and was not read.
pub fn refusal_of_size() -> String {
    Message::failure(&too_large()).to_line()
}

fn too_large() -> Failure {
    Failure::limit("the request is larger than the limit of 4 MiB")
}
