//! `count`: how many solutions there are, on one board or on each of a range.

mod long;
pub(super) mod table;

use clap::Args;
use standoff_core::{Census, Puzzle};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{self, Question};
use standoff_text::write::Format;
use standoff_text::write::json::Named;

use self::table::{CountTable, census};
use crate::args::{ClassArgs, OutputArgs, PuzzleArgs, VerifiableArgs, formats};
use crate::output::sink::Sink;
use crate::watchdog;

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Csv,
    Format::Markdown,
    Format::Bfile,
    Format::Svg,
    Format::Png,
    Format::Pdf,
];

const EXAMPLES: &str = "\
Examples:
  standoff count -b 8
  standoff count -b 1..12 --format csv
  standoff count -b 8 -p knight=any --by-amount
  standoff count -b 7 -p king=2 -p queen=2 -p bishop=2 -p knight=1";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("verify", |arg| arg.conflicts_with("estimate")))]
pub struct Count {
    #[command(flatten)]
    classes: ClassArgs,

    /// Count the solutions with each number of pieces
    #[arg(long)]
    by_amount: bool,

    /// Count the solutions that occupy each square
    #[arg(long, conflicts_with = "by_amount")]
    by_square: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: VerifiableArgs,
    #[command(flatten)]
    long_run: long::LongRunArgs,
}

impl Count {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let description = &self.puzzle.describe()?;
        let sizes = description.sizes()?;
        self.check_long_run(description)?;
        let keeper = self.keeper();
        if sizes.value.is_range() || self.long_run.checkpoint.is_some() {
            watchdog::lift_deadline();
        }
        let mut question = question::Count {
            description,
            ends_at_gap: false,
            census: census(self.by_amount, self.by_square),
            classes: &self.classes.classes(),
            keeper: keeper.as_ref().map(|keeper| keeper as _),
        };
        if let Some(shard) = self.long_run.shard {
            return self.count_shard(&question::CountShard { count: question, shard });
        }
        if self.long_run.estimate {
            return self.estimate(&question::Estimate(question));
        }
        let (format, sink) = self.output.open(FORMATS)?;
        if format.is_picture() {
            return self.draw(&question, format, sink);
        }
        question.ends_at_gap = format == Format::Bfile;
        let mut table = CountTable::new(&sink, format, &sizes, question.census)?;
        let report = question.ask(&self.limits.context(), |(puzzle, count)| {
            table.add(puzzle.map(Puzzle::board), &count)
        })?;
        sink.conclude(&report)
    }

    /// The count by square as a heat map, or by amount as a bar chart.
    fn draw(&self, question: &question::Count, format: Format, sink: Sink) -> Result<Status> {
        let picture = match question.census {
            Census::BySquare => "a heat map",
            Census::ByAmount => "a bar chart",
            _ => {
                let message =
                    format!("a count is drawn as {format} only with --by-square or --by-amount");
                return Err(Failure::input(message)
                    .help("`standoff compare` draws a chart of the counts on a range of boards"));
            }
        };
        let (description, sizes) = (question.description, question.description.sizes()?);
        if sizes.value.is_range() {
            return Err(sizes.place.error(format!("{picture} shows one board, not a range")));
        }
        let puzzle = &description.puzzle()?;
        if question.census == Census::BySquare {
            standoff_render::check_size(puzzle)?;
        }
        let context = &self.limits.context();
        let (name, noun) = (description.name.as_deref(), question.classes.noun());
        let report = question.ask(context, |(_, answer)| {
            if let Some(counts) = answer.by_amount {
                let counts: Vec<_> = counts.into_iter().map(|count| count.0).collect();
                let chart = standoff_render::bar_chart_of(noun, puzzle, name, &counts);
                return sink.draw(&chart, format, context);
            }
            let counts = answer.by_square.unwrap_or_default();
            let count = |at| counts.get(&Named(at)).map_or(0u32.into(), |count| count.0.clone());
            let map = standoff_render::heat_map(puzzle, name, (&answer.count.0, noun), count)?;
            sink.draw(&map, format, context)
        })?;
        sink.conclude(&report)
    }
}
