#![doc = include_str!("../README.md")]
#![doc(hidden)]

// The layers, from the bottom. Each uses only those above it in this list.
mod boards;
mod input;
mod interrupt;
mod machine;

mod output;

mod args;
mod browser;
mod ledger;
mod watchdog;

mod commands;

use std::process::ExitCode;

use clap::Parser;

/// Runs the command line of this process.
pub fn run() -> ExitCode {
    let cli = commands::Cli::parse();
    output::console::configure(cli.color, cli.quiet);
    watchdog::start();
    let status = cli.command.run().unwrap_or_else(|failure| {
        output::console::report(&failure);
        failure.status()
    });
    ExitCode::from(status as u8)
}
