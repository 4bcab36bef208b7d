//! Rows of numbers and names, written in the format that was asked for as each is ready.

use std::io::{self, Write};

use super::{Column, Format, aligned, csv, markdown};

/// The columns of a table, and its format.
pub struct Table {
    format: Format,
    columns: Vec<Column>,
}

impl Table {
    /// A table in any format but JSON, whose objects each command shapes for itself.
    pub fn new(format: Format, columns: Vec<Column>) -> Self {
        Self { format, columns }
    }

    /// Widens the columns to hold these rows.
    pub fn fit(&mut self, rows: &[Vec<String>]) {
        rows.iter().for_each(|row| aligned::widen(&mut self.columns, row));
    }

    /// Writes the headings.
    pub fn write_head(&mut self, out: &mut impl Write) -> io::Result<()> {
        let titles: Vec<_> = self.columns.iter().map(|column| column.title.clone()).collect();
        match self.format {
            Format::Csv => csv::write_row(out, self.columns.iter().map(|column| &column.key)),
            Format::Markdown => markdown::write_head(out, &self.columns),
            Format::Bfile => Ok(()),
            _ => {
                aligned::widen(&mut self.columns, &titles);
                self.write_row(out, &titles)
            }
        }
    }

    /// Writes a cell for each column.
    pub fn write_row(&self, out: &mut impl Write, row: &[String]) -> io::Result<()> {
        match self.format {
            Format::Csv => csv::write_row(out, row),
            Format::Markdown => markdown::write_row(out, row),
            Format::Bfile => writeln!(out, "{}", row.join(" ")),
            _ => aligned::write_row(out, &self.columns, row),
        }
    }

    /// Writes a whole table, as wide as it needs to be.
    pub fn write_all(mut self, out: &mut impl Write, rows: &[Vec<String>]) -> io::Result<()> {
        self.fit(rows);
        self.write_head(out)?;
        rows.iter().try_for_each(|row| self.write_row(out, row))
    }
}
