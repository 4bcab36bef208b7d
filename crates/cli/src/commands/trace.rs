//! `solve --trace`: the textbook search, a line for each step.

use std::io::{self, Write};
use std::time::Duration;

use serde::Serialize;
use standoff_core::{Action, Error, Puzzle, Step};

use super::notes;
use crate::args::OutputArgs;
use crate::failure::{Result, Status};
use crate::formats::{Boards, Format, json};
use crate::output::console;
use crate::output::wording::{counted, printable};
use crate::work::{Job, interrupt};

#[derive(Serialize)]
struct Record<'a> {
    step: u64,
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<json::Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacles: Option<json::Squares<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<String>,
    placement: json::Pieces<'a>,
}

/// Prints the steps up to solution number `last`, or to the end of the search.
pub fn run(
    puzzle: &Puzzle,
    job: &Job,
    output: &OutputArgs,
    last: Option<u64>,
    timeout: Option<Duration>,
) -> Result<Status> {
    let (format, sink) = output.open(&[Format::Text, Format::Json])?;
    let mut boards = Boards::text(puzzle, sink.look());
    let trace = job.solver().trace().inspect_err(|_| notes::show_unproved(job))?;
    let (mut steps, mut solutions) = (0, 0);
    sink.keep_flushing();
    for step in trace {
        interrupt::check()?;
        if timeout.is_some_and(|timeout| job.elapsed() >= timeout) {
            return Err(Error::TimedOut.into());
        }
        steps += 1;
        let index = (step.action() == Action::Solution).then(|| {
            solutions += 1;
            solutions.to_string()
        });
        sink.write(|out| match format {
            Format::Json => write_json(out, steps, &step, index),
            _ => write_text(out, steps, &step, index, &mut boards),
        })?;
        if last == Some(solutions) {
            break;
        }
    }
    sink.finish()?;
    let found = if solutions > 0 { counted(solutions, "solution") } else { "no solution".into() };
    console::summary(&job.tell(&format!("{found} after {}", counted(steps, "step"))));
    if steps == 0 {
        console::hint("there is nothing to try: the pieces cannot fit, or the givens break a rule");
    }
    Ok(if solutions > 0 { Status::Answered } else { Status::Negative })
}

fn write_json(
    out: &mut impl Write,
    number: u64,
    step: &Step,
    index: Option<String>,
) -> io::Result<()> {
    let record = Record {
        step: number,
        action: step.action().to_string(),
        piece: step.piece().map(|(kind, _)| kind.name()),
        square: step.piece().map(|(_, square)| json::Named(square)),
        obstacles: Some(json::Squares(step.obstacles())).filter(|squares| !squares.0.is_empty()),
        index,
        placement: json::Pieces(step.placement()),
    };
    json::write(out, &record)
}

/// A line, indented by the pieces that the search has placed before this one.
fn write_text(
    out: &mut impl Write,
    number: u64,
    step: &Step,
    index: Option<String>,
    boards: &mut Boards,
) -> io::Result<()> {
    /// Deeper than this, the indent would push the words off the screen.
    const DEEPEST: usize = 24;
    let placement = step.placement();
    let givens: usize = placement.puzzle().kinds().iter().map(|kind| kind.given().len()).sum();
    let depth = placement.len() - givens - usize::from(step.action() == Action::Place);
    let indent = 2 * depth.min(DEEPEST);
    writeln!(out, "{number:5}  {:indent$}{}", "", printable(&step.to_string()))?;
    index.map_or(Ok(()), |index| boards.write(out, &index, placement))
}
