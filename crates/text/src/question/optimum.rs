//! The most or the fewest pieces, on one board or on each of a range.

use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use standoff_core::{Error, Placement};

use super::board_range::{BoardRange, Term};
use super::{Computation, Context, Question, Report, notes};
use crate::failure::{Failure, Result, Status};
use crate::read::description::Description;
use crate::read::size::Size;

use crate::write::json;

/// Asks what `max` or `min` comes to, without the number of ways.
pub struct Optimum<'a> {
    /// The puzzle, on one board or a range.
    pub description: &'a Description,
    /// Whether a search that is cut short shows the best that it has found, before it fails.
    pub best: bool,
    /// Whether a range leaves out its first boards without a number, and ends at the next such, as a
    /// sequence must have no gap.
    pub ends_at_gap: bool,
}

/// The optimum of one board, in the shape of its JSON.
#[derive(Default, Serialize)]
pub struct BoardOptimum {
    /// Its size.
    pub board: Size,
    /// The number of pieces of the kinds with `max` or `min`, unless there is no solution.
    pub value: Option<u64>,
    /// The number of all pieces in one of the best placements.
    pub placed: Option<u64>,
    /// Whether no placement is better.
    pub proved: bool,
    /// If that is not proved, a number that no placement betters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bound: Option<u64>,
    /// And the best placement.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "pieces")]
    placement: Option<Placement>,
    engine: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<String>,
    seconds: f64,
}

fn pieces<S: Serializer>(placement: &Option<Placement>, serializer: S) -> Result<S::Ok, S::Error> {
    placement.as_ref().map(json::Pieces).serialize(serializer)
}

impl Question for Optimum<'_> {
    type Answer<'a> = BoardOptimum;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(BoardOptimum) -> Result<()>,
    ) -> Result<Report> {
        let (description, sizes) = (self.description, self.description.sizes()?.value);
        if !description.entries().iter().any(|entry| entry.amount.value.is_optimum()) {
            return Err(Error::NoOptimum.into());
        }
        if !sizes.is_range() {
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
        let range = BoardRange::new(description, &sizes);
        let report = range.each(context, "settled", self.ends_at_gap, |term| {
            let answer = match term {
                Term::Puzzle(computation) => self.settle(computation, &mut show)?,
                Term::Empty { size, is_solved } => {
                    let placed = is_solved.then_some(0);
                    BoardOptimum {
                        board: size,
                        value: placed,
                        placed,
                        proved: true,
                        ..Default::default()
                    }
                }
            };
            if self.ends_at_gap && answer.value.is_none() {
                let fate = if has_begun { "ends before it" } else { "begins after it" };
                gaps.truncate(usize::from(has_begun));
                gaps.push(format!("{} has no solution, so the sequence {fate}", answer.board));
                return Ok(if has_begun {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                });
            }
            has_begun = true;
            show(answer).map(ControlFlow::Continue)
        })?;
        if !has_begun && report.status == Status::Answered {
            return Ok(Report::of_many(Status::Negative, Some("No board has a solution".into())));
        }
        Ok(report.hint(gaps))
    }
}

impl Optimum<'_> {
    /// The proved optimum. What is not proved is only shown.
    fn settle(
        &self,
        computation: &Computation,
        show: &mut impl FnMut(BoardOptimum) -> Result<()>,
    ) -> Result<BoardOptimum> {
        let outcome = computation.solver().optimum().map_err(Failure::from);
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
            let (value, placed) =
                (Some(unproved.best.optimised_pieces()), Some(unproved.best.len() as u64));
            let (bound, placement) = (unproved.bound, Some(unproved.best.clone()));
            show(BoardOptimum { value, placed, bound, placement, ..answer })?;
        }
        Err(failure)
    }
}
