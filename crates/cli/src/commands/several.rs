//! The same question for each puzzle of a file.

use std::io::Write;

use standoff_text::failure::{Result, Status};
use standoff_text::question::{Report, Subject};
use standoff_text::wording::printable;
use standoff_text::write::Format;

use crate::output::console;
use crate::output::sink::Sink;

/// Gives the worst status. In text, each of several has a heading. One that meets a limit is left out,
/// and the others go on.
pub fn each(
    subjects: &[Subject],
    (format, sink): (Format, Sink),
    mut ask: impl FnMut(&Subject, &Sink) -> Result<Report>,
) -> Result<Status> {
    if let [only] = subjects {
        return ask(only, &sink).and_then(|report| sink.conclude(&report));
    }

    let mut status = Status::Answered;
    for (number, subject) in (1..).zip(subjects) {
        let name = subject.numbered(number);
        if format == Format::Text {
            let gap = if number > 1 { "\n" } else { "" };
            sink.write(|out| writeln!(out, "{gap}== {} ==", printable(&name)))?;
        }
        let outcome = ask(subject, &sink).and_then(|report| sink.show(|_| Ok(())).map(|()| report));
        status = status.max(match outcome.map_err(|failure| failure.within(&name)) {
            Ok(report) => {
                let summary = report.summary.as_ref().map(|summary| format!("{name}: {summary}"));
                console::conclude(&Report { summary, ..report })
            }
            Err(failure) if failure.is_limit() => {
                console::report(&failure);
                Status::Limit
            }
            Err(failure) => return Err(failure),
        });
    }
    if status != Status::Limit {
        sink.finish()?;
    }
    Ok(status)
}
