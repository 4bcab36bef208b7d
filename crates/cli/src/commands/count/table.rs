//! Lays counts out for each format, a board at a time.

use std::collections::BTreeMap;
use std::io::{self, Write};

use standoff_core::{Board, Census, Square};
use standoff_text::failure::Result;
use standoff_text::question::BoardCount;
use standoff_text::read::size::Sizes;
use standoff_text::source::Located;
use standoff_text::write::json::{self, Decimal, Named};
use standoff_text::write::{Column, Format, Table};

use crate::output::sink::Sink;

/// What a count is broken down by.
pub fn census(by_amount: bool, by_square: bool) -> Census {
    match (by_amount, by_square) {
        (true, _) => Census::ByAmount,
        (_, true) => Census::BySquare,
        _ => Census::Total,
    }
}

pub struct CountTable<'a> {
    sink: &'a Sink,
    format: Format,
    sizes: Sizes,
    table: Table,
    /// Whether rows begin with their board. Text for one board is the answer alone.
    names_board: bool,
    is_started: bool,
    /// The index of the next line, where a b-file holds a triangle read by rows.
    triangle_index: Option<u64>,
}

impl<'a> CountTable<'a> {
    pub fn new(
        sink: &'a Sink,
        format: Format,
        sizes: &Located<Sizes>,
        census: Census,
    ) -> Result<Self> {
        let is_range = sizes.value.is_range();
        let is_triangle = (format, census) == (Format::Bfile, Census::ByAmount) && is_range;
        let names_board = match (format, census) {
            (Format::Text, _) => is_range,
            (Format::Bfile, Census::ByAmount) if !is_range => false,
            (Format::Bfile, Census::Total | Census::ByAmount) => {
                sizes.first_term().map(|_| true)?
            }
            (Format::Bfile, _) => return Err(sizes.no_sequence()),
            _ => true,
        };
        let triangle_index = is_triangle.then(|| sizes.first_term()).transpose()?.map(u64::from);
        // No board with a longer name can be counted.
        let widest = sizes.value.last().to_string().len().min("181x181".len());
        let board = names_board.then(|| Column::numbers("board").at_least(widest));
        let part = match census {
            Census::ByAmount => Some(Column::numbers("pieces")),
            Census::BySquare => Some(Column::names("square")),
            _ => None,
        };
        // Later counts of a range are not known yet, so in text they keep to the left.
        let count = if is_range && format == Format::Text {
            Column::names("count")
        } else {
            Column::numbers("count")
        };
        let table = Table::new(format, board.into_iter().chain(part).chain([count]).collect());
        Ok(Self {
            sink,
            format,
            sizes: sizes.value.clone(),
            table,
            names_board,
            is_started: false,
            triangle_index,
        })
    }

    /// Shows the counts of one board at once. One without a square has no `board`.
    pub fn add(&mut self, board: Option<&Board>, answer: &BoardCount) -> Result<()> {
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if self.format == Format::Json {
            return self.sink.show(|out| json::write(out, answer));
        }
        if let (Format::Text, Some(counts)) = (self.format, &answer.by_square) {
            return self.sink.show(|out| {
                if self.names_board {
                    writeln!(out, "{}{}", if is_first { "" } else { "\n" }, answer.board)?;
                }
                board.map_or(Ok(()), |board| write_grid(out, board, counts))
            });
        }
        let mut rows = self.rows(answer);
        if let Some(index) = &mut self.triangle_index {
            for row in &mut rows {
                row.splice(..2, [index.to_string()]);
                *index += 1;
            }
        }
        self.table.fit(&rows);
        self.sink.show(|out| {
            if is_first && self.format != Format::Text {
                self.table.write_head(out)?;
            }
            rows.iter().try_for_each(|row| self.table.write_row(out, row))
        })
    }

    fn rows(&self, answer: &BoardCount) -> Vec<Vec<String>> {
        let size = answer.board;
        let term = self.sizes.term(size).filter(|_| self.format == Format::Bfile);
        let board =
            self.names_board.then(|| term.map_or_else(|| size.to_string(), |n| n.to_string()));
        let row = |part: Option<String>, count: &Decimal| {
            board.clone().into_iter().chain(part).chain([count.0.to_string()]).collect()
        };
        match (&answer.by_amount, &answer.by_square) {
            (Some(counts), _) => counts
                .iter()
                .enumerate()
                .map(|(pieces, count)| row(Some(pieces.to_string()), count))
                .collect(),
            (_, Some(counts)) => counts
                .iter()
                .map(|(square, count)| row(Some(square.0.to_string()), count))
                .collect(),
            (None, None) => vec![row(None, &answer.count)],
        }
    }
}

/// The counts in the shape of the board, with its coordinates.
fn write_grid(
    out: &mut impl Write,
    board: &Board,
    counts: &BTreeMap<Named, Decimal>,
) -> io::Result<()> {
    let cell = |square: Square| match counts.get(&Named(square)) {
        _ if board.is_hole(square) => "x".to_owned(),
        _ if board.is_wall(square) => "#".to_owned(),
        count => count.map_or("0".to_owned(), |count| count.0.to_string()),
    };
    let ranks = (1..=board.height()).rev().zip(board.rows());
    let ranks =
        ranks.map(|(rank, row)| [rank.to_string()].into_iter().chain(row.map(cell)).collect());
    let files = [String::new()].into_iter().chain((0..board.width()).map(Square::file_name));
    let rows: Vec<Vec<String>> = ranks.chain([files.collect()]).collect();
    let mut table = Table::new(Format::Text, vec![Column::numbers(""); board.width() as usize + 1]);
    table.fit(&rows);
    rows.iter().try_for_each(|row| table.write_row(out, row))
}
