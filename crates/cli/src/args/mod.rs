//! The command line: the flags that several commands share. A command's own are in its file.

mod limits;
mod offered;
mod output;
mod puzzle;

use clap::{ColorChoice, Parser};
pub use limits::LimitArgs;
pub use offered::Offered;
pub use output::{OutputArgs, formats};
pub use puzzle::{PuzzleArgs, PuzzleFlags};

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  standoff solve -b 8                        one way to place eight queens
  standoff count -b 1..12                    how many ways, for each board
  standoff count -b 7 -p king=2 -p rook=3    any mix of pieces
  standoff compare                           the chess pieces side by side";

/// Places chess pieces so that none attacks another
#[derive(Debug, Parser)]
#[command(name = "standoff", version, max_term_width = 100, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// When to use colour and chess glyphs
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    #[arg(help_heading = "Output", display_order = 100)]
    pub color: ColorChoice,

    /// Print no summary, progress or hints
    #[arg(short, long, global = true, help_heading = "Output", display_order = 101)]
    pub quiet: bool,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
