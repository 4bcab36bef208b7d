//! The commands, one file each.

mod browse;
mod check;
mod compare;
mod completions;
mod count;
mod draw;
mod examples;
mod explain;
mod export;
#[cfg(test)]
mod flags_page;
mod formula;
mod generate;
mod hint;
mod list;
mod man;
mod merge;
mod methods;
mod optimum;
mod pieces;
mod read;
mod schema;
mod several;
mod solve;

mod web;

use clap::{ColorChoice, Parser, Subcommand};
use standoff_text::failure::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  standoff solve -b 8                        one way to place eight queens
  standoff count -b 1..12                    how many ways, for each board
  standoff count -b 7 -p king=2 -p rook=3    any mix of pieces
  standoff compare                           the chess pieces side by side";

/// Places chess pieces so that none attacks another
#[derive(Parser)]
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

macro_rules! commands {
    ($($(#[$about:meta])* $module:ident::$name:ident,)*) => {
        #[derive(Subcommand)]
        pub enum Command {
            $($(#[$about])* $name($module::$name),)*
        }

        impl Command {
            pub fn run(&self) -> Result<Status> {
                match self {
                    $(Self::$name(command) => command.run(),)*
                }
            }
        }
    };
}

commands! {
    /// Show one solution, or list them
    solve::Solve,
    /// Count the solutions
    count::Count,
    /// Find the most or the fewest pieces that can be placed, or the best score
    optimum::Optimum,
    /// Find a formula for the counts on a range of boards
    formula::Formula,
    /// Compare pieces or puzzle files in a table
    compare::Compare,
    /// Compare methods of search, such as backtracking and forward checking
    methods::Methods,
    /// Tell whether a puzzle has exactly one solution, or judge a placement
    check::Check,
    /// Solve a puzzle step by step as a person would, and grade it
    explain::Explain,
    /// Tell the next step from your position, or the first mistake in it
    hint::Hint,
    /// Show how a screenshot, or any other input, is understood
    read::Read,
    /// Make a new puzzle with one solution
    generate::Generate,
    /// Draw an unsolved puzzle, an attempt with its faults, or a booklet
    draw::Draw,
    /// Leaf through the solutions, or watch the search, full screen
    browse::Browse,
    /// Open the page in a browser: explore, watch the search, play and set puzzles
    web::Web,
    /// Write the puzzle for another solver, as DIMACS or LP
    export::Export,
    /// Add up the parts of a count that was split with --shard
    merge::Merge,
    /// List the built-in pieces, or draw what one attacks
    pieces::Pieces,
    /// List the bundled puzzles, or print the file of one
    examples::Examples,
    /// Print the JSON Schema of puzzle files
    schema::Schema,
    /// Print a script that lets a shell complete commands and flags
    completions::Completions,
    /// Print the manual page
    man::Man,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn the_flags_are_consistent() {
        super::Cli::command().debug_assert();
    }
}
