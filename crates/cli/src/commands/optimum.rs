//! `optimum`: the most or the fewest pieces, on one board or on each of a range.

use clap::Args;
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{self, BoardOptimum, Question};
use standoff_text::read::size::Sizes;
use standoff_text::write::{Column, Format, Table, json};

use crate::args::{OutputArgs, PuzzleArgs, VerifiableArgs, formats};
use crate::output::console;
use crate::watchdog;

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Bfile];

const EXAMPLES: &str = "\
Examples:
  standoff optimum -b 8 -p bishop=max
  standoff optimum -b 1..8 -p queen=min --cover --allow-attacks all --format bfile
  standoff optimum -b 6 -p knight=max --verify";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Optimum {
    /// If a limit or Ctrl-C ends the search, write the best so far and the bound, as not proved
    #[arg(long)]
    best: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: VerifiableArgs,
}

impl Optimum {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let description = &self.puzzle.describe()?;
        let sizes = description.sizes()?;
        let (format, sink) = self.output.open(FORMATS)?;
        if format == Format::Bfile {
            sizes.first_term()?;
            if self.best {
                return Err(Failure::input("a b-file cannot say that a term is not proved")
                    .help("leave out --best, or use --format csv"));
            }
        }
        if sizes.value.is_range() || self.best {
            watchdog::lift_deadline();
        }
        let layout = Layout { format, sizes: &sizes.value, best: self.best };
        let mut table = Table::new(format, layout.columns());
        let (mut rows, mut has_unproved) = (0, false);
        let question = question::Optimum {
            description,
            best: self.best,
            ends_at_gap: format == Format::Bfile,
        };
        let report = question.ask(&self.limits.context(), |answer| {
            (rows, has_unproved) = (rows + 1, has_unproved || !answer.proved);
            sink.show(|out| match format {
                Format::Json => json::write(out, &answer),
                _ if rows == 1 && layout.has_headings() => {
                    table.write_head(out).and_then(|()| table.write_row(out, &layout.row(&answer)))
                }
                _ => table.write_row(out, &layout.row(&answer)),
            })
        });
        let report = report?;
        if rows == 0 || has_unproved {
            Ok(console::conclude(&report))
        } else {
            sink.conclude(&report)
        }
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
        let doubts = [Column::names("proved"), Column::numbers("bound")];
        let columns =
            self.names_board().then_some(board).into_iter().chain([Column::numbers("value")]);
        let placed = self.has_headings().then(|| Column::numbers("placed"));
        columns.chain(doubts.into_iter().filter(|_| self.best)).chain(placed).collect()
    }

    fn row(&self, answer: &BoardOptimum) -> Vec<String> {
        let term = self.sizes.term(answer.board).filter(|_| self.format == Format::Bfile);
        let board = term.map_or(answer.board.to_string(), |n| n.to_string());
        let bound = answer.bound.map(|bound| bound.to_string());
        let (none, doubts) = match self.format {
            Format::Text if answer.proved => ("none", vec![]),
            Format::Text => (
                "none",
                vec![format!("not proved; the bound is {}", bound.as_deref().unwrap_or("unknown"))],
            ),
            Format::Markdown if self.best => (
                "",
                vec![
                    if answer.proved { "proved" } else { "not proved" }.into(),
                    bound.unwrap_or_default(),
                ],
            ),
            _ if self.best => ("", vec![answer.proved.to_string(), bound.unwrap_or_default()]),
            _ => ("", vec![]),
        };
        let number = |number: Option<u64>| number.map_or(none.into(), |number| number.to_string());
        let cells = self.names_board().then_some(board).into_iter().chain([number(answer.value)]);
        cells.chain(doubts).chain(self.has_headings().then(|| number(answer.placed))).collect()
    }
}
