//! The questions that every front end asks, and their answers. A front end only reads the input,
//! lends a [`Context`], and shows what comes back.

mod attempt_notes;
mod board_count;
mod board_range;
mod check;
mod classes;
pub mod compare;
mod completion;
mod computation;
mod count;
mod draw;
mod estimate;
mod explain;
mod export;
mod formula;
mod found_formula;
mod generate;
mod hint;
mod keys;
mod notes;
mod optimum;
mod solve;
mod subject;
mod suggestion;
mod trace;

pub use board_count::BoardCount;
pub use check::{Check, Finding, Verdict};
pub use classes::Classes;
pub use completion::{Completion, Completions};
pub use computation::{Computation, Context, FrontEnd, Limits};
pub use count::{Count, CountShard, Keeper};
pub use draw::{Draw, Drawn};
pub use estimate::{CoreHours, Estimate};
pub use explain::{Explain, ExplainEnd, ExplainStep};
pub use export::Export;
pub use formula::Formula;
pub use found_formula::FoundFormula;
pub use generate::{Generate, NewPuzzle};
pub use hint::{Advice, Hint};
pub use optimum::{BoardOptimum, Optimum};
pub use solve::{Solution, Solve};
pub use subject::Subject;
pub use suggestion::Suggestion;
pub use trace::{Trace, TraceStep};

use crate::failure::{Failure, Result, Status};

/// Something that can be asked.
pub trait Question {
    /// One part of the answer, which serializes to a line of JSON.
    type Answer<'a>;

    /// Hands each part of the answer to `show` as soon as it is known.
    fn ask(
        &self,
        context: &Context,
        show: impl FnMut(Self::Answer<'_>) -> Result<()>,
    ) -> Result<Report>;
}

/// What is said beside an answer, once it is whole.
pub struct Report {
    /// How the question ended.
    pub status: Status,
    /// What was found, such as `92 solutions`.
    pub outcome: String,
    /// The same in a line with the puzzle, the time and the engine, if anything was answered.
    pub summary: Option<String>,
    /// What the user may want to do or know.
    pub hints: Vec<String>,
    /// Why parts of the answer are missing.
    pub gaps: Vec<Failure>,
}

impl Report {
    fn new(computation: &Computation, outcome: String, is_positive: bool) -> Self {
        Self {
            status: if is_positive { Status::Answered } else { Status::Negative },
            summary: Some(computation.tell(&outcome)),
            outcome,
            hints: Vec::new(),
            gaps: Vec::new(),
        }
    }

    /// For work on several puzzles.
    fn of_many(status: Status, summary: Option<String>) -> Self {
        Self { status, outcome: String::new(), summary, hints: Vec::new(), gaps: Vec::new() }
    }

    fn hint(mut self, hints: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.hints.extend(hints.into_iter().map(Into::into));
        self
    }
}
