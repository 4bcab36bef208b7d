//! `formula`: the recurrence of the counts on a range of boards.

use std::io::Write;

use clap::Args;
use standoff_request::Ask;
use standoff_request::questions::formula;
use standoff_text::failure::{Result, Status};

use crate::args::{ClassArgs, VerifiableArgs, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff formula -b 1.. -p queen=3
  standoff formula -b 3x1.. -p king=any
  standoff formula -b 1..20 -p knight=2 --format json

A range without an end goes on until the formula is proved or well confirmed, or until a board
meets a limit. Without --timeout it stops after a minute. The status is 1 if no formula fits.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(formula::Formula::FORMATS)))]
pub struct Formula {
    /// Print every polynomial, even if there are many
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    classes: ClassArgs,
    #[command(flatten)]
    args: VerifiableArgs,
}

impl Formula {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args.question, formula::Formula::FORMATS)?;

        asker.answer(formula::Formula(self.classes.classes()), self.args.input()?, |out, found| {
            writeln!(out, "{}", found.to_text(self.full))
        })
    }
}
