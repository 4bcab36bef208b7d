//! `explain`: the deductions that solve a puzzle, then the verdict and the grade.

use std::io::{self, Write};

use clap::Args;
use standoff_core::{Explanation, Puzzle};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{self, ExplainEnd, ExplainStep, Question};
use standoff_text::write::{Format, json, position};

use super::several;
use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::boards::{Boards, Look};

const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff explain -
  standoff explain -b 8 --given a1,b5
  standoff explain level.txt -o steps.pdf

The status is 0 for one solution, and 1 for none or several.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Explain {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let (context, subjects) = (&self.limits.context(), self.puzzle.subjects()?);
        let (format, sink) = self.output.open(FORMATS)?;

        if format.is_picture() && subjects.len() > 1 {
            let message =
                format!("a picture shows the steps of one puzzle, not of {}", subjects.len());
            return Err(Failure::input(message).help("text and JSON hold them all"));
        }
        several::each(&subjects, (format, sink), |subject, sink| {
            question::Explain(subject).ask(context, |explanation| match format {
                Format::Json => sink.write(|out| {
                    ExplainStep::all_of(&explanation)
                        .try_for_each(|step| json::write(out, &step))?;
                    json::write(out, &ExplainEnd::from(&explanation))
                }),
                Format::Text => {
                    sink.write(|out| write_text(out, &subject.puzzle, &explanation, sink.look()))
                }
                _ => {
                    let name = subject.description.name.as_deref();
                    sink.draw(
                        &standoff_render::explanation(&subject.puzzle, &explanation, name)?,
                        format,
                        context,
                    )
                }
            })
        })
    }
}

/// The sentences name regions, so the board comes first. The verdict has the last line, for scripts.
fn write_text(
    out: &mut impl Write,
    puzzle: &Puzzle,
    explanation: &Explanation,
    look: Look,
) -> io::Result<()> {
    let mut boards = Boards::text(puzzle, look);
    boards.write_titled(out, "Puzzle", &position::givens(puzzle), &[])?;
    for (number, step) in (1..).zip(explanation.steps()) {
        let head = format!("{}{number:3}. {:7}", if number == 1 { "\n" } else { "" }, step.grade());
        look.write_wrapped(out, &head, &step.to_string())?;
    }
    let end = ExplainEnd::from(explanation);
    end.conflict.into_iter().try_for_each(|conflict| look.write_wrapped(out, "\n", conflict))?;
    if let Some(last) = explanation.steps().last().filter(|last| !last.placement().is_empty()) {
        let title = if end.grade.is_some() { "Solution" } else { "So far" };
        boards.write_titled(out, title, last.placement(), &[])?;
    }
    writeln!(
        out,
        "\n{}{}",
        end.verdict,
        end.grade.map(|grade| format!(", {grade}")).unwrap_or_default()
    )
}
