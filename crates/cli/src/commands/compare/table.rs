//! A comparison as a table.

use std::io::{self, Write};
use std::time::Duration;

use itertools::chain;
use standoff_request::questions::compare::{Cell, Layout, Measure, Row};
use standoff_text::failure::Result;
use standoff_text::wording::duration;
use standoff_text::write::{Column, Format, Table};

use crate::output::sink::Sink;

/// On a range of boards it has a column for each thing, and a line for each board as soon as that is
/// ready. Otherwise it has a line for each thing and a column for each figure, and waits for them all.
pub struct Comparison {
    layout: Layout,
    format: Format,
    table: Table,
    /// Those that are not written yet.
    lines: Vec<Vec<String>>,
    has_head: bool,
}

impl Comparison {
    pub fn new(layout: Layout, format: Format) -> Self {
        let Layout { compared, measures, by_size } = &layout;
        let mut columns = Vec::new();
        if let Some(sizes) = by_size {
            columns.push(Column::numbers("board").at_least(sizes.last().to_string().len()));
            for each in compared {
                columns.extend(measures.iter().map(|measure| match measure {
                    Measure::Count => {
                        Column::numbers(&each.name).at_least(each.likely_digits(sizes.last()))
                    }
                    other => Column::numbers(&format!("{} {}", each.name, other.headings()[0].key)),
                }));
            }
        } else {
            let headings = measures.iter().flat_map(|measure| measure.headings());
            columns.extend([Column::names("name"), Column::numbers("board")]);
            columns
                .extend(headings.map(|heading| Column::numbers(heading.title).keyed(heading.key)));
            columns.push(Column::numbers("time").keyed("seconds"));
        }
        let table = Table::new(format, columns);
        Self { layout, format, table, lines: Vec::new(), has_head: false }
    }

    pub fn add(&mut self, out: &mut impl Write, row: &Row) -> io::Result<()> {
        // A spreadsheet gets an empty cell where people get a word.
        let is_csv = self.format == Format::Csv;
        let cells = row.cells.0.iter().map(|(_, cell)| match cell {
            Cell::Missing(_) if is_csv => String::new(),
            cell => cell.to_string(),
        });
        if self.layout.by_size.is_none() {
            let time = if is_csv {
                row.seconds.to_string()
            } else {
                duration(Duration::from_secs_f64(row.seconds))
            };
            let names = [row.name.clone(), row.board.clone()];
            self.lines.push(chain!(names, cells, [time]).collect());
            return Ok(());
        }
        self.lines.push(cells.collect());
        if self.lines.len() < self.layout.compared.len() {
            return Ok(());
        }
        if !std::mem::replace(&mut self.has_head, true) {
            self.table.write_head(out)?;
        }
        let line = chain!([row.board.clone()], self.lines.drain(..).flatten());
        self.table.write_row(out, &Vec::from_iter(line))
    }

    /// Writes the lines that have waited.
    pub fn finish(self, sink: &Sink) -> Result<()> {
        if self.lines.is_empty() {
            Ok(())
        } else {
            sink.show(|out| self.table.write_all(out, &self.lines))
        }
    }
}
