//! Lays counts out for each format, a board at a time.

use serde::Serialize;
use standoff_core::Puzzle;

use crate::failure::Result;
use crate::formats::json::{self, Decimal};
use crate::formats::{Column, Format, Table};
use crate::input::size::Sizes;
use crate::input::source::Located;
use crate::output::sink::Sink;

/// What was counted on one board, in the shape of its JSON.
#[derive(Serialize)]
pub struct Tally {
    pub board: String,
    pub count: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<u64>,
    pub engine: Option<String>,
    pub seconds: f64,
}

pub struct Report {
    sink: Sink,
    format: Format,
    table: Table,
    /// Whether rows begin with their board. Text for one board is the answer alone.
    names_board: bool,
    is_started: bool,
}

impl Report {
    pub fn new(sink: Sink, format: Format, sizes: &Located<Sizes>) -> Self {
        let is_range = sizes.value.is_range();
        let names_board = is_range || format != Format::Text;
        let board = names_board
            .then(|| Column::numbers("board").at_least(sizes.value.last().to_string().len()));
        // Later counts of a range are not known yet, so in text they keep to the left.
        let count = if is_range && format == Format::Text {
            Column::names("count")
        } else {
            Column::numbers("count")
        };
        let table = Table::new(format, board.into_iter().chain([count]).collect());
        Self { sink, format, table, names_board, is_started: false }
    }

    /// Shows the counts of one board at once.
    pub fn add(&mut self, puzzle: &Puzzle, tally: &Tally) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if self.format == Format::Json {
            return self.sink.show(|out| json::write(out, tally));
        }
        let rows = self.rows(puzzle, tally);
        self.table.fit(&rows);
        self.sink.show(|out| {
            if is_first && self.format != Format::Text {
                self.table.write_head(out)?;
            }
            rows.iter().try_for_each(|row| self.table.write_row(out, row))
        })
    }

    pub fn finish(self) -> Result<()> {
        self.sink.finish()
    }

    fn rows(&self, puzzle: &Puzzle, tally: &Tally) -> Vec<Vec<String>> {
        let board = self.names_board.then(|| puzzle.board().to_string());
        vec![board.into_iter().chain([tally.count.0.to_string()]).collect()]
    }
}
