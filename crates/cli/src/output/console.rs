//! Standard error: summaries, hints and failures.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use standoff_core::Error;
use standoff_request::Report;
use standoff_text::failure::{Failure, Status};
use standoff_text::phrase::{Mention, Topic};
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

/// The command's words for what messages mention.
pub fn flags(mention: &Mention) -> Option<String> {
    let name = match mention.name {
        "series" => "count",
        "optima" => "optimum",
        "pieces" if mention.topic == Topic::Key => "piece",
        name => name,
    };
    let flag = format!("--{}", name.replace('_', "-"));
    Some(match (mention.topic, &mention.value) {
        (Topic::Ask, _) => format!("`standoff {name}`"),
        (Topic::Key, None) => format!("{flag} (or `{}` in a file)", mention.name),
        (_, None) => flag,
        (Topic::Option, Some(value)) => format!("{flag} {value}"),
        (Topic::Key, Some(value)) => {
            format!("{flag} {value} (or {} in a file)", mention.assigned(" = "))
        }
    })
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
    report.hints.iter().for_each(|phrase| hint(&phrase.message(flags)));
    report.gaps.iter().for_each(self::report);
    report.status
}

/// Shows a failure, even under `--quiet`.
pub fn report(failure: &Failure) {
    match failure.unproved() {
        Some(unproved) if unproved.is_shown => print(&printable(&unproved.title)),
        Some(unproved) => {
            let mut boards = Boards::text(unproved.best.puzzle(), look());
            print(&to_line(|out| boards.write_titled(out, &unproved.title, &unproved.best, &[])));
        }
        None => {}
    }
    match failure.status() {
        Status::Answered => progress::clear(),
        Status::Interrupted => summary("Interrupted."),
        _ => print(&failure.to_text(flags, true)),
    }
    // Apart from the message, which may be abridged: a list to be pasted into `sbatch` must be whole.
    if let Some(Error::MissingShards { missing, .. } | Error::ShardConflict { remake: missing, .. }) =
        failure.cause()
        && !missing.is_empty()
    {
        let mut ranges =
            missing.iter().map(|range| [range.start(), range.end()].into_iter().dedup().join("-"));
        print(&format!("--array={}", ranges.join(",")));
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
