//! The lists of what is built in.

use std::io::{self, Write};

use serde::Serialize;
use standoff_text::write::{Column, Format, Table, json};

pub const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Csv, Format::Markdown];

/// Writes each item as JSON, or as a row of a table.
pub fn write_list<T: Serialize>(
    out: &mut impl Write,
    format: Format,
    titles: &[&str],
    items: Vec<T>,
    row: fn(T) -> Vec<String>,
) -> io::Result<()> {
    if format == Format::Json {
        return items.iter().try_for_each(|item| json::write(out, item));
    }
    let columns = titles.iter().copied().map(Column::names).collect();
    Table::new(format, columns).write_all(out, &Vec::from_iter(items.into_iter().map(row)))
}
