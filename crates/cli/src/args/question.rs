//! The flags of a question about one puzzle.

use clap::Args;
use standoff_request::Input;
use standoff_text::failure::Result;

use super::{LimitArgs, OutputArgs, PuzzleArgs};

#[derive(Args)]
pub struct QuestionArgs {
    #[command(flatten)]
    pub puzzle: PuzzleArgs,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

/// The same for a question that a second method can answer.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct VerifiableArgs {
    #[command(flatten)]
    pub question: QuestionArgs,

    /// Answer again by a method that shares no search with the first; status 4 if they differ
    #[arg(long, help_heading = "Work")]
    pub verify: bool,
}

impl VerifiableArgs {
    pub fn input(&self) -> Result<Input> {
        Ok(Input { verify: self.verify, ..self.question.puzzle.input()? })
    }
}
