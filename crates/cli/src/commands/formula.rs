//! `formula`: the recurrence of the counts on a range of boards.

use std::io::Write;

use clap::Args;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{self, Question};
use standoff_text::write::{Format, json};

use crate::args::{ClassArgs, OutputArgs, PuzzleArgs, VerifiableArgs, formats};
use crate::output::console;
use crate::watchdog;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

const EXAMPLES: &str = "\
Examples:
  standoff formula -b 1.. -p queen=3
  standoff formula -b 3x1.. -p king=any
  standoff formula -b 1..20 -p knight=2 --format json

A range without an end goes on until the formula is proved or well confirmed, or a board meets a limit;
without --timeout, for a minute at most. The status is 1 if the counts keep no recurrence.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Formula {
    #[command(flatten)]
    classes: ClassArgs,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: VerifiableArgs,
}

impl Formula {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let (description, classes) = (&self.puzzle.describe()?, &self.classes.classes());
        let (format, sink) = self.output.open(FORMATS)?;
        watchdog::lift_deadline();
        let report =
            question::Formula { description, classes }.ask(&self.limits.context(), |found| {
                sink.write(|out| match format {
                    Format::Json => json::write(out, &found),
                    _ => writeln!(out, "{}", found.to_text()),
                })
            })?;
        if report.status == Status::Answered {
            sink.finish()?;
        }
        Ok(console::conclude(&report))
    }
}
