//! `compare`: pieces or puzzle files side by side.

mod arguments;
mod chart;
mod table;

use clap::Args;
use standoff_text::failure::{Result, Status};
use standoff_text::question::Question;
use standoff_text::question::compare::Order;
use standoff_text::write::{Format, json};

use crate::args::{LimitArgs, OutputArgs, PuzzleFlags, formats};
use crate::watchdog;

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Csv,
    Format::Markdown,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

const EXAMPLES: &str = "\
Examples:
  standoff compare
  standoff compare queen rook -b 1..10
  standoff compare amazon nightrider 'rook + king' R2 -b 7
  standoff compare queen=5 king=9 -b 6 --cover";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on a cell after this long, with status 3 [default: 10]")))]
#[command(mut_arg("piece", |arg| arg.help("Another row; where files are named, the pieces of each instead")))]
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
        self.limits.enforce();
        let question = arguments::question(&self.compared, &self.flags)?;
        let (format, sink) = self.output.open(FORMATS)?;
        watchdog::lift_deadline();
        let context = &self.limits.context();
        let report = match (format, question.range().cloned()) {
            (Format::Json, _) => question.ask(context, |rows| {
                sink.show(|out| rows.iter().try_for_each(|row| json::write(out, row)))
            }),
            _ if format.is_picture() => {
                chart::write(&sink, format, &question.in_order(Order::BySizeToTheEnd), context)
            }
            (_, None) => table::by_name(&sink, format, &question, context),
            (_, Some(sizes)) => {
                table::by_size(&sink, format, &question.in_order(Order::BySize), &sizes, context)
            }
        }?;
        sink.conclude(&report)
    }
}
