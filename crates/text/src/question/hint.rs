//! The next deduction from a player's position, or the first mistake in it.

use serde::{Serialize, Serializer};
use standoff_core::{self as core, Placement, Square};

use super::{Context, ExplainStep, Question, Report, Subject, notes};
use crate::failure::{Failure, Result};
use crate::read::{attempt, values};
use crate::source::Text;
use crate::write::{json, position};

/// Asks what to tell a player.
pub struct Hint<'a> {
    /// The puzzle.
    pub subject: &'a Subject,
    /// The player's pieces.
    pub placed: Placement,
    /// The squares of the crosses.
    pub excluded: Vec<Square>,
}

/// What a player is told.
pub struct Advice {
    /// The answer.
    pub hint: core::Hint,
    /// The player's pieces, or else the givens.
    pub placed: Placement,
    /// The player's crosses.
    pub excluded: Vec<Square>,
}

impl<'a> Hint<'a> {
    /// Reads the player's pieces, and the squares of the crosses.
    pub fn new(subject: &'a Subject, placed: Option<&Text>, excluded: &[Text]) -> Result<Self> {
        let Subject { description, puzzle } = subject;
        let mut squares = placed.map(|text| attempt::crosses(text, puzzle)).unwrap_or_default();
        let placed = match placed.filter(|text| !text.trim().is_empty()) {
            Some(text) => attempt::parse(text, puzzle, &description.catalogue)?,
            None => position::givens(puzzle),
        };
        for text in excluded.iter().filter(|text| !text.trim().is_empty()) {
            for square in values::squares(text)? {
                if !puzzle.board().contains(square.value) {
                    let message = format!("{} is off the {} board", square.value, puzzle.board());
                    return Err(Failure::input(message).at(&square.place));
                }
                squares.push(square.value);
            }
        }
        Ok(Self { subject, placed, excluded: squares })
    }
}

impl Advice {
    /// The answer in a word.
    pub fn word(&self) -> &'static str {
        match self.hint {
            core::Hint::Mistake(_) => "mistake",
            core::Hint::Step(_) => "step",
            core::Hint::Solved => "solved",
            core::Hint::Unsolvable => "none",
            _ => "several",
        }
    }

    /// The same in sentences.
    pub fn text(&self) -> String {
        match &self.hint {
            core::Hint::Mistake(mistake) => mistake.to_string(),
            core::Hint::Step(step) => step.to_string(),
            core::Hint::Solved => "The puzzle is solved.".into(),
            core::Hint::Unsolvable => "The puzzle has no solution.".into(),
            _ => "Nothing follows: several solutions are left, and they share nothing more.".into(),
        }
    }

    /// The squares that are wrong, or that the step decides.
    pub fn squares(&self) -> Vec<Square> {
        match &self.hint {
            core::Hint::Mistake(mistake) => mistake.squares().to_vec(),
            core::Hint::Step(step) => step.placed().chain(step.excluded()).map(|it| it.1).collect(),
            _ => Vec::new(),
        }
    }
}

impl Question for Hint<'_> {
    type Answer<'a> = Advice;

    fn ask(&self, context: &Context, mut show: impl FnMut(Advice) -> Result<()>) -> Result<Report> {
        let Subject { description, puzzle } = self.subject;
        let computation = context.start(puzzle, self.subject.title());
        let hint = computation.solver().hint(&self.placed, self.excluded.iter().copied())?;
        let (outcome, is_positive) = match &hint {
            core::Hint::Mistake(_) => ("a mistake found".into(), false),
            core::Hint::Step(step) => (format!("a step of the grade {} found", step.grade()), true),
            core::Hint::Solved => ("found solved".into(), true),
            core::Hint::Unsolvable => ("no solution, proved".into(), false),
            _ => ("nothing found to follow".into(), false),
        };
        let is_solvable = !matches!(hint, core::Hint::Unsolvable);
        let report = Report::new(&computation, outcome, is_positive)
            .hint(computation.reason())
            .hint(notes::hints(description, puzzle, is_solvable));
        show(Advice { hint, placed: self.placed.clone(), excluded: self.excluded.clone() })
            .map(|()| report)
    }
}

impl Serialize for Advice {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a, T> {
            hint: &'a str,
            #[serde(flatten)]
            rest: T,
        }

        #[derive(Serialize)]
        struct Remark<'a> {
            text: String,
            squares: json::Squares<'a>,
        }

        let (hint, squares) = (self.word(), self.squares());
        match &self.hint {
            core::Hint::Step(deduction) => {
                Line { hint, rest: ExplainStep { number: Some(1), deduction } }
                    .serialize(serializer)
            }
            _ => {
                let rest = Remark { text: self.text(), squares: json::Squares(&squares) };
                Line { hint, rest }.serialize(serializer)
            }
        }
    }
}
