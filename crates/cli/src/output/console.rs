//! Standard error: summaries, hints and failures.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use standoff_text::failure::{Failure, Status};
use standoff_text::question::Report;
use standoff_text::wording::printable;
use standoff_text::write::to_line;

use super::progress;
use crate::boards::{Boards, Look};

static QUIET: AtomicBool = AtomicBool::new(false);

/// Applies `--color` and `--quiet` to the whole process.
pub fn configure(color: clap::ColorChoice, quiet: bool) {
    let choice = match color {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    };
    choice.write_global();
    QUIET.store(quiet, Ordering::Relaxed);
}

pub fn is_quiet() -> bool {
    QUIET.load(Ordering::Relaxed)
}

/// Says how the work went.
pub fn summary(text: &str) {
    if !is_quiet() {
        let dim = Style::new().dimmed();
        print(&format!("{dim}{}{dim:#}", printable(text)));
    }
}

/// Says what the user may want to do or know.
pub fn hint(text: &str) {
    if !is_quiet() {
        let label = AnsiColor::Cyan.on_default().bold();
        print(&format!("{label}hint{label:#}: {}", printable(text)));
    }
}

/// Says what goes with an answer, and gives its status.
pub fn conclude(report: &Report) -> Status {
    report.summary.iter().for_each(|text| summary(text));
    report.hints.iter().for_each(|text| hint(text));
    report.gaps.iter().for_each(self::report);
    report.status
}

/// Shows a failure, even under `--quiet`.
pub fn report(failure: &Failure) {
    if let Some(unproved) = failure.unproved() {
        let mut boards = Boards::text(unproved.best.puzzle(), look());
        print(&to_line(|out| boards.write_titled(out, &unproved.title, &unproved.best, &[])));
    }
    match failure.status() {
        Status::Answered => progress::clear(),
        Status::Interrupted => summary("Interrupted."),
        _ => print(&failure.styled()),
    }
}

/// How boards look on standard error.
fn look() -> Look {
    Look {
        colour: AutoStream::choice(&io::stderr()) != ColorChoice::Never,
        columns: terminal_size::terminal_size_of(io::stderr()).map(|(width, _)| width.0.into()),
    }
}

/// Prints a line that may hold colours, even under `--quiet`.
pub fn print(text: &str) {
    progress::clear();
    // With standard error closed there is nobody to tell.
    _ = writeln!(AutoStream::auto(io::stderr().lock()), "{text}");
}
