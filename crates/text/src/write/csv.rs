//! Tables for spreadsheets.

use std::io::{self, Write};

use crate::wording::printable;

pub fn write_row<'a>(
    out: &mut impl Write,
    row: impl IntoIterator<Item = &'a String>,
) -> io::Result<()> {
    let mut line = csv::Writer::from_writer(Vec::new());
    line.write_record(row.into_iter().map(|cell| inert(cell)))?;
    out.write_all(&line.into_inner().map_err(|failed| failed.into_error())?)
}

/// A spreadsheet would run a name that begins like a formula.
fn inert(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(cell))
}
