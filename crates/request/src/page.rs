//! Requests and answers as lines of JSON, for the page. Its server and its WebAssembly both come here.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;
use standoff_core::Progress;
use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::{Mention, Topic, Vocabulary, in_a_file};
use standoff_text::write::{json, to_line};
use ts_rs::TS;

use crate::complaint::Complaint;
use crate::front_end::FrontEnd;
use crate::limits::Limits;
use crate::questions::Answer;
use crate::request::{Part, Request};

/// The most bytes in a request. The pixels of a screenshot take the most.
pub const LARGEST_REQUEST: usize = 16 << 20;

/// Whoever waits for a response.
pub trait Client: Send + Sync {
    /// Takes a line of JSON, without its end.
    fn send(&self, line: String);

    /// Whether nobody waits any longer, so that the work should stop.
    fn is_gone(&self) -> bool;
}

/// A line of a response. The last is a report or a failure.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Message<'a> {
    Progress {
        fraction: Option<f64>,
        best: Option<i64>,
        bound: Option<i64>,
    },
    Answer(#[ts(type = "unknown")] Box<Answer<'a>>),
    /// In base 64.
    File(String),
    Report {
        outcome: String,
        hints: Vec<String>,
    },
    Failure(Complaint),
}

impl Message<'_> {
    fn to_line(&self) -> String {
        to_line(|out| json::write(out, self))
    }
}

/// Reads a request.
pub fn read(request: &[u8]) -> Result<Request> {
    if request.len() > LARGEST_REQUEST {
        return Err(too_large());
    }
    serde_json::from_slice(request)
        .map_err(|error| Failure::input(format!("the request cannot be read: {error}")))
}

/// The failure of a request that is past the limit.
pub fn too_large() -> Failure {
    Failure::limit("the request is larger than the limit of 16 MiB")
}

/// The line that tells of a failure.
pub fn refusal(failure: &Failure) -> String {
    Message::Failure(Complaint::new(failure, controls)).to_line()
}

/// Answers a request, or says why it could not be read.
pub fn respond(request: Result<Request>, limits: Limits, client: impl Client + 'static) {
    let page = Arc::new(Page(client));
    let show = |part: Part<Answer>| {
        let message = match part {
            Part::Answer(answer) => Message::Answer(answer.into()),
            Part::File(write) => {
                let mut bytes = Vec::new();
                write(&mut bytes)?;
                Message::File(BASE64_STANDARD.encode(bytes))
            }
        };
        page.0.send(message.to_line());
        if page.0.is_gone() { Err(Failure::interrupted()) } else { Ok(()) }
    };
    page.0.send(match request.and_then(|request| request.ask(limits, page.clone(), show)) {
        Ok(report) => {
            let hints = report.hints.iter().filter_map(|hint| hint.advice(controls)).collect();
            Message::Report { outcome: report.outcome, hints }.to_line()
        }
        Err(failure) => refusal(&failure),
    });
}

/// The page has the text of the puzzle, and a control or a view for only some of the rest.
fn controls(mention: &Mention) -> Option<String> {
    match (mention.topic, mention.name) {
        (Topic::Ask, "check") => Some("the Set view".into()),
        (Topic::Ask, "count") => Some("the Explore view".into()),
        (Topic::Option, "nth") => Some("the number of the solution".into()),
        _ => in_a_file(mention),
    }
}

struct Page<C>(C);

impl<C: Client> FrontEnd for Page<C> {
    fn is_interrupted(&self) -> bool {
        self.0.is_gone()
    }

    fn progress(&self, _: &str, progress: &Progress) {
        let (fraction, bound) = (progress.fraction(), progress.value_bound());
        let best = progress.best().map(|best| best.value());
        self.0.send(Message::Progress { fraction, best, bound }.to_line());
    }

    fn vocabulary(&self) -> Vocabulary {
        controls
    }

    fn may_name_files(&self) -> bool {
        false
    }

    fn left_out(&self, why: &Failure) {
        self.0.send(refusal(why));
    }
}
