//! `generate`: new puzzles, each with one solution.

use std::io::{self, Write};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use standoff_core::Grade;
use standoff_render::Booklet;
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{self, NewPuzzle, Question};
use standoff_text::read::several::SEPARATOR;
use standoff_text::wording::printable;
use standoff_text::write::{Format, caption, json, position, puzzlink};

use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::boards::{Boards, Look};
use crate::interrupt::Saving;
use crate::{machine, watchdog};

const FORMATS: &[Format] =
    &[Format::Toml, Format::Json, Format::Url, Format::Text, Format::Svg, Format::Png, Format::Pdf];

const EXAMPLES: &str = "\
Examples:
  standoff generate -b 9 --stars 1 --format text
  standoff generate -b 10 --stars 2 --grade hard --seed 7 --format url
  standoff generate --grade easy,medium,hard --limit 12 -o week.pdf
  standoff generate -b 8 -p queen=8

With --stars and no regions it makes regions, and with any other puzzle, givens.
With no puzzle at all it makes a 9x9 with one star.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |arg| formats(FORMATS)(arg).help("How to write the puzzles [default: toml]")))]
pub struct Generate {
    /// How hard; several, such as easy,medium,hard, are taken in turn [default: medium or hard]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Grade::ALL.iter().map(Grade::to_string)).try_map(|name| name.parse::<Grade>()))]
    grade: Vec<Grade>,

    /// Repeat the puzzles of an earlier run
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Make this many different puzzles [default: one for each grade]
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Add the solutions to text, SVG or PNG; a PDF always has them, on pages of their own
    #[arg(long)]
    key: bool,

    /// The heading of a picture or of text
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Generate {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let description = self.puzzle.describe()?;
        let seed = self.seed.unwrap_or_else(machine::fresh_seed);
        let question = question::Generate::new(&description, &self.grade, seed, self.limit)?;
        let (format, sink) = self.output.open(FORMATS)?;
        if format == Format::Url && !question.draws_regions() {
            return Err(Failure::input(
                "an address of puzz.link holds regions and stars, but no givens",
            )
            .help("--format toml holds any puzzle"));
        }
        if let Some(flag) = self.key.then_some("--key").or(self.title.as_ref().map(|_| "--title"))
            && !format.is_picture()
            && format != Format::Text
        {
            return Err(Failure::input(format!("{flag} has no effect on {format}")).help(
                "it is for text, svg, png and pdf; `standoff draw` takes it for saved puzzles",
            ));
        }
        if format.is_picture() {
            Booklet::check_room(question.limit())?;
        }
        if question.limit() > 1 {
            watchdog::lift_deadline();
        }
        let (mut booklet, mut key) = (Booklet::new(self.title.as_deref()), Vec::new());
        let (context, mut finished) = (&self.limits.context(), 0);
        // Drawing many puzzles takes longer than a signal would wait.
        let _saving = format.is_picture().then(Saving::begin);
        let report = question.ask(context, |new| {
            finished += 1;
            let made = &new.generated;
            if format.is_picture() {
                let solution = (self.key || format == Format::Pdf).then(|| made.solution());
                return booklet.add(
                    made.puzzle(),
                    new.name(),
                    Some(&made.grade().to_string()),
                    solution,
                );
            }
            sink.show(|out| match format {
                Format::Json => json::write(out, &new),
                Format::Url => {
                    writeln!(out, "{}", puzzlink::address(made.puzzle()).unwrap_or_default())
                }
                Format::Text => self.write_text(out, &mut key, &new, sink.look()),
                _ if new.number > 1 => write!(out, "\n{SEPARATOR}\n\n{}", new.toml()),
                _ => write!(out, "{}", new.toml()),
            })
        });
        // However the work ends, the puzzles that were made are kept.
        match format.is_picture() {
            _ if finished == 0 => {}
            true => sink.draw(&booklet.draw(), format, context)?,
            false => sink.show(|out| out.write_all(&key))?,
        }
        sink.conclude(&report?)
    }

    /// The solution goes to `key`, which is written after all the puzzles.
    fn write_text(
        &self,
        out: &mut impl Write,
        key: &mut Vec<u8>,
        new: &NewPuzzle,
        look: Look,
    ) -> io::Result<()> {
        let (number, puzzle) = (new.number, new.generated.puzzle());
        match &self.title {
            Some(title) if number == 1 => writeln!(out, "{}\n", printable(title))?,
            _ if number > 1 => writeln!(out)?,
            _ => {}
        }
        let title = format!(
            "Puzzle {number}, {}. {}",
            new.generated.grade(),
            caption::instructions(puzzle)
        );
        Boards::text(puzzle, look).write_titled(
            out,
            &printable(&title),
            &position::givens(puzzle),
            &[],
        )?;
        if self.key {
            let title = format!("\nSolution {number}");
            Boards::text(puzzle, look).write_titled(key, &title, new.generated.solution(), &[])?;
        }
        Ok(())
    }
}
