//! The inside of the `standoff` command. It is a library only so that tests and fuzzers can reach
//! the parsers, and it is no stable interface: programs use `standoff-core`.
//!
//! `args` and `input` turn flags and files into a puzzle, one of `commands` asks its question
//! through `work`, and `formats` write the answer to `output`.
#![doc(hidden)]

mod args;
mod browser;
mod commands;
mod diagram;
pub mod failure;
mod formats;
pub mod input;
mod ledger;
mod output;
mod picture;
mod work;

use std::process::ExitCode;

use clap::Parser;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let cli = args::Cli::parse();
    output::console::configure(cli.color, cli.quiet);
    work::interrupt::listen();
    let status = cli.command.run().unwrap_or_else(|failure| {
        output::console::report(&failure);
        failure.status()
    });
    ExitCode::from(status as u8)
}
