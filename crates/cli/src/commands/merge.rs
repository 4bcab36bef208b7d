//! `merge`: the total of a count that was done in shards.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;
use standoff_core::{Board, Engine, Error, Ledger, Totals};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{BoardCount, Classes};
use standoff_text::read::size::Sizes;
use standoff_text::source::Text;
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::Named;

use super::count::table::{CountTable, census};
use crate::args::{OutputArgs, formats};
use crate::files::{Role, claim};
use crate::output::console;
use crate::output::sink::Sink;
use crate::{input, ledger};

/// A heat map is not among them, as it shows the puzzle, of which a shard has only a fingerprint.
const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Bfile];

const EXAMPLES: &str = "\
Examples:
  standoff count -b 16 --shard 1/2 -o 1.shard
  standoff count -b 16 --shard 2/2 -o 2.shard
  standoff merge 1.shard 2.shard";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Merge {
    /// What `count --shard` wrote, in any order; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

/// The ledgers that could be read, each with the name of its file.
#[derive(Default)]
struct Shards {
    ledgers: Vec<Ledger>,
    names: Vec<String>,
    has_damage: bool,
}

impl Merge {
    pub fn run(&self) -> Result<Status> {
        let started = Instant::now();
        self.files.iter().try_for_each(|path| claim(path, Role::Input))?;
        let (format, sink) = self.output.open(FORMATS)?;

        // One run names every bad file, and all the shards that are to be done again.
        let mut shards = Shards::default();
        self.files.iter().for_each(|path| shards.read(path));
        if shards.ledgers.is_empty() {
            return Ok(Status::BadInput);
        }
        let totals = match Ledger::merge(&shards.ledgers) {
            Ok(totals) if !shards.has_damage => totals,
            Ok(_) => return Ok(Status::BadInput),
            Err(Error::MissingShards { missing, parts, engine, .. }) => {
                report_missing(&missing, parts);
                engine.into_iter().for_each(|engine| console::hint(&advice(engine)));
                return Ok(Status::BadInput);
            }
            Err(Error::ShardConflict { first, second, reason, engine, .. }) => {
                let (first, second) = (&shards.names[first], &shards.names[second]);
                let failure =
                    Failure::input(format!("{second} does not go with {first}: {reason}"));
                return Err(engine.map(advice).into_iter().fold(failure, Failure::help));
            }
            Err(error) => return Err(error.into()),
        };

        let answer = BoardCount::of_totals(&totals, None, started.elapsed());
        write(&totals, &answer, format, sink)?;
        let noun = Classes { distinct: totals.is_distinct(), up_to: Vec::new() }.noun();
        let parts = counted(shards.ledgers[0].shard().parts(), "shard");
        console::summary(&format!(
            "{}: {} in {parts}",
            answer.board,
            counted(totals.count(), noun)
        ));
        Ok(Status::Answered)
    }
}

impl Shards {
    fn read(&mut self, path: &Path) {
        let name = input::name(path);
        let ledgers = match ledger::read(path) {
            Ok(text) => ledger::parse_all(&text),
            Err(error) => {
                return self.refuse(&Failure::input(format!("cannot read {name}: {error}")));
            }
        };
        let has_several = ledgers.len() > 1;
        for (place, ledger) in (1..).zip(ledgers) {
            let name = if has_several { format!("{name}: part {place}") } else { name.clone() };
            match ledger {
                Ok(ledger) => {
                    self.ledgers.push(ledger);
                    self.names.push(name);
                }
                Err(error) => self.refuse(&Failure::from(error).within(&name)),
            }
        }
    }

    fn refuse(&mut self, failure: &Failure) {
        console::report(failure);
        self.has_damage = true;
    }
}

fn advice(engine: Engine) -> String {
    format!("--engine {engine} makes the shards that are missing")
}

fn report_missing(missing: &[RangeInclusive<u32>], parts: u32) {
    let number: u32 = missing.iter().map(|range| range.end() - range.start() + 1).sum();
    let verb = if number == 1 { "is" } else { "are" };
    let parts = counted(parts, "shard");
    console::report(&Failure::input(format!("{number} of {parts} {verb} missing or unfinished:")));
    let range = |range: &RangeInclusive<u32>| match range.clone().into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    // Apart from the message, which would be abridged: a list to be pasted must be whole.
    console::print(&format!("--array={}", missing.iter().map(range).collect::<Vec<_>>().join(",")));
}

fn write(totals: &Totals, answer: &BoardCount, format: Format, sink: Sink) -> Result<()> {
    let mut board = Board::new(totals.width(), totals.height())?;
    if let Some(counts) = &answer.by_square {
        let unused = board.squares().filter(|&square| !counts.contains_key(&Named(square)));
        board = board.clone().with_holes(unused)?;
    }
    let census = census(answer.by_amount.is_some(), answer.by_square.is_some());
    // A square board is a term of a sequence, as it is for `count -b 8`.
    let is_square = board.width() == board.height();
    let size = if is_square { board.width().to_string() } else { board.to_string() };
    let sizes = Sizes::parse(&Text::new("the board of the shards", size))?;
    let mut table = CountTable::new(&sink, format, &sizes, census)?;
    table.add(Some(&board), answer)?;
    sink.finish()
}
