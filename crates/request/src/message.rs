//! The lines of a response.

use serde::Serialize;
use standoff_core::Progress;
use standoff_text::Failure;
use standoff_text::failure::Result;
use standoff_text::question::{FrontEnd, Report};
use standoff_text::wording::abridged;
use standoff_text::write::{json, to_line};

/// Whoever waits for a response.
pub trait Client: Send + Sync {
    /// Takes a line of JSON, without its end.
    fn send(&self, line: String);

    /// Whether nobody waits any longer, so that the work should stop.
    fn is_gone(&self) -> bool;
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Message<'a, T = ()> {
    Progress { fraction: Option<f64>, best: Option<u64>, bound: Option<u64> },
    Answer(T),
    Report { outcome: &'a str, hints: &'a [String] },
    Failure(Complaint),
}

/// A failure in the command's words.
#[derive(Serialize)]
pub struct Complaint {
    message: String,
    help: Vec<String>,
    /// The number of the line to blame, and its text.
    line: Option<(usize, String)>,
}

impl From<&Failure> for Complaint {
    fn from(failure: &Failure) -> Self {
        let (message, help, place) = failure.parts();
        let place = place.filter(|place| place.source_name() == crate::request::SOURCE);
        Self {
            message: abridged(message),
            help: help.iter().map(|help| abridged(help)).collect(),
            line: place.map(|place| place.line()).map(|line| (line.number, abridged(line.text))),
        }
    }
}

impl Complaint {
    pub fn line_number(&self) -> Option<usize> {
        self.line.as_ref().map(|line| line.0)
    }
}

impl<'a> Message<'a> {
    pub fn report(report: &'a Option<Report>) -> Self {
        match report {
            Some(Report { outcome, hints, .. }) => Self::Report { outcome, hints },
            None => Self::Report { outcome: "", hints: &[] },
        }
    }

    pub fn failure(failure: &Failure) -> Self {
        Self::Failure(failure.into())
    }
}

impl<T: Serialize> Message<'_, T> {
    pub fn to_line(&self) -> String {
        to_line(|out| json::write(out, self))
    }
}

/// A client, as the front end that questions know.
pub struct Reporter<C: ?Sized>(pub C);

impl<C: Client + ?Sized> Reporter<C> {
    pub fn send(&self, message: &Message<impl Serialize>) {
        self.0.send(message.to_line());
    }

    /// Sends a part of the answer, unless nobody waits for it.
    pub fn show(&self, answer: impl Serialize) -> Result<()> {
        self.send(&Message::Answer(answer));
        if self.0.is_gone() { Err(Failure::interrupted()) } else { Ok(()) }
    }
}

impl<C: Client> FrontEnd for Reporter<C> {
    fn is_interrupted(&self) -> bool {
        self.0.is_gone()
    }

    fn progress(&self, _: &str, progress: &Progress) {
        let (fraction, bound) = (progress.fraction(), progress.bound());
        let best = progress.best().map(|best| best.optimised_pieces());
        let message: Message = Message::Progress { fraction, best, bound };
        self.send(&message);
    }
}
