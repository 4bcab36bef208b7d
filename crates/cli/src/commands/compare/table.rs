//! A comparison as a table.

use standoff_text::failure::Result;
use standoff_text::question::compare::{Cell, Compare, Measure, Row};
use standoff_text::question::{Context, Question, Report};
use standoff_text::read::size::Sizes;
use standoff_text::wording::duration;
use standoff_text::write::{Column, Format, Table, json};

use crate::output::sink::Sink;

/// A row for each thing that is compared, and a column for each figure.
pub fn by_name(
    sink: &Sink,
    format: Format,
    question: &Compare,
    context: &Context,
) -> Result<Report> {
    let headings = question.measures().iter().flat_map(|measure| measure.headings());
    let figures = headings.map(|heading| Column::numbers(heading.title).keyed(heading.key));
    let columns = [Column::names("name"), Column::numbers("board")].into_iter().chain(figures);
    let table =
        Table::new(format, columns.chain([Column::numbers("time").keyed("seconds")]).collect());
    let line = |row: &Row| {
        let time = match format {
            Format::Csv => json::seconds(row.time).to_string(),
            _ => duration(row.time),
        };
        let names = [row.name.clone(), row.board.clone()];
        names.into_iter().chain(cells(row, format)).chain([time]).collect()
    };
    let mut lines = Vec::new();
    let report = question.ask(context, |rows| {
        lines.extend(rows.iter().map(line));
        Ok(())
    });
    // The rows that are finished are shown after Ctrl-C too.
    if !lines.is_empty() {
        sink.show(|out| table.write_all(out, &lines))?;
    }
    report
}

/// A column for each thing that is compared, and a row for each board as soon as it is ready.
pub fn by_size(
    sink: &Sink,
    format: Format,
    question: &Compare,
    sizes: &Sizes,
    context: &Context,
) -> Result<Report> {
    let mut columns = vec![Column::numbers("board").at_least(sizes.last().to_string().len())];
    for compared in question.compared() {
        let name = &compared.name;
        columns.extend(question.measures().iter().map(|measure| match measure {
            Measure::Count => Column::numbers(name).at_least(compared.likely_digits(sizes.last())),
            other => Column::numbers(&format!("{name} {}", other.headings()[0].key)),
        }));
    }
    let mut table = Table::new(format, columns);
    sink.write(|out| table.write_head(out))?;
    question.ask(context, |rows| {
        let counts = rows.iter().flat_map(|row| cells(row, format));
        let line: Vec<_> = [rows[0].board.clone()].into_iter().chain(counts).collect();
        sink.show(|out| table.write_row(out, &line))
    })
}

/// A spreadsheet gets an empty cell where people get a word.
fn cells(row: &Row, format: Format) -> impl Iterator<Item = String> {
    row.cells.iter().map(move |(_, cell)| match cell {
        Cell::Missing(_) if format == Format::Csv => String::new(),
        cell => cell.to_string(),
    })
}
