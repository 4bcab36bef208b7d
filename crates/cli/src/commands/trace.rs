//! `solve --trace`: the textbook search, as a line for each step or as a tree.

use std::io::{self, Write};

use standoff_core::Action;
use standoff_render::SearchTree;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{Context, Question, Trace, TraceStep};
use standoff_text::wording::printable;
use standoff_text::write::{Format, json};

use crate::args::OutputArgs;
use crate::boards::Boards;

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

pub fn run(question: &Trace, context: &Context, output: &OutputArgs) -> Result<Status> {
    let (format, sink) = output.open(FORMATS)?;
    if format.is_picture() {
        let mut tree = SearchTree::new(&question.subject.puzzle)?;
        let report = question.ask(context, |step| tree.add(&step.step))?;
        sink.draw(&tree.draw(question.subject.description.name.as_deref()), format, context)?;
        return sink.conclude(&report);
    }
    let mut boards = Boards::text(&question.subject.puzzle, sink.look());
    sink.keep_flushing();
    let report = question.ask(context, |step| {
        sink.write(|out| match format {
            Format::Json => json::write(out, &step),
            _ => write_text(out, step, &mut boards),
        })
    })?;
    sink.conclude(&report)
}

/// A line, indented by the pieces that the search has placed before this one.
fn write_text(
    out: &mut impl Write,
    TraceStep { number, step, index }: TraceStep,
    boards: &mut Boards,
) -> io::Result<()> {
    /// Deeper than this, the indent would push the words off the screen.
    const DEEPEST: usize = 24;
    let placement = step.placement();
    let givens: usize = placement.puzzle().kinds().iter().map(|kind| kind.given().len()).sum();
    let depth = placement.len() - givens - usize::from(step.action() == Action::Place);
    let indent = 2 * depth.min(DEEPEST);
    writeln!(out, "{number:5}  {:indent$}{}", "", printable(&step.to_string()))?;
    index.map_or(Ok(()), |index| {
        boards.write(out, &standoff_text::question::Solution::new(Some(&index), placement))
    })
}
