//! Tables for documents.

use std::io::{self, Write};

use super::Column;
use crate::wording::printable;

pub fn write_head(out: &mut impl Write, columns: &[Column]) -> io::Result<()> {
    write_row(out, columns.iter().map(|column| &column.title))?;
    let rules: Vec<_> =
        columns.iter().map(|column| if column.is_numeric { "---:" } else { "---" }).collect();
    writeln!(out, "| {} |", rules.join(" | "))
}

pub fn write_row<'a>(
    out: &mut impl Write,
    row: impl IntoIterator<Item = &'a String>,
) -> io::Result<()> {
    let cells: Vec<_> = row.into_iter().map(|cell| escaped(cell)).collect();
    writeln!(out, "| {} |", cells.join(" | "))
}

/// A name stays text: no cell border, emphasis, link or HTML.
fn escaped(cell: &str) -> String {
    let escape = |c| "\\|`*_~[]<>&$".contains(c).then_some('\\').into_iter().chain([c]);
    printable(cell).chars().flat_map(escape).collect()
}
