//! `optimum`: the most or the fewest pieces, or the best value of an objective, on one board or on each of a range.

use clap::Args;
use itertools::chain;
use standoff_request::questions::optimum::{self, BoardOptimum};
use standoff_request::{Ask, Input};
use standoff_text::failure::{Result, Status};
use standoff_text::read::sizes::Sizes;
use standoff_text::write::{Column, Format, Table};

use crate::args::{VerifiableArgs, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff optimum -b 8 -p bishop=max
  standoff optimum -b 1..8 -p queen=min --cover --allow-attacks all --format bfile
  standoff optimum -b 8 -p queen=8 --minimize covered --allow-attacks all
  standoff optimum -b 6 -p knight=max --verify";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(optimum::Optimum::FORMATS)))]
pub struct Optimum {
    /// If a limit or Ctrl-C ends the search, write the best value so far and the bound, marked as not proved
    #[arg(long)]
    best: bool,

    #[command(flatten)]
    args: VerifiableArgs,
}

impl Optimum {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args.question, optimum::Optimum::FORMATS)?;
        let description = self.args.question.puzzle.describe()?;
        let layout =
            Layout { format: asker.format, sizes: &description.sizes()?.value, best: self.best };
        let (mut table, mut lacks_head) =
            (Table::new(asker.format, layout.columns()), layout.has_headings());
        let input =
            Input { puzzle: description.into(), verify: self.args.verify, ..Input::default() };
        asker.answer(optimum::Optimum { best: self.best }, input, |out, answer| {
            if std::mem::take(&mut lacks_head) {
                table.write_head(out)?;
            }
            table.write_row(out, &layout.row(&answer))
        })
    }
}

/// The columns of the table.
struct Layout<'a> {
    format: Format,
    sizes: &'a Sizes,
    best: bool,
}

impl Layout<'_> {
    /// Text for one board is the answer alone.
    fn names_board(&self) -> bool {
        self.format != Format::Text || self.sizes.is_range()
    }

    fn has_headings(&self) -> bool {
        matches!(self.format, Format::Csv | Format::Markdown)
    }

    fn columns(&self) -> Vec<Column> {
        let board = Column::numbers("board").at_least(self.sizes.last().to_string().len());
        let doubts =
            [Column::names("proved"), Column::numbers("bound")].into_iter().filter(|_| self.best);
        let placed = self.has_headings().then(|| Column::numbers("placed"));
        chain!(self.names_board().then_some(board), [Column::numbers("value")], doubts, placed)
            .collect()
    }

    fn row(&self, answer: &BoardOptimum) -> Vec<String> {
        let term = self.sizes.term(answer.board).filter(|_| self.format == Format::Bfile);
        let board = term.map_or(answer.board.to_string(), |n| n.to_string());
        let bound = answer.bound.map(|bound| bound.to_string());
        let doubts = match self.format {
            Format::Text if answer.proved => vec![],
            Format::Text => {
                vec![format!("not proved; the bound is {}", bound.as_deref().unwrap_or("unknown"))]
            }
            _ if !self.best => vec![],
            Format::Markdown => {
                let proved = if answer.proved { "proved" } else { "not proved" };
                vec![proved.into(), bound.unwrap_or_default()]
            }
            _ => vec![answer.proved.to_string(), bound.unwrap_or_default()],
        };
        let none = if self.format == Format::Text { "none" } else { "" };
        let value = answer.value.map_or(none.into(), |value| value.to_string());
        let placed = answer.placed.map_or(none.into(), |placed| placed.to_string());
        chain!(
            self.names_board().then_some(board),
            [value],
            doubts,
            self.has_headings().then_some(placed)
        )
        .collect()
    }
}
