//! The most or the fewest pieces, on one board or on each of a range.

use std::ops::ControlFlow::{Break, Continue};

use serde::{Deserialize, Serialize};
use standoff_core::Error;
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::read::size::BoardSize;
use standoff_text::write::{Format, json};
use ts_rs::TS;

use crate::board_range::{BoardRange, Term};
use crate::computation::Computation;
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::notes;
use crate::report::Report;

/// Asks what `max` or `min` comes to, without the number of ways.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Optimum {
    /// Whether a search that is cut short shows the best that it has found, before it fails.
    pub best: bool,
}

/// The optimum of one board, in the shape of its JSON.
#[derive(Default, Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct BoardOptimum<'a> {
    /// Its size.
    pub board: BoardSize,
    /// The value of the objective, or the number of pieces of the kinds with `max` or `min`, unless there
    /// is no solution.
    pub value: Option<i64>,
    /// The number of all pieces in one of the best placements.
    pub placed: Option<u64>,
    /// Whether no placement is better.
    pub proved: bool,
    /// If that is not proved, a number that no placement betters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<i64>,
    /// And the best placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    placement: Option<json::Pieces<'a>>,
    engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<String>,
    seconds: f64,
}

impl Ask for Optimum {
    type Answer<'a> = BoardOptimum<'a>;

    const FORMATS: &[Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Bfile];

    fn allow_verify(&self, _: &Input) -> Result<()> {
        Ok(())
    }

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(BoardOptimum) -> Result<()>,
    ) -> Result<Report> {
        let description = &context.input.description()?;
        let (sizes, is_sequence) = (description.sizes()?, context.format() == Format::Bfile);
        if is_sequence {
            sizes.first_term()?;
        }
        if self.best && is_sequence {
            return Err(Failure::input("a b-file cannot say that a term is not proved")
                .help("leave out <option best>, or use <option format=csv>"));
        } else if self.best {
            context.front_end.allow_overtime();
        }
        if !description.seeks_best() {
            return Err(Error::NoOptimum.into());
        }
        if !sizes.value.is_range() {
            let puzzle = description.puzzle()?;
            let computation = context.start(&puzzle, notes::title(description, &puzzle));
            let answer = self.settle(&computation, &mut show)?;
            let is_solved = answer.value.is_some();
            let outcome =
                answer.value.map_or("no solution".into(), |value| notes::optimised(&puzzle, value));
            let report = Report::new(&computation, outcome + ", proved", is_solved)
                .hint(computation.reason())
                .hint(notes::hints(description, &puzzle, is_solved));
            return show(answer).map(|()| report);
        }
        let (mut has_begun, mut gaps) = (false, Vec::new());
        let range = BoardRange::new(description, &sizes.value);
        let report = range.each(context, "settled", |term| {
            let answer = match term {
                Term::Puzzle(computation) => self.settle(computation, &mut show)?,
                Term::Empty { size, is_solved } => {
                    let placed = is_solved.then_some(0);
                    let empty = BoardOptimum { board: size, proved: true, ..Default::default() };
                    BoardOptimum { value: is_solved.then_some(0), placed, ..empty }
                }
            };
            // A sequence has no gap, so it leaves out its first boards without a number, and ends at the next.
            if is_sequence && answer.value.is_none() {
                let fate = if has_begun { "ends before it" } else { "begins after it" };
                gaps.truncate(usize::from(has_begun));
                gaps.push(format!("{} has no solution, so the sequence {fate}", answer.board));
                return Ok(if has_begun { Break(()) } else { Continue(()) });
            }
            has_begun = true;
            show(answer).map(Continue)
        })?;
        if !has_begun && report.status == Status::Answered {
            return Ok(Report::of_many(Status::Negative, Some("No board has a solution".into())));
        }
        Ok(report.hint(gaps))
    }
}

impl Optimum {
    /// The proved optimum. What is not proved is only shown.
    fn settle(
        &self,
        computation: &Computation,
        show: &mut impl FnMut(BoardOptimum) -> Result<()>,
    ) -> Result<BoardOptimum<'static>> {
        let outcome = computation.solver().best_value().map_err(Failure::from);
        let answer = BoardOptimum {
            board: computation.puzzle.board().into(),
            engine: computation.engine(),
            seconds: json::seconds(computation.elapsed()),
            ..Default::default()
        };
        let failure = match outcome {
            Err(failure) => failure.with_unproved(notes::unproved(&computation.summary())),
            Ok(value) => {
                let verified_by = computation.verified_by();
                let placed = value.and(computation.summary().placed());
                return Ok(BoardOptimum { value, placed, proved: true, verified_by, ..answer });
            }
        };
        if let Some(unproved) = failure.unproved().filter(|_| self.best) {
            let (value, placed) = (Some(unproved.best.value()), Some(unproved.best.len() as u64));
            let (bound, placement) = (unproved.bound, Some(json::Pieces(&unproved.best)));
            show(BoardOptimum { value, placed, bound, placement, ..answer })?;
        }
        Err(failure)
    }
}
