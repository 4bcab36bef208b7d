//! The `standoff` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    standoff_cli::run()
}
