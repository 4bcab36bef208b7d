//! `hint`: the next deduction from a player's position, or the first mistake in it.

use std::io::Write;

use clap::Args;
use standoff_core::Hint as Found;
use standoff_request::questions::hint;
use standoff_request::{Ask, Attempt, Input};
use standoff_text::failure::{Result, Status};
use standoff_text::source::Text;

use crate::args::{QuestionArgs, TYPED, formats};
use crate::asker::Asker;
use crate::boards::Boards;

const EXAMPLES: &str = "\
Examples:
  standoff hint screenshot.png
  standoff hint screenshot.png -o hint.png
  standoff hint -b 6 --placement a2 --excluded b5,b6

The status is 0 for a step or a solved puzzle, and 1 for a mistake or where nothing follows.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(hint::Hint::FORMATS)))]
pub struct Hint {
    /// Your pieces so far, in any form that `check --placement` reads
    #[arg(long, value_name = "FEN|SQUARES", value_parser = TYPED, allow_hyphen_values = true)]
    placement: Option<Text>,

    /// The squares that you have crossed out, such as b4,d5
    #[arg(long, value_name = "SQUARES", value_parser = TYPED)]
    excluded: Vec<Text>,

    #[command(flatten)]
    args: QuestionArgs,
}

impl Hint {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args, hint::Hint::FORMATS)?;
        let (placement, look) = (self.placement.clone().map(Attempt::Text), asker.sink.look);
        let input =
            Input { placement, excluded: self.excluded.clone(), ..self.args.puzzle.input()? };
        asker.answer(hint::Hint::default(), input, |out, advice| {
            look.write_wrapped(out, "", advice.text)?;
            writeln!(out)?;
            let (placed, crosses) = advice.position;
            let crosses = crosses
                .iter()
                .chain(advice.assumed.0)
                .copied()
                .filter(|square| !advice.marked.contains(square));
            let title = match advice.hint {
                Found::Mistake(_) => "Your position, with the mistake marked",
                Found::Step(step) if step.placed().next().is_some() => {
                    "Your position, marked where to place"
                }
                Found::Step(_) => "Your position, marked where to cross out",
                _ => "Your position",
            };
            let mut boards =
                Boards::text(placed.puzzle(), look).with_crosses(&Vec::from_iter(crosses));
            boards.write_titled(out, title, placed, advice.marked)
        })
    }
}
