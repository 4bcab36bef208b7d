//! The same question for each puzzle of a file.

use std::io::Write;

use standoff_request::{Report, Subject};
use standoff_text::failure::{Result, Status};
use standoff_text::wording::printable;
use standoff_text::write::Format;

use crate::asker::Asker;
use crate::output::console;

/// Gives the worst status. In text, each of several has a heading. One that meets a limit is left out,
/// and the others go on.
pub fn each(
    subjects: &[Subject],
    asker: Asker,
    mut ask: impl FnMut(&Subject, &Asker) -> Result<Report>,
) -> Result<Status> {
    if let [only] = subjects {
        return ask(only, &asker).and_then(|report| asker.conclude(&report));
    }

    let mut status = Status::Answered;
    for (number, subject) in (1..).zip(subjects) {
        let name = subject.numbered(number);
        if asker.format == Format::Text {
            let gap = if number > 1 { "\n" } else { "" };
            asker.sink.write(|out| writeln!(out, "{gap}== {} ==", printable(&name)))?;
        }
        status = status.max(match ask(subject, &asker).map_err(|failure| failure.within(&name)) {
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
        asker.sink.finish()?;
    }
    Ok(status)
}
