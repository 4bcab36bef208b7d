//! `draw`: a puzzle unsolved, an attempt with its faults, or a booklet.

mod text;

use std::path::PathBuf;

use clap::{Arg, Args};
use standoff_render::{Booklet, Position};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{self, Question, Subject};
use standoff_text::read::description::Description;
use standoff_text::source::Text;
use standoff_text::write::Format;

use crate::args::{LimitArgs, OutputArgs, PuzzleFlags, formats};
use crate::{input, watchdog};

const FORMATS: &[Format] = &[Format::Text, Format::Svg, Format::Png, Format::Pdf];

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff draw - -o puzzle.png
  standoff draw -b 4 --placement 'a2 b4 c1 d2' -o attempt.svg
  standoff draw -b 8 --given d4 --attacks
  standoff draw levels/*.txt --key --title 'This week' -o week.pdf";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)), mut_arg("attacks", bare_attacks))]
pub struct Draw {
    /// Puzzle files, grids of regions, puzz.link addresses, or - for standard input; several make a booklet
    #[arg(value_name = "FILE")]
    file: Vec<PathBuf>,

    /// Draw this placement with its faults marked, in any form that `check --placement` reads
    #[arg(long, value_name = "FEN|SQUARES", allow_hyphen_values = true)]
    placement: Option<String>,

    /// Add the solutions, after the puzzles, and in a picture the grades
    #[arg(long)]
    key: bool,

    /// The heading [default: the puzzle's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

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
        "Mark the squares that the pieces attack; with =N, the rule that every piece attacks so many",
    )
}

impl Draw {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let mut flags = self.flags.clone();
        let attacks = flags.rules.take_bare("attacks");
        let (format, sink) = self.output.open(FORMATS)?;
        if format.is_picture() {
            Booklet::check_room(self.file.len() as u64)?;
        }
        let subjects = self.subjects(&flags).map_err(|failure| {
            let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
            let mut missing = self.file.iter().filter(|path| attacks && !path.exists());
            match missing.any(|path| path.to_str().is_some_and(is_number)) {
                true => {
                    failure.help("here --attacks stands alone; the rule is written --attacks=2")
                }
                false => failure,
            }
        })?;
        let is_booklet = format.is_picture() && (self.key || subjects.len() > 1);
        if is_booklet {
            Booklet::check_room(subjects.len() as u64)?;
            subjects.iter().try_for_each(|subject| Booklet::check_size(&subject.puzzle))?;
        }
        let attempt = self.placement.as_ref().map(|text| Text::flag("--placement", text));
        let mut question = question::Draw::new(&subjects, attempt.as_ref())?;
        (question.attacks, question.key) = (attacks, self.key);
        question.grades = is_booklet && self.key;
        if subjects.len() > 1 {
            watchdog::lift_deadline();
        }

        let (context, title) = (&self.limits.context(), self.title.as_deref());
        let report = if is_booklet {
            let mut booklet = Booklet::new(title);
            let report = question.ask(context, |drawn| booklet.add_drawn(&drawn))?;
            sink.draw(&booklet.draw(), format, context).map(|()| report)
        } else if format.is_picture() {
            question.ask(context, |drawn| {
                sink.draw(&Position::from(&drawn).draw(title.or(drawn.name))?, format, context)
            })
        } else {
            text::write(&sink, &question, title, subjects.len() > 1, context)
        }?;
        sink.conclude(&report)
    }

    /// Each is checked before any is solved. Among several, one without a name has that of its file.
    fn subjects(&self, flags: &PuzzleFlags) -> Result<Vec<Subject>> {
        let subject = |description| Subject::new(flags.change(description)?);
        let mut subjects = Vec::new();
        for path in &self.file {
            let descriptions = input::puzzles(path)?;
            let stem = path
                .file_stem()
                .filter(|_| path.is_file() && descriptions.len() == 1 && self.file.len() > 1);
            let named = |failure: Failure| match self.file.len() {
                1 => failure,
                _ => failure.within(&input::name(path)),
            };
            for description in descriptions {
                let mut subject = subject(description).map_err(named)?;
                let name = &mut subject.description.name;
                *name = name.take().or(stem.map(|stem| stem.to_string_lossy().into()));
                subjects.push(subject);
            }
        }
        if self.file.is_empty() {
            subjects.push(subject(Description::default())?);
        }
        Ok(subjects)
    }
}
