//! How a question ends: its exit status, and the message that says what went wrong and where.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use standoff_core::{Error, Placement};

use crate::phrase::{Phrase, Vocabulary, in_a_file};
use crate::source::{Place, Text};
use crate::wording::{abridged, printable};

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
    /// Two engines gave different answers.
    Disagreement = 4,
    /// A signal stopped the work.
    Interrupted = 130,
}

/// Why there is no answer. It displays as a message that points at the text to blame.
#[derive(Clone, Debug)]
pub struct Failure(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    status: Status,
    message: Phrase,
    place: Option<Place>,
    help: Vec<Phrase>,
    cause: Option<Error>,
    unproved: Option<Unproved>,
}

/// How far the search for an optimum had got when it was stopped. That is no answer.
#[derive(Clone, Debug)]
pub struct Unproved {
    /// What is known, as a line.
    pub title: String,
    /// The best placement that was found.
    pub best: Placement,
    /// A number of optimised pieces that no placement betters.
    pub bound: Option<i64>,
    /// Whether the placement has been shown in place of an answer.
    pub is_shown: bool,
}

impl Failure {
    /// Whether a limit of time, memory or size ended the work, so that the input is not at fault.
    pub fn is_limit(&self) -> bool {
        self.0.status == Status::Limit
    }
    fn new(status: Status, message: impl Into<Phrase>) -> Self {
        let (message, help) = (message.into(), Vec::new());
        Self(Box::new(Details { status, message, place: None, help, cause: None, unproved: None }))
    }

    /// Something that the user typed is wrong.
    pub fn input(message: impl Into<Phrase>) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// Something is past a stated limit.
    pub fn limit(message: impl Into<Phrase>) -> Self {
        Self::new(Status::Limit, message)
    }

    /// The work needs more than so many bytes.
    pub fn out_of_memory(limit: u64) -> Self {
        let limit = bytesize::ByteSize(limit);
        Self::limit(format!("the work does not fit in the memory limit of {limit}"))
            .help("a larger <option max_memory> gives it more room")
    }

    /// The user stopped the work.
    pub fn interrupted() -> Self {
        Self::new(Status::Interrupted, "interrupted")
    }

    /// Points at the text that is to blame, unless a closer look has done so already.
    pub fn at<'a>(mut self, place: impl Into<Option<&'a Place>>) -> Self {
        self.0.place = self.0.place.take().or_else(|| place.into().cloned());
        self
    }

    /// Replaces the message by one that knows more.
    pub fn reworded(mut self, message: String) -> Self {
        self.0.message = message.into();
        self
    }

    /// Adds a line of advice.
    pub fn help(mut self, advice: impl Into<Phrase>) -> Self {
        self.0.help.push(advice.into());
        self
    }

    /// Names the part of a larger run that failed.
    pub fn within(mut self, part: &str) -> Self {
        self.0.message = self.0.message.about(part);
        self
    }

    /// The status that the process exits with.
    pub fn status(&self) -> Status {
        self.0.status
    }

    /// The library's error, if that is what this tells of.
    pub fn cause(&self) -> Option<&Error> {
        self.0.cause.as_ref()
    }

    /// Adds what a search for an optimum had found.
    pub fn with_unproved(mut self, unproved: Option<Unproved>) -> Self {
        // After a disagreement nothing that an engine has said is known.
        self.0.unproved = unproved.filter(|_| self.0.status != Status::Disagreement);
        self
    }

    /// What a search for an optimum had found.
    pub fn unproved(&self) -> Option<&Unproved> {
        self.0.unproved.as_ref()
    }

    /// The message alone, its advice, and the text to blame, in a front end's words.
    pub fn parts(&self, words: Vocabulary) -> (String, Vec<String>, Option<&Place>) {
        let help = self.0.help.iter().filter_map(|help| Some(abridged(&help.advice(words)?)));
        (abridged(&self.0.message.message(words)), help.collect(), self.0.place.as_ref())
    }

    /// All of them together, with colours as escape codes or without.
    pub fn to_text(&self, words: Vocabulary, has_colour: bool) -> String {
        let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
        let (message, advice, _) = self.parts(words);
        let (title, advice) = (Level::ERROR.primary_title(message), advice.into_iter());
        let groups = match &self.0.place {
            Some(place) => {
                let line = place.line();
                let (text, marked) = excerpt(line.text, line.marked);
                let snippet = Snippet::source(text)
                    .line_start(line.number)
                    .path(printable(place.source_name()))
                    .annotation(AnnotationKind::Primary.span(marked));
                vec![title.element(snippet).elements(advice.map(|help| Level::HELP.message(help)))]
            }
            None => {
                let advice = advice.map(|help| Level::HELP.secondary_title(help));
                [title].into_iter().chain(advice).map(Group::with_title).collect()
            }
        };
        // One at a time, or an empty margin is drawn between them.
        let rendered: Vec<_> = groups.into_iter().map(|group| renderer.render(&[group])).collect();
        rendered.join("\n")
    }
}

