//! A comparison over a range of boards, as a picture.

use standoff_render::Chart;
use standoff_text::failure::{Failure, Result};
use standoff_text::question::compare::Compare;
use standoff_text::question::{Context, Question, Report};
use standoff_text::write::Format;

use crate::output::sink::Sink;

pub fn write(sink: &Sink, format: Format, question: &Compare, context: &Context) -> Result<Report> {
    let sizes = question.range().ok_or_else(|| {
        Failure::input("a chart needs a range of boards").help("give one, such as --board 1..10")
    })?;
    if question.measures().len() > 1 {
        return Err(Failure::input("a chart shows counts, and has no place for --cover")
            .help("--format text, csv, markdown and json have"));
    }
    let names = question.compared().iter().map(|compared| compared.name.clone()).collect();
    let mut chart = Chart::new(names, sizes.iter())?;
    let mut has_rows = false;
    let report = question.ask(context, |rows| {
        chart.add(rows);
        has_rows = true;
        Ok(())
    });
    // The boards that are finished are drawn after Ctrl-C too.
    if has_rows {
        sink.draw(&chart.draw(), format, context)?;
    }
    report
}
