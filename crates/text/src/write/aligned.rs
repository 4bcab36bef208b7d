//! Tables as text, with their columns aligned.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Column;
use crate::wording::printable;

pub fn widen(columns: &mut [Column], row: &[String]) {
    for (column, cell) in columns.iter_mut().zip(row) {
        column.width = column.width.max(printable(cell).width());
    }
}

pub fn write_row(out: &mut impl Write, columns: &[Column], row: &[String]) -> io::Result<()> {
    let pad = |(column, cell): (&Column, &String)| {
        let cell = printable(cell);
        let padding = " ".repeat(column.width.saturating_sub(cell.width()));
        if column.is_numeric { padding + &cell } else { cell.into_owned() + &padding }
    };
    let cells: Vec<_> = columns.iter().zip(row).map(pad).collect();
    writeln!(out, "{}", cells.join("  ").trim_end())
}
