//! `generate`: new puzzles, each with one solution.

use std::io::{self, Write};

use clap::Args;
use standoff_core::Grade;
use standoff_request::Ask;
use standoff_request::questions::generate::{self, NewPuzzle};
use standoff_text::failure::{Result, Status};
use standoff_text::source::Text;
use standoff_text::wording::printable;
use standoff_text::write::{caption, position};

use crate::args::{Offered, PrintArgs, QuestionArgs, Typed, formats};
use crate::asker::Asker;
use crate::boards::{Boards, Look};
use crate::interrupt::Saving;

const EXAMPLES: &str = "\
Examples:
  standoff generate -b 9 --stars 1 --format text
  standoff generate -b 10 --stars 2 --grade hard --seed 7 --format url
  standoff generate --grade easy,medium,hard --limit 12 -o week.pdf
  standoff generate -b 7..9 --stars 1 --crowns --paper letter --per-page 1 -o queens.pdf
  standoff generate -b 8 -p queen=8

With --stars and no regions, it makes the regions. For any other puzzle, it adds given pieces
until one solution is left. With no puzzle at all, it makes a 9x9 with one star.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |arg| formats(generate::Generate::FORMATS)(arg).help("How to write the puzzles [default: toml]")))]
pub struct Generate {
    /// How hard the puzzles are. Several grades, such as easy,medium,hard, are taken in turn [default: medium or hard]
    #[arg(long, value_parser = Typed(Offered::new(Grade::ALL)))]
    grade: Vec<Text>,

    /// Repeat the puzzles of an earlier run
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Make this many different puzzles [default: one for each grade or size]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Add the solutions to text, SVG or PNG. A PDF has them by default
    #[arg(long)]
    key: bool,

    /// Leave the solutions out of a PDF
    #[arg(long, conflicts_with = "key")]
    no_key: bool,

    /// The heading of a picture or of text
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    args: QuestionArgs,
    #[command(flatten)]
    printing: PrintArgs,
}

impl Generate {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args, generate::Generate::FORMATS)?;
        let Self { seed, limit, key, no_key, .. } = *self;
        let (key, printing) = ((key || no_key).then_some(key), self.printing.options());
        let (grade, title) = (self.grade.clone(), self.title.clone());
        let question = generate::Generate { grade, seed, limit, key, title, printing };
        let (input, mut solutions) = (self.args.puzzle.input()?, Vec::new());
        // Drawing many puzzles takes longer than a signal would wait.
        let _saving = asker.format.is_picture().then(Saving::begin);
        let report = asker.ask(question, input, |out, new| {
            self.write_text(out, &mut solutions, &new, asker.sink.look)
        });
        // However the work ends, the puzzles that were made keep their solutions.
        if !solutions.is_empty() {
            asker.sink.show(|out| out.write_all(&solutions))?;
        }
        asker.conclude(&report?)
    }

    /// The solution goes to `key`, which is written after all the puzzles.
    fn write_text(
        &self,
        out: &mut impl Write,
        key: &mut Vec<u8>,
        new: &NewPuzzle,
        look: Look,
    ) -> io::Result<()> {
        let (number, puzzle) = (new.number, new.solution.0.puzzle());
        match &self.title {
            Some(title) if number == 1 => writeln!(out, "{}\n", printable(title))?,
            _ if number > 1 => writeln!(out)?,
            _ => {}
        }
        let title = format!("Puzzle {number}, {}. {}", new.grade, caption::instructions(puzzle));
        let givens = position::givens(puzzle);
        Boards::text(puzzle, look).write_titled(out, &printable(&title), &givens, &[])?;
        if self.key {
            let title = format!("\nSolution {number}");
            Boards::text(puzzle, look).write_titled(key, &title, new.solution.0, &[])?;
        }
        Ok(())
    }
}
