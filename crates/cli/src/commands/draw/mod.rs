//! `draw`: a puzzle unsolved, an attempt with its faults, or a booklet.

mod text;

use std::io::Write;
use std::path::PathBuf;

use clap::{Arg, Args};
use standoff_request::questions::draw;
use standoff_request::{Ask, Attempt, Input, Puzzles};
use standoff_text::failure::{Result, Status};
use standoff_text::read::description::Description;
use standoff_text::source::Text;

use self::text::Pages;
use crate::args::{LimitArgs, OutputArgs, PrintArgs, PuzzleFlags, TYPED, formats};
use crate::asker::Asker;
use crate::input;

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff draw - -o puzzle.png
  standoff draw -b 4 --placement 'a2 b4 c1 d2' -o attempt.svg
  standoff draw -b 8 --given d4 --attacks
  standoff draw levels/*.txt --key --title 'This week' -o week.pdf";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(draw::Draw::FORMATS)), mut_arg("attacks", bare_attacks))]
pub struct Draw {
    /// Puzzle files, grids of regions, screenshots, puzz.link addresses, or - for standard input; several make a booklet
    #[arg(value_name = "FILE")]
    file: Vec<PathBuf>,

    /// Draw this placement with its faults marked, in any form that `check --placement` reads
    #[arg(long, value_name = "FEN|SQUARES", value_parser = TYPED, allow_hyphen_values = true)]
    placement: Option<Text>,

    /// Add the solutions after the puzzles. A picture also gets the grades
    #[arg(long)]
    key: bool,

    /// Print each puzzle's grade in a picture, even without its solution
    #[arg(long)]
    grades: bool,

    /// The heading [default: the puzzle's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    printing: PrintArgs,
    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

/// Here the flag stands alone, which reads as an empty value. The rule of that name needs a `=`.
fn bare_attacks(arg: Arg) -> Arg {
    arg.num_args(0..=1).require_equals(true).default_missing_value("").help_heading(None).help(
        "Mark the squares that the pieces attack. Written as --attacks=N, it is instead the rule that each piece attacks N pieces",
    )
}

impl Draw {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::new(self.limits.enforce()?, self.output.open(draw::Draw::FORMATS)?);
        let mut flags = self.flags.clone();
        let attacks = flags.rules.take_bare("attacks");
        let puzzles = self.puzzles(&flags).map_err(|failure| {
            let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
            let mut missing = self.file.iter().filter(|path| attacks && !path.exists());
            let is_rule = missing.any(|path| path.to_str().is_some_and(is_number));
            let advice = "here --attacks stands alone; the rule is written --attacks=2";
            if is_rule { failure.help(advice) } else { failure }
        })?;
        let mut pages =
            Pages::new(self.title.as_deref(), puzzles.len() > 1, attacks, asker.sink.look);
        let question = draw::Draw {
            faults: true,
            attacks,
            key: self.key,
            grades: self.grades,
            title: self.title.clone(),
            printing: self.printing.options(),
        };
        let placement = self.placement.clone().map(Attempt::Text);
        let input = Input { puzzle: Puzzles::Read(puzzles), placement, ..Input::default() };
        let mut report = asker.ask(question, input, |out, drawn| pages.add(out, &drawn))?;
        if pages.is_undrawn {
            report
                .hints
                .insert(0, "a board is too large to draw here; -o puzzle.svg draws it".into());
        }
        asker.sink.write(|out| out.write_all(&pages.key))?;
        asker.conclude(&report)
    }

    /// Among several, a puzzle without a name has that of its file, and so has a mistake in it.
    fn puzzles(&self, flags: &PuzzleFlags) -> Result<Vec<Description>> {
        match &self.file[..] {
            [] => return Ok(vec![flags.change(Description::default())?]),
            [only] => {
                return input::puzzles(only)?.into_iter().map(|it| flags.change(it)).collect();
            }
            _ => {}
        }
        let mut puzzles = Vec::new();
        for path in &self.file {
            let descriptions = input::puzzles(path)?;
            let stem = path.file_stem().filter(|_| path.is_file() && descriptions.len() == 1);
            for description in descriptions {
                let checked = flags.change(description).and_then(|it| it.puzzle().map(|_| it));
                let mut puzzle = checked.map_err(|failure| failure.within(&input::name(path)))?;
                puzzle.name = puzzle.name.or(stem.map(|stem| stem.to_string_lossy().into()));
                puzzles.push(puzzle);
            }
        }
        Ok(puzzles)
    }
}
