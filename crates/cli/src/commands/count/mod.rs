//! `count`: how many solutions there are, on one board or on each of a range.

mod heat;
mod long;
pub(super) mod report;
pub(super) mod tally;

use std::time::Instant;

use clap::Args;
use standoff_core::{Census, Engine, Puzzle};

use self::report::Report;
use self::tally::Tally;
use super::notes;
use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::failure::{Result, Status};
use crate::formats::Format;
use crate::input::description::Description;
use crate::input::size::Sizes;
use crate::output::console;
use crate::output::wording::{counted, duration, either};
use crate::work::{Job, interrupt};

const FORMATS: &[Format] = &[
    Format::Text,
    Format::Json,
    Format::Csv,
    Format::Markdown,
    Format::Bfile,
    Format::Svg,
    Format::Png,
];

const EXAMPLES: &str = "\
Examples:
  standoff count -b 8
  standoff count -b 1..12 --format csv
  standoff count -b 8 -p knight=any --by-amount
  standoff count -b 7 -p king=2 -p queen=2 -p bishop=2 -p knight=1";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Count {
    /// Count solutions that are rotations or reflections of each other once
    #[arg(long)]
    distinct: bool,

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
    limits: LimitArgs,
    #[command(flatten)]
    long_run: long::LongRunArgs,
}

impl Count {
    pub fn run(&self) -> Result<Status> {
        let description = self.puzzle.describe()?;
        let sizes = description.sizes()?;
        self.check_long_run(&description)?;
        if let Some(shard) = self.long_run.shard {
            return self.count_shard(&description, shard);
        }
        let (format, sink) = self.output.open(FORMATS)?;
        if format.is_picture() {
            return self.draw(&description, format, sink);
        }
        let report = Report::new(sink, format, &sizes, self.census())?;
        match sizes.value.is_range() {
            true => self.count_each(&description, &sizes.value, report),
            false => self.count_one(&description, report),
        }
    }

    fn count_one(&self, description: &Description, mut report: Report) -> Result<Status> {
        let puzzle = description.puzzle()?;
        let job = Job::new(&puzzle, &self.limits, notes::title(description, &puzzle));
        let tally = self.tally(&puzzle, &job)?;
        let noun = if self.distinct { "distinct solution" } else { "solution" };
        let pieces = notes::with_pieces(&puzzle, tally.placed.filter(|_| !tally.count.0.is_zero()));
        let summary = job.tell(&(counted(&tally.count.0, noun) + &pieces));
        report.add(puzzle.board(), &tally)?;
        report.finish()?;
        console::summary(&summary);
        if tally.count.0.is_zero() {
            notes::explain_none(&job);
        }
        notes::advise_on_regions(&puzzle, !tally.count.0.is_zero());
        Ok(Status::Answered)
    }

    /// A board that meets a limit is reported and left out, and the others go on.
    fn count_each(
        &self,
        description: &Description,
        sizes: &Sizes,
        mut report: Report,
    ) -> Result<Status> {
        let (started, mut boards, mut status) = (Instant::now(), 0u64, Status::Answered);
        let mut engines: Vec<Engine> = Vec::new();
        for size in sizes.iter() {
            interrupt::check()?;
            let counted = description.puzzle_on(size).and_then(|puzzle| {
                let job = Job::new(&puzzle, &self.limits, notes::title(description, &puzzle));
                let tally = self
                    .tally(&puzzle, &job)
                    .map_err(|failure| failure.within(&size.to_string()))?;
                engines.extend(job.summary().engine().filter(|engine| !engines.contains(engine)));
                report.add(puzzle.board(), &tally)
            });
            match counted {
                Ok(()) => boards += 1,
                Err(failure) if failure.status() == Status::Limit => {
                    console::report(&failure);
                    status = Status::Limit;
                    if failure.is_too_large() && sizes.only_grow_after(size) {
                        break;
                    }
                }
                Err(failure) => return Err(failure),
            }
        }
        if boards > 0 {
            report.finish()?;
            let engines = if engines.is_empty() {
                String::new()
            } else {
                format!(" (engine: {})", either(engines))
            };
            console::summary(&format!(
                "{} counted in {}{engines}",
                counted(boards, "board"),
                duration(started.elapsed())
            ));
        }
        Ok(status)
    }

    fn census(&self) -> Census {
        tally::census(self.by_amount, self.by_square)
    }

    fn tally(&self, puzzle: &Puzzle, job: &Job) -> Result<Tally> {
        if self.long_run.checkpoint.is_some() {
            return self.resumed_tally(job);
        }
        let solver = || job.solver().distinct(self.distinct);
        let by_square = self.by_square.then(|| solver().count_by_square()).transpose()?;
        let by_amount = self.by_amount.then(|| solver().count_by_amount()).transpose()?;
        let count = match &by_amount {
            Some(counts) => counts.iter().cloned().sum(),
            None => solver().count()?,
        };
        let summary = job.summary();
        let tally = Tally::new(puzzle.board().to_string(), count, summary.engine(), job.elapsed());
        Ok(tally.with_details(summary.placed(), by_amount, by_square))
    }
}
