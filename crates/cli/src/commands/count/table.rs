//! Lays counts out for each format, a board at a time.

use std::collections::BTreeMap;
use std::io::{self, Write};

use itertools::chain;
use standoff_core::{Board, Square};
use standoff_request::questions::BoardCount;
use standoff_text::read::sizes::Sizes;
use standoff_text::write::diagram::Stencil;
use standoff_text::write::json::{Decimal, Named};
use standoff_text::write::{Column, Format, Table};

use crate::boards::Look;

pub struct CountTable {
    format: Format,
    range: Option<Sizes>,
    table: Table,
    /// Whether rows begin with their board. Text for one board is the answer alone.
    names_board: bool,
    is_started: bool,
    /// The index of the next line, where a b-file holds a triangle read by rows.
    triangle_index: Option<u64>,
}

impl CountTable {
    /// The first count shows what they all are broken down by.
    pub fn new(format: Format, sizes: Option<&Sizes>, first: &BoardCount) -> Self {
        let range = sizes.filter(|sizes| sizes.is_range()).cloned();
        let is_by_amount = first.by_amount.is_some();
        let names_board =
            range.is_some() || !(format == Format::Text || format == Format::Bfile && is_by_amount);
        let triangle = range.as_ref().filter(|_| format == Format::Bfile && is_by_amount);
        let triangle_index = triangle.and_then(|sizes| sizes.term(first.board)).map(u64::from);
        // No rectangle with a longer name can be counted.
        let last = sizes.map_or(first.board, Sizes::last);
        let widest =
            last.to_string().len().min(last.grid().map_or(usize::MAX, |_| "181x181".len()));
        let columns = [
            names_board.then(|| Column::numbers("board").at_least(widest)),
            is_by_amount.then(|| Column::numbers("pieces")),
            first.by_square.is_some().then(|| Column::names("square")),
            // Later counts of a range are not known yet, so in text they keep to the left.
            Some(Column {
                is_numeric: range.is_none() || format != Format::Text,
                ..Column::names("count")
            }),
        ];
        let table = Table::new(format, columns.into_iter().flatten().collect());
        Self { format, range, table, names_board, is_started: false, triangle_index }
    }

    /// Writes the counts of one board.
    pub fn add(&mut self, out: &mut impl Write, answer: &BoardCount) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if let (Format::Text, Some(counts)) = (self.format, &answer.by_square) {
            if self.names_board {
                writeln!(out, "{}{}", if is_first { "" } else { "\n" }, answer.board)?;
            }
            return answer.grid.iter().try_for_each(|board| write_grid(out, board, counts));
        }
        let mut rows = self.rows(answer);
        if let Some(index) = &mut self.triangle_index {
            for row in &mut rows {
                row.splice(..2, [index.to_string()]);
                *index += 1;
            }
        }
        self.table.fit(&rows);
        if is_first && self.format != Format::Text {
            self.table.write_head(out)?;
        }
        rows.iter().try_for_each(|row| self.table.write_row(out, row))
    }

    fn rows(&self, answer: &BoardCount) -> Vec<Vec<String>> {
        let size = answer.board;
        let term = self.range.as_ref().map_or(Some(size.n()), |sizes| sizes.term(size));
        let term = term.filter(|_| self.format == Format::Bfile);
        let board =
            self.names_board.then(|| term.map_or_else(|| size.to_string(), |n| n.to_string()));
        let row = |part: Option<String>, count: &Decimal| {
            chain!(board.clone(), part, [count.0.to_string()]).collect()
        };
        match (&answer.by_amount, &answer.by_square) {
            (Some(counts), _) => {
                (0u64..).zip(counts).map(|(n, count)| row(Some(n.to_string()), count)).collect()
            }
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
    if !board.is_rectangle() {
        let widest = counts.values().map(|count| count.0.to_string().len()).max().unwrap_or(1);
        let layout = Look::default().layout(board, widest + 1);
        return layout.iter().try_for_each(|layout| {
            let entries = Vec::from_iter(layout.squares().map(cell));
            out.write_all(Stencil::of_entries(layout, &entries).as_bytes())
        });
    }
    // Here the files stand upright, so each is only as wide as its own counts.
    let ranks = (1..=board.height()).rev().zip(board.rows());
    let ranks = ranks.map(|(rank, row)| chain!([rank.to_string()], row.map(cell)).collect());
    let files = chain!([String::new()], (0..board.width()).map(Square::file_name));
    let rows: Vec<Vec<String>> = ranks.chain([files.collect()]).collect();
    let mut table = Table::new(Format::Text, vec![Column::numbers(""); board.width() as usize + 1]);
    table.fit(&rows);
    rows.iter().try_for_each(|row| table.write_row(out, row))
}
