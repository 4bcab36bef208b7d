//! The commands, one file each.

mod browse;
mod check;
mod compare;
mod completions;
mod count;
mod examples;
mod man;
mod merge;
mod notes;
mod pieces;
mod schema;
mod solve;
mod trace;

use clap::Subcommand;

use crate::failure::{Result, Status};

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Show one solution, or list them
    Solve(solve::Solve),
    /// Count the solutions
    Count(count::Count),
    /// Put pieces or puzzle files side by side
    Compare(compare::Compare),
    /// Tell whether a puzzle has exactly one solution, or judge a placement
    Check(check::Check),
    /// Leaf through the solutions, or watch the search, full screen
    Browse(browse::Browse),
    /// Add up the shards of a count
    Merge(merge::Merge),
    /// List the built-in pieces, or draw what one attacks
    Pieces(pieces::Pieces),
    /// List the bundled puzzles, or print the file of one
    Examples(examples::Examples),
    /// Print the JSON Schema of puzzle files
    Schema(schema::Schema),
    /// Print a script that lets a shell complete commands and flags
    Completions(completions::Completions),
    /// Print the manual page
    Man(man::Man),
}

impl Command {
    pub fn run(&self) -> Result<Status> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Count(command) => command.run(),
            Self::Compare(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Browse(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Pieces(command) => command.run(),
            Self::Examples(command) => command.run(),
            Self::Schema(command) => command.run(),
            Self::Completions(command) => command.run(),
            Self::Man(command) => command.run(),
        }
    }
}