/// A line as it can be shown, and the marked part of it. It has no control characters but tabs, and
/// of a very long line only what is near the start of the mark.
fn excerpt(line: &str, marked: Range<usize>) -> (String, Range<usize>) {
    const NEAR: usize = 1000;
    let start = line.floor_char_boundary(marked.start.saturating_sub(NEAR));
    let end = line.ceil_char_boundary(marked.start + NEAR);
    let cuts = [start, marked.start, marked.end.min(end), end];
    let shown = |part: usize| {
        line[cuts[part]..cuts[part + 1]].split('\t').map(printable).collect::<Vec<_>>().join("\t")
    };
    let [before, within, after] = [0, 1, 2].map(shown);
    let marked = before.len()..before.len() + within.len();
    (before + &within + &after, marked)
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_text(in_a_file, false))
    }
}

impl std::error::Error for Failure {}

impl Place {
    /// A complaint about what stands here.
    pub fn error(&self, message: impl Into<Phrase>) -> Failure {
        Failure::input(message).at(self)
    }
}

impl Text {
    /// A complaint about this text.
    pub fn error(&self, message: impl Into<Phrase>) -> Failure {
        self.place().error(message)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Disagreement { .. } => Status::Disagreement,
            _ if error.is_limit() => Status::Limit,
            _ => Status::BadInput,
        };
        let mut failure = Self::new(status, error.to_string());
        let help: &[&'static str] = match error {
            Error::Stopped => return Self::interrupted(),
            Error::OutOfMemory { limit, .. } => return Self::out_of_memory(limit),
            Error::NoRegions => return Self::input("`per_region` needs a board with regions"),
            Error::TooLarge { ref what, .. } if what.starts_with("the number of kinds") => &[
                "two questions can be asked of a larger rectangle: one solution for queens, and a plain count of up to 12 leapers",
                "a plain count has no <option distinct>, <option by_square> or <option shard>",
                "it also has no checkpoint, hole, given or further rule",
            ],
            Error::TooManyMaps { .. } => &[
                "a box with d equal sides has 2^d times d! rotations and reflections",
                "k alike kinds can be swapped in k! ways; use fewer kinds, or leave `kinds` out of <option up_to>",
            ],
            Error::NeedsSeeThrough { .. } => &[
                "describe it by its moves, or let attacks pass through pieces with <key see_through>",
            ],
            Error::TimedOut => &["a longer <option timeout> gives it more time"],
            Error::Unsuited { .. } => &["without <option engine>, one that applies is chosen"],
            Error::NoOptimum => &[
                "give a piece the amount `max` or `min`, or give an objective by <key maximize> or <key minimize>",
                "an example is <option piece=knight=max>",
            ],
            Error::Unverified { .. } => &[
                "without <option verify> the answer is given; <ask export> writes the puzzle for another solver",
            ],
            Error::Disagreement { .. } => &["please report it, with the puzzle"],
            Error::NotGenerated { .. } => &[
                "that grade is rare here, or impossible; try another, or a larger board",
                "another <option seed> may give one",
            ],
            _ => &[],
        };
        failure.0.help = help.iter().map(|&help| help.into()).collect();
        failure.0.cause = Some(error);
        failure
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disagreement_is_status_4_and_names_both_engines() {
        use standoff_core::Engine;

        let failure =
            Failure::from(Error::Disagreement { first: Engine::Sweep, second: Engine::Sat });
        assert_eq!(failure.status() as u8, 4);
        assert!(failure.to_string().contains("sweep and sat"));
    }
}
