//! `methods`: the searches of the textbooks, side by side.

use clap::Args;
use standoff_core::SearchMethod;
use standoff_request::Ask;
use standoff_request::questions::methods::{self, Work};
use standoff_text::failure::{Result, Status};
use standoff_text::source::Text;
use standoff_text::write::{Column, Format, Table};

use crate::args::{Offered, QuestionArgs, Typed, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff methods -b 8
  standoff methods -b 8 --all
  standoff methods -b 4..12 --method backtrack,mrv -o chart.svg

A placement is a piece that is put down, and a backtrack is one that is taken back.
To watch one method at work, use `standoff solve --trace --method`.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(methods::Methods::FORMATS)))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on one method and board after this long, with status 3 [default: 10]")))]
pub struct Methods {
    /// The methods to run, such as backtrack,mrv [default: all]
    #[arg(long, value_parser = Typed(Offered::new(SearchMethod::ALL)))]
    method: Vec<Text>,

    /// Search for every solution, and not only for the first; this leaves min-conflicts out
    #[arg(long)]
    all: bool,

    /// Repeat the moves of an earlier min-conflicts
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    args: QuestionArgs,
}

impl Methods {
    pub fn run(&self) -> Result<Status> {
        let (asker, description) =
            (Asker::open(&self.args, methods::Methods::FORMATS)?, self.args.puzzle.describe()?);
        let question =
            methods::Methods { method: self.method.clone(), all: self.all, seed: self.seed };
        let widest =
            SearchMethod::ALL.iter().map(|method| method.to_string().len()).max().unwrap_or(0);
        let mut columns = vec![
            Column::numbers("board").at_least(description.sizes()?.value.last().to_string().len()),
            Column::names("method").at_least(widest),
        ];
        columns.extend(["placements", "backtracks", "solutions"].map(Column::numbers));
        let (mut table, format, mut has_head) =
            (Table::new(asker.format, columns), asker.format, false);
        let input = standoff_request::Input { puzzle: description.into(), ..Default::default() };
        asker.answer(question, input, |out, work| {
            if !std::mem::replace(&mut has_head, true) {
                table.write_head(out)?;
            }
            let Work { board, method, placements, backtracks, solutions, gap } = work;
            // A spreadsheet gets an empty cell where people get a word.
            let placements = placements.or((format != Format::Csv).then(|| gap.into()));
            let cells = [Some(board), Some(method), placements, backtracks, solutions];
            table.write_row(out, &cells.map(Option::unwrap_or_default))
        })
    }
}
