//! The textbook search, step by step.

use serde::{Serialize, Serializer};
use standoff_core::{Action, Error, Step};

use super::{Context, Question, Report, Subject, notes};
use crate::failure::{Failure, Result};
use crate::wording::counted;
use crate::write::json;

/// Asks for the steps of the search.
pub struct Trace<'a> {
    /// The puzzle.
    pub subject: &'a Subject,
    /// The number of the solution to stop at; without it, the search goes to its end.
    pub last: Option<u64>,
    /// The number of the step to stop at.
    pub last_step: Option<u64>,
}

/// A step and its number.
pub struct TraceStep {
    /// From 1.
    pub number: u64,
    /// What happens.
    pub step: Step,
    /// The number of the solution, if it is one.
    pub index: Option<String>,
}

impl Serialize for TraceStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            step: u64,
            action: String,
            #[serde(skip_serializing_if = "Option::is_none")]
            piece: Option<&'a str>,
            #[serde(skip_serializing_if = "Option::is_none")]
            square: Option<json::Named>,
            #[serde(skip_serializing_if = "Option::is_none")]
            obstacles: Option<json::Squares<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            index: Option<&'a str>,
            placement: json::Pieces<'a>,
        }

        let step = &self.step;
        let line = Line {
            step: self.number,
            action: step.action().to_string(),
            piece: step.piece().map(|(kind, _)| kind.name()),
            square: step.piece().map(|(_, square)| json::Named(square)),
            obstacles: Some(json::Squares(step.obstacles()))
                .filter(|squares| !squares.0.is_empty()),
            index: self.index.as_deref(),
            placement: json::Pieces(step.placement()),
        };
        line.serialize(serializer)
    }
}

impl Question for Trace<'_> {
    type Answer<'a> = TraceStep;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(TraceStep) -> Result<()>,
    ) -> Result<Report> {
        context.refuse_engine("a trace always shows the textbook search")?;
        let computation = context.start(&self.subject.puzzle, self.subject.title());
        let trace = computation.solver().trace().map_err(|error| {
            Failure::from(error).with_unproved(notes::unproved(&computation.summary()))
        })?;
        let (mut steps, mut solutions) = (0, 0);
        for step in trace {
            context.check()?;
            if computation.time_left().is_some_and(|left| left.is_zero()) {
                return Err(Error::TimedOut.into());
            }
            steps += 1;
            let index = (step.action() == Action::Solution).then(|| {
                solutions += 1;
                solutions.to_string()
            });
            show(TraceStep { number: steps, step, index })?;
            if self.last == Some(solutions) || self.last_step == Some(steps) {
                break;
            }
        }
        let found =
            if solutions > 0 { counted(solutions, "solution") } else { "no solution".into() };
        let outcome = format!("{found} after {}", counted(steps, "step"));
        let nothing = "there is nothing to try: the pieces cannot fit, or the givens break a rule";
        Ok(Report::new(&computation, outcome, solutions > 0).hint((steps == 0).then_some(nothing)))
    }
}
