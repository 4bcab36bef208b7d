//! `compare`: pieces or puzzle files side by side.

mod arguments;

mod table;

use clap::Args;
use standoff_request::questions::compare;
use standoff_request::{Ask, Input};
use standoff_text::failure::{Result, Status};

use crate::args::{LimitArgs, OutputArgs, PuzzleFlags, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff compare
  standoff compare queen rook -b 1..10
  standoff compare amazon nightrider 'rook + king' R2 -b 7
  standoff compare queen=5 king=9 -b 6 --cover";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(compare::Compare::FORMATS)))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on a cell after this long, with status 3 [default: 10]")))]
#[command(mut_arg("piece", |arg| arg.help("Add a row for this piece. If files are named, it replaces their pieces instead")))]
#[command(mut_arg("cover", |arg| arg.help("Add the fewest pieces that occupy or attack every square")))]
pub struct Compare {
    /// Pieces, as PIECE or PIECE=AMOUNT, and puzzle files [default: the five chess pieces]
    #[arg(value_name = "PIECE|FILE")]
    compared: Vec<String>,

    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Compare {
    pub fn run(&self) -> Result<Status> {
        let asker =
            Asker::new(self.limits.enforce()?, self.output.open(compare::Compare::FORMATS)?);
        let (question, input) = arguments::question(&self.compared, &self.flags)?;
        let input = Input { format: asker.format, ..input };
        let mut table = table::Comparison::new(question.layout(&input)?, asker.format);
        let report = asker.ask(question, input, |out, row| table.add(out, row));
        // The rows that are finished are shown after Ctrl-C too.
        table.finish(&asker.sink)?;
        asker.conclude(&report?)
    }
}
