//! `browse`: the solutions and the search, full screen.

use clap::Args;

use super::notes;
use crate::args::{LimitArgs, PuzzleArgs};
use crate::browser::{self, Browser};
use crate::failure::{Result, Status};
use crate::output::sink::Sink;
use crate::work::{Job, memory};

const EXAMPLES: &str = "\
Examples:
  standoff browse -b 8
  standoff browse -b 16 -p king=16

The keys are shown on the screen: t watches the search, ? explains them all, and q quits.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
pub struct Browse {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Browse {
    pub fn run(&self) -> Result<Status> {
        let description = self.puzzle.describe()?;
        let puzzle = description.puzzle()?;
        browser::require_terminal()?;
        let title = notes::title(&description, &puzzle);
        // The count runs beside the look for a solution, and they share the memory.
        let memory = self.limits.max_memory.unwrap_or_else(memory::default_limit) / 2;
        let solver = Job::new(&puzzle, &self.limits, title.clone()).solver().max_memory(memory);
        let colour = Sink::standard_output().look().colour;
        browser::run(Browser::new(&puzzle, solver, &title, colour)?)?;
        Ok(Status::Answered)
    }
}
