//! Works out the cells of a comparison. Each has its own time, and fails alone.

use std::fmt;
use std::time::{Duration, Instant};

use serde::ser::{Serialize, SerializeMap, Serializer};
use standoff_core::{Amount, Count, Error};

use super::entrant::Entrant;
use crate::args::LimitArgs;
use crate::failure::{Failure, Result, Status};
use crate::formats::json;
use crate::input::description::Description;
use crate::input::size::Size;
use crate::output::console;
use crate::work::{Job, interrupt};

const TOO_LARGE: &str = "too large";

/// What is asked of each entrant.
#[derive(Clone, Copy)]
pub enum Question {
    Count,
    Distinct,
    Most,
    Fewest,
}

/// The names of a column.
pub struct Figure {
    pub key: &'static str,
    pub title: &'static str,
}

impl Question {
    /// The columns that the answer fills.
    pub fn figures(self) -> &'static [Figure] {
        match self {
            Self::Count => &[Figure { key: "count", title: "ways" }],
            Self::Distinct => &[Figure { key: "distinct", title: "distinct" }],
            Self::Most => &[
                Figure { key: "most", title: "most" },
                Figure { key: "most_count", title: "ways to fit most" },
            ],
            Self::Fewest => &[Figure { key: "fewest", title: "fewest to cover" }],
        }
    }

    /// Whether a table of piece by size has room for it.
    pub fn is_shown_by_size(self) -> bool {
        matches!(self, Self::Count | Self::Fewest)
    }
}

#[derive(Clone)]
pub enum Cell {
    Ways(Count),
    Pieces(u64),
    /// There is no such number, or it was not reached; the word says which.
    Missing(&'static str),
}

impl Cell {
    pub fn is_known(&self) -> bool {
        !matches!(self, Self::Missing(_))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ways(count) => count.fmt(f),
            Self::Pieces(pieces) => pieces.fmt(f),
            Self::Missing(why) => f.write_str(why),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Ways(count) => serializer.collect_str(count),
            Self::Pieces(pieces) => serializer.serialize_u64(*pieces),
            Self::Missing(_) => serializer.serialize_none(),
        }
    }
}

/// One entrant on one board.
pub struct Figures {
    pub name: String,
    pub board: String,
    /// Each with its key.
    pub cells: Vec<(&'static str, Cell)>,
    pub time: Duration,
}

impl Figures {
    /// Whether the board is past the limit of size, so that a range can end.
    pub fn is_too_large(&self) -> bool {
        self.cells.iter().all(|(_, cell)| matches!(cell, Cell::Missing(TOO_LARGE)))
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &self.name)?;
        object.serialize_entry("board", &self.board)?;
        self.cells.iter().try_for_each(|(key, cell)| object.serialize_entry(key, cell))?;
        object.serialize_entry("seconds", &json::seconds(self.time))?;
        object.end()
    }
}

/// Puts the same questions to every entrant, and remembers what went unanswered.
pub struct Referee {
    limits: LimitArgs,
    questions: Vec<Question>,
    /// The first failure of each sort, by the word that stands in its cells.
    gaps: Vec<(&'static str, Failure)>,
}

impl Referee {
    pub fn new(limits: LimitArgs, questions: Vec<Question>) -> Self {
        Self { limits, questions, gaps: Vec::new() }
    }

    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub fn measure(&mut self, entrant: &Entrant, size: Size) -> Result<Figures> {
        let (started, mut cells) = (Instant::now(), Vec::new());
        for question in self.questions.clone() {
            interrupt::check()?;
            let keys = question.figures().iter().map(|figure| figure.key);
            cells.extend(keys.zip(self.answer(entrant, size, question)?));
        }
        Ok(Figures {
            name: entrant.name.clone(),
            board: size.to_string(),
            cells,
            time: started.elapsed(),
        })
    }

    /// Says why cells are missing, and returns the status that they call for.
    pub fn report_gaps(&self) -> Status {
        self.gaps.iter().for_each(|(_, failure)| console::report(failure));
        self.gaps.iter().map(|(_, failure)| failure.status()).max().unwrap_or(Status::Answered)
    }

    fn answer(&mut self, entrant: &Entrant, size: Size, question: Question) -> Result<Vec<Cell>> {
        let puzzle = variant(&entrant.description, question).puzzle_on(size);
        let puzzle = match puzzle {
            Ok(puzzle) => puzzle,
            Err(failure) if failure.status() == Status::Limit => {
                return Ok(vec![
                    self.gap(TOO_LARGE, failure.within(&entrant.name));
                    question.figures().len()
                ]);
            }
            Err(failure) => return Err(failure),
        };
        let label = format!("{} on {size}", entrant.name);
        let limits = self.limits.clone();
        let start = || Job::new(&puzzle, &limits, label.clone());
        // The optimum alone is often within reach where the number of ways to it is not.
        let optimum = || {
            Ok(start()
                .solver()
                .solve()?
                .map_or(Cell::Missing("none"), |best| Cell::Pieces(best.len() as u64)))
        };
        let job = start();
        let outcomes = match question {
            Question::Count => vec![job.solver().count().map(Cell::Ways)],
            Question::Distinct => vec![job.solver().distinct(true).count().map(Cell::Ways)],
            Question::Most => {
                let ways = job.solver().count();
                let most = match (&ways, job.summary().placed()) {
                    (Ok(ways), _) if ways.is_zero() => Ok(Cell::Missing("none")),
                    (Ok(_), Some(placed)) => Ok(Cell::Pieces(placed)),
                    _ => optimum(),
                };
                vec![most, ways.map(Cell::Ways)]
            }
            Question::Fewest => vec![optimum()],
        };
        outcomes
            .into_iter()
            .map(|outcome| outcome.or_else(|error| self.excuse(error, &label)))
            .collect()
    }

    fn excuse(&mut self, error: Error, label: &str) -> Result<Cell> {
        let word = match error {
            Error::TimedOut => "timed out",
            Error::Unsuited { .. } => "n/a",
            Error::TooLarge { .. } => TOO_LARGE,
            Error::OutOfMemory { .. } => "out of memory",
            _ if error.is_limit() => "gave up",
            _ => return Err(error.into()),
        };
        Ok(self.gap(word, Failure::from(error).within(label)))
    }

    fn gap(&mut self, word: &'static str, failure: Failure) -> Cell {
        if self.gaps.iter().all(|(known, _)| *known != word) {
            self.gaps.push((word, failure));
        }
        Cell::Missing(word)
    }
}

/// The puzzle that answers a question: an optimum is over all kinds together.
fn variant(description: &Description, question: Question) -> Description {
    let mut variant = description.clone();
    let amount = match question {
        Question::Count | Question::Distinct => return variant,
        Question::Most => Amount::Max,
        Question::Fewest => {
            variant.rules.cover = Some(true);
            Amount::Min
        }
    };
    variant.pieces = description.entries();
    variant.pieces.iter_mut().for_each(|entry| entry.amount.value = amount);
    variant
}
