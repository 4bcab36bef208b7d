//! `export`: the puzzle for another solver.

use clap::Args;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{self, Question};
use standoff_text::write::{Format, export};

use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};

const FORMATS: &[Format] = &[Format::Dimacs, Format::Lp];

const EXAMPLES: &str = "\
Examples:
  standoff export -b 4
  standoff export -b 8 -p queen=4 --cover --allow-attacks all -o cover.cnf
  standoff export -b 8 -p knight=max -o knights.lp

The first variables are the choices, which comments name. Each solution is exactly one model.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("format", |arg| arg.help("The solver's format [default: dimacs]")))]
#[command(mut_arg("engine", |arg| arg.hide(true)), mut_arg("threads", |arg| arg.hide(true)))]
pub struct Export {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Export {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let subject = &self.puzzle.subject()?;
        let (format, sink) = self.output.open(FORMATS)?;
        let question = question::Export { subject, is_linear: format == Format::Lp };
        let write = if question.is_linear { export::lp } else { export::dimacs };
        let report = question.ask(&self.limits.context(), |constraints| {
            sink.write(|out| write(out, &subject.puzzle, constraints))
        })?;
        sink.conclude(&report)
    }
}
