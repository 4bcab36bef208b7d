//! `export`: the puzzle for another solver.

use clap::Args;
use standoff_request::Ask;
use standoff_request::questions::export;
use standoff_text::failure::{Result, Status};

use crate::args::{QuestionArgs, formats};
use crate::asker::Asker;

const EXAMPLES: &str = "\
Examples:
  standoff export -b 4
  standoff export -b 8 -p queen=4 --cover --allow-attacks all -o cover.cnf
  standoff export -b 8 -p knight=max -o knights.lp

Each of the first variables stands for one piece on one square, and a comment names it.
Each solution of the puzzle is exactly one model.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(export::Export::FORMATS)))]
#[command(mut_arg("format", |arg| arg.help("The solver's format [default: dimacs]")))]
#[command(mut_arg("engine", |arg| arg.hide(true)), mut_arg("threads", |arg| arg.hide(true)))]
pub struct Export {
    #[command(flatten)]
    args: QuestionArgs,
}

impl Export {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args, export::Export::FORMATS)?;
        asker.answer(export::Export {}, self.args.puzzle.input()?, |_, ()| Ok(()))
    }
}
