#![doc = include_str!("../README.md")]

// The layers, from the bottom. Each uses only those above it in this list.
mod lock;

mod boards;
mod files;
mod input;
mod interrupt;
mod machine;

mod output;

mod watchdog;

mod args;
mod browser;
mod ledger;
mod server;

mod asker;

mod commands;
mod guess;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{ColorChoice, CommandFactory, FromArgMatches, ValueEnum};
use standoff_text::failure::{Failure, Status};

use self::commands::Cli;
pub use self::ledger::{Checkpoint, News};
pub use self::machine::default_memory;

/// Writes a file whole or not at all, as the command does. An old file keeps its permissions.
pub fn write_file(path: &Path, contents: &[u8]) -> std::io::Result<()> {
    let destination = files::Destination::new(path)?;
    destination.check_writable(&[]).and_then(|()| destination.replace(contents))
}

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    // The shells of Windows leave wildcards to the program.
    run_with(wild::args_os().collect()).into()
}

/// Runs a command line that begins with the program's name, and gives its exit status. It takes over
/// the process's signals, and may end it.
pub fn run_with(arguments: Vec<OsString>) -> u8 {
    watchdog::start();
    let arguments = with_total_joined(arguments);
    let words: Vec<_> =
        arguments.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let advice = || guess::better_line(&Cli::command(), &words).map(|line| format!("try `{line}`"));

    let matches = Cli::command().color(colour_among(&words)).try_get_matches_from(arguments);
    let cli =
        matches.and_then(|matches| Cli::from_arg_matches(&matches)).unwrap_or_else(|mut error| {
            if let Some(advice) = advice().filter(|_| error.use_stderr()) {
                error.remove(ContextKind::SuggestedArg);
                let advice = standoff_text::wording::printable(&advice).into_owned();
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![advice.into()]));
            }
            error.exit()
        });
    output::console::configure(cli.color, cli.quiet);
    let status = cli.command.run().unwrap_or_else(|failure| {
        let advice = (failure.status() == Status::BadInput).then(advice).flatten();
        let failure = advice.into_iter().fold(failure, Failure::help);
        output::console::report(&failure);
        failure.status()
    });
    status as u8
}

/// `--cover total` as `--cover=total`. Any other word after that flag is the puzzle's file.
fn with_total_joined(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let at = arguments
        .windows(2)
        .position(|pair| pair[0] == "--cover" && pair[1].eq_ignore_ascii_case("total"));
    if let Some(at) = at.filter(|at| !Path::new(&arguments[at + 1]).is_file()) {
        arguments.splice(at..at + 2, ["--cover=total".into()]);
    }
    arguments
}

/// The value of `--color`, which the parser needs for its own messages before it has parsed.
fn colour_among(words: &[String]) -> ColorChoice {
    let mut parts =
        words.iter().flat_map(|word| word.splitn(2, '=')).skip_while(|&part| part != "--color");
    parts.nth(1).and_then(|when| ColorChoice::from_str(when, true).ok()).unwrap_or_default()
}
