//! The textbook search, step by step.

use serde::{Deserialize, Serialize};
use standoff_core::{Action, Error, Step};
use standoff_render::SearchTree;
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::{Named, Pieces, Squares};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::notes;
use crate::options::check_limit;
use crate::report::Report;

/// Asks for the steps of the search, to its end unless it is told where to stop. Their picture is a tree.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Trace {
    /// The number of the solution to stop at.
    pub limit: Option<u64>,
    /// How many steps to leave out at the start.
    pub from: u64,
    /// The number of the step to stop at.
    pub to: Option<u64>,
}

/// A step and its number.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct TraceStep<'a> {
    /// From 1.
    pub step: u64,
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacles: Option<Squares<'a>>,
    /// The number of the solution, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<String>,
    /// The pieces on the board.
    pub placement: Pieces<'a>,
    /// What happens, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The library's step.
    #[serde(skip)]
    pub whole: &'a Step,
}

impl Ask for Trace {
    type Answer<'a> = TraceStep<'a>;

    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(TraceStep) -> Result<()>,
    ) -> Result<Report> {
        check_limit(self.limit)?;
        context.refuse_engine("a trace always shows the textbook search")?;
        let subject = context.input.subject()?;
        let mut tree =
            context.format().is_picture().then(|| SearchTree::new(&subject.puzzle)).transpose()?;
        let computation = context.start(&subject.puzzle, subject.title());
        let trace = computation.solver().trace().map_err(|error| {
            Failure::from(error).with_unproved(notes::unproved(&computation.summary()))
        })?;
        let (mut steps, mut solutions) = (0, 0);
        for step in trace {
            context.check()?;
            if computation.time_left().is_some_and(|left| left.is_zero()) {
                return Err(Error::TimedOut.into());
            }
            let is_solution = step.action() == Action::Solution;
            (steps, solutions) = (steps + 1, solutions + u64::from(is_solution));
            if let Some(tree) = &mut tree {
                tree.add(&step)?;
            } else if steps > self.from {
                show(TraceStep {
                    step: steps,
                    action: step.action().to_string(),
                    piece: step.piece().map(|(kind, _)| kind.name()),
                    square: step.piece().map(|(_, square)| Named(square)),
                    obstacles: Some(Squares(step.obstacles())).filter(|it| !it.0.is_empty()),
                    index: is_solution.then(|| solutions.to_string()),
                    placement: Pieces(step.placement()),
                    text: context.for_people(|| step.to_string()),
                    whole: &step,
                })?;
            }
            if self.limit == Some(solutions) || self.to == Some(steps) {
                break;
            }
        }
        let found =
            if solutions > 0 { counted(solutions, "solution") } else { "no solution".into() };
        let outcome = format!("{found} after {}", counted(steps, "step"));
        let nothing = "there is nothing to try: the pieces cannot fit, or the givens break a rule";
        let report =
            Report::new(&computation, outcome, solutions > 0).hint((steps == 0).then_some(nothing));
        let name = subject.description.name.as_deref();
        tree.iter().try_for_each(|tree| context.draw(&tree.draw(name))).map(|()| report)
    }
}
