//! `hint`: the next deduction from a player's position, or the first mistake in it.

use std::io::Write;

use clap::Args;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{self, Question};
use standoff_text::source::Text;
use standoff_text::write::{Format, json};

use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::boards::Boards;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff hint -
  standoff hint -b 6 --placement a2 --excluded b5,b6

The status is 0 for a step or a solved puzzle, and 1 for a mistake or where nothing follows.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Hint {
    /// Your pieces so far, in any form that `check --placement` reads
    #[arg(long, value_name = "FEN|SQUARES", allow_hyphen_values = true)]
    placement: Option<String>,

    /// The squares that you have crossed out, such as b4,d5; repeats
    #[arg(long, value_name = "SQUARES")]
    excluded: Vec<String>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Hint {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let subject = self.puzzle.subject()?;
        let placed = self.placement.as_ref().map(|text| Text::flag("--placement", text));
        let excluded: Vec<_> =
            self.excluded.iter().map(|text| Text::flag("--excluded", text)).collect();
        let question = question::Hint::new(&subject, placed.as_ref(), &excluded)?;
        let (format, sink) = self.output.open(FORMATS)?;
        let report = question.ask(&self.limits.context(), |advice| {
            sink.write(|out| {
                if format == Format::Json {
                    return json::write(out, &advice);
                }
                sink.look().write_wrapped(out, "", &advice.text())?;
                writeln!(out)?;
                let marked = advice.squares();
                let crosses = advice.excluded.iter().filter(|square| !marked.contains(square));
                let mut boards = Boards::text(&subject.puzzle, sink.look())
                    .with_crosses(&Vec::from_iter(crosses.copied()));
                let title = match &advice.hint {
                    standoff_core::Hint::Mistake(_) => "Your position, with the mistake marked",
                    standoff_core::Hint::Step(step) if step.placed().next().is_some() => {
                        "Your position, marked where to place"
                    }
                    standoff_core::Hint::Step(_) => "Your position, marked where to cross out",
                    _ => "Your position",
                };
                boards.write_titled(out, title, &advice.placed, &marked)
            })
        })?;
        sink.conclude(&report)
    }
}
