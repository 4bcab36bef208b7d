//! `browse`: the solutions and the search, full screen.

use clap::Args;
use standoff_core::SearchMethod;
use standoff_request::{Limits, Subject};
use standoff_text::failure::{Result, Status};
use standoff_text::read::values::keyword;
use standoff_text::source::Text;

use crate::args::{LimitArgs, Offered, PuzzleArgs, Typed};
use crate::browser::{self, Browser};
use crate::output::sink::Sink;
use crate::watchdog;

const EXAMPLES: &str = "\
Examples:
  standoff browse -b 8
  standoff browse -b 8 --method mrv
  standoff browse -b 16 -p king=16

The keys are shown on the screen: t watches the search, ? explains them all, and q quits.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Browse {
    /// Start by watching this method of search
    #[arg(long, value_parser = Typed(Offered::new(SearchMethod::ALL)))]
    method: Option<Text>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Browse {
    pub fn run(&self) -> Result<Status> {
        let limits = self.limits.enforce()?;
        let subject = Subject::new(self.puzzle.describe()?)?;
        let method = self.method.as_ref().map(keyword(SearchMethod::ALL)).transpose()?;
        watchdog::lift_limits();
        browser::require_terminal()?;
        // The count runs beside the look for a solution, and they share the memory.
        let limits = Limits { max_memory: limits.max_memory.map(|bytes| bytes / 2), ..limits };
        let colour = Sink::standard_output().look.colour;
        browser::run(
            method.into_iter().fold(Browser::new(subject, limits, colour)?, Browser::watching),
        )?;
        Ok(Status::Answered)
    }
}
