//! How a run ends: its exit status, and the message that says what went wrong and where.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use standoff_core::Error;

use crate::input::source::Place;
use crate::output::wording::{abridged, printable};

/// The result of anything that can end the run.
pub type Result<T, E = Failure> = std::result::Result<T, E>;

/// The exit statuses, from the best outcome to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// The question was answered.
    Answered = 0,
    /// The answer is no: no solution, several where one is wanted, or a wrong placement.
    Negative = 1,
    /// A file or flag is wrong.
    BadInput = 2,
    /// A limit of time, memory or size stopped the work.
    Limit = 3,
    /// A signal stopped the work.
    Interrupted = 130,
}

/// Why the run ends without its answer.
#[derive(Debug)]
pub struct Failure {
    status: Status,
    message: String,
    place: Option<Place>,
    help: Vec<String>,
    is_too_large: bool,
}

impl Failure {
    fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into(), place: None, help: Vec::new(), is_too_large: false }
    }

    /// Something that the user typed is wrong.
    pub fn input(message: impl Into<String>) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// Something is past a stated limit.
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(Status::Limit, message)
    }

    /// The user stopped the work.
    pub fn interrupted() -> Self {
        Self::new(Status::Interrupted, "interrupted")
    }

    /// Points at the text that is to blame, unless a closer look has done so already.
    pub fn at<'a>(mut self, place: impl Into<Option<&'a Place>>) -> Self {
        self.place = self.place.or_else(|| place.into().cloned());
        self
    }

    /// Adds a line of advice.
    pub fn help(mut self, advice: impl Into<String>) -> Self {
        self.help.push(advice.into());
        self
    }

    /// Names the part of a larger run that failed.
    pub fn within(mut self, part: &str) -> Self {
        self.message = format!("{part}: {}", self.message);
        self
    }

    /// The status that the process exits with.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the board is past a limit of size, so that a larger one is too.
    pub fn is_too_large(&self) -> bool {
        self.is_too_large
    }

    /// The message as it is shown, with colours that a plain stream strips.
    pub fn render(&self) -> String {
        let title = Level::ERROR.primary_title(abridged(&self.message));
        let advice = self.help.iter().map(|help| abridged(help));
        let groups = match &self.place {
            Some(place) => {
                let line = place.line();
                let snippet = Snippet::source(line.text)
                    .line_start(line.number)
                    .path(printable(place.source_name()))
                    .annotation(AnnotationKind::Primary.span(line.marked));
                vec![title.element(snippet).elements(advice.map(|help| Level::HELP.message(help)))]
            }
            None => {
                let advice = advice.map(|help| Level::HELP.secondary_title(help));
                [title].into_iter().chain(advice).map(Group::with_title).collect()
            }
        };
        // One at a time, or an empty margin is drawn between them.
        let rendered: Vec<_> =
            groups.into_iter().map(|group| Renderer::styled().render(&[group])).collect();
        rendered.join("\n")
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = if error.is_limit() { Status::Limit } else { Status::BadInput };
        let failure = Self::new(status, error.to_string());
        match error {
            Error::TooLarge { .. } => Self { is_too_large: true, ..failure }
                .help("the largest boards are for queens alone, and for `solve` of one solution"),
            Error::Stopped => Self::interrupted(),
            Error::TimedOut => failure.help("a longer --timeout gives it more time"),
            Error::OutOfMemory { limit, .. } => {
                let limit = bytesize::ByteSize(limit);
                Self::limit(format!("the work does not fit in the memory limit of {limit}"))
                    .help("a larger --max-memory gives it more room")
            }
            Error::Unsuited { .. } => failure.help("without --engine, one that applies is chosen"),
            Error::NeedsSeeThrough { name, .. } => Self::input(format!(
                "a piece could stand in the way of a {name}, but only walls block here: \
                 say `see_through = true` if that is what you mean"
            )),
            Error::NoRegions => Self::input("`per_region` and `stars` need a board with regions"),
            _ => failure,
        }
    }
}

/// An error in writing the answer. Errors in reading name their file where they arise.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            // The reader has all that it wants, as `head` does.
            io::ErrorKind::BrokenPipe => Self::new(Status::Answered, "the pipe is closed"),
            _ => Self::input(format!("cannot write the answer: {error}")),
        }
    }
}
