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

    /// Check the answer with a second, independent engine. The status is 4 if the two differ
    #[arg(long, help_heading = "Work")]
    pub verify: bool,
}

impl VerifiableArgs {
    pub fn input(&self) -> Result<Input> {
        Ok(Input { verify: self.verify, ..self.question.puzzle.input()? })
    }
}
