//! `read`: how an input was understood.

use clap::Args;
use standoff_request::questions::restate::Restate;
use standoff_request::{Ask, Input, Puzzles};
use standoff_text::failure::{Result, Status};

use crate::args::{QuestionArgs, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff read screenshot.png -o level.toml
  standoff read screenshot.png --format json
  standoff read -b 8 -p rook=2 -p knight=4";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |arg| formats(Restate::FORMATS)(arg).help("How to write the puzzle [default: toml]")))]
pub struct Read {
    #[command(flatten)]
    args: QuestionArgs,
}

impl Read {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args, Restate::FORMATS)?;
        let input =
            Input { puzzle: Puzzles::Read(self.args.puzzle.descriptions()?), ..Input::default() };
        asker.answer(Restate {}, input, |_, _| Ok(()))
    }
}
