//! `explain`: the deductions that solve a puzzle, then the verdict and the grade.

use std::io::{self, Write};

use clap::Args;
use standoff_request::questions::explain::{self, Explained};
use standoff_request::{Ask, Input};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::write::position;

use super::several;
use crate::args::{QuestionArgs, formats};
use crate::asker::Asker;
use crate::boards::{Boards, Look};

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff explain -
  standoff explain -b 8 --given a1,b5
  standoff explain level.txt -o steps.pdf

The status is 0 for one solution, and 1 for none or several.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(explain::Explain::FORMATS)))]
pub struct Explain {
    #[command(flatten)]
    args: QuestionArgs,
}

impl Explain {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args, explain::Explain::FORMATS)?;
        let subjects = self.args.puzzle.subjects()?;
        if asker.format.is_picture() && subjects.len() > 1 {
            let message =
                format!("a picture shows the steps of one puzzle, not of {}", subjects.len());
            return Err(Failure::input(message).help("text and JSON hold them all"));
        }
        several::each(&subjects, asker, |subject, asker| {
            let input = Input { puzzle: subject.description.clone().into(), ..Input::default() };
            let mut boards = Boards::text(&subject.puzzle, asker.sink.look);
            let mut givens = Some(position::givens(&subject.puzzle));
            asker.ask(explain::Explain {}, input, |out, part| {
                // The sentences name regions, so the board comes first.
                if let Some(givens) = givens.take() {
                    boards.write_titled(out, "Puzzle", &givens, &[])?;
                }
                write_text(out, part, &mut boards, asker.sink.look)
            })
        })
    }
}

/// The verdict has the last line, for scripts.
fn write_text(
    out: &mut impl Write,
    part: Explained,
    boards: &mut Boards,
    look: Look,
) -> io::Result<()> {
    match part {
        Explained::Step(step) => {
            let number = step.step.unwrap_or_default();
            let head =
                format!("{}{number:3}. {:7}", if number == 1 { "\n" } else { "" }, step.grade);
            look.write_wrapped(out, &head, &step.text)
        }
        Explained::End { verdict, grade, score, conflict, last } => {
            conflict.iter().try_for_each(|conflict| look.write_wrapped(out, "\n", conflict))?;
            if let Some(last) = last.filter(|last| !last.placement().is_empty()) {
                let title = if grade.is_some() { "Solution" } else { "So far" };
                boards.write_titled(out, title, last.placement(), &[])?;
            }
            let grade = grade
                .zip(score)
                .map(|(grade, score)| format!(", {grade}, score {score}"))
                .unwrap_or_default();
            writeln!(out, "\n{verdict}{grade}")
        }
    }
}
