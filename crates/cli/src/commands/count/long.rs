//! Counts that outlive a process: `--checkpoint` and `--shard`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;
use standoff_core::{Ledger, Shard};

use super::Count;
use super::tally::Tally;
use crate::commands::notes;
use crate::failure::{Failure, Result, Status};
use crate::formats::Format;
use crate::input::description::Description;
use crate::ledger::{Checkpoint, is_same_file};
use crate::output::console;
use crate::work::Job;

#[derive(Debug, Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongRunArgs {
    /// Save finished jobs to this file about every second; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Do part I of N, from 1, and write it for `standoff merge` in place of an answer
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

impl Count {
    /// Refuses what a checkpoint or shard cannot be combined with, before any file is touched.
    pub(super) fn check_long_run(&self, description: &Description) -> Result<()> {
        let flag = match self.long_run {
            LongRunArgs { shard: Some(_), .. } => "--shard",
            LongRunArgs { checkpoint: Some(_), .. } => "--checkpoint",
            _ => return Ok(()),
        };
        let sizes = description.sizes()?;
        if sizes.value.is_range() {
            let failure = sizes.place.error(format!("{flag} is for one board, not a range"));
            return Err(failure.help("count each board with a file of its own"));
        }
        let checkpoint = ("the checkpoint", self.long_run.checkpoint.as_deref());
        let (output, puzzle) =
            (("the output", self.output.path()), ("the puzzle", self.puzzle.path()));
        for pair in [(checkpoint, output), (checkpoint, puzzle), (output, puzzle)] {
            if let ((one, Some(path)), (other, Some(other_path))) = pair
                && is_same_file(path, other_path)
            {
                let path = path.display();
                return Err(Failure::input(format!("{path} cannot be both {one} and {other}")));
            }
        }
        Ok(())
    }

    /// Writes the shard's ledger. That has one form, which no reader of answers takes for one.
    pub(super) fn count_shard(&self, description: &Description, shard: Shard) -> Result<Status> {
        let sink = self.output.sink()?;
        let puzzle = description.puzzle()?;
        let job = Job::new(&puzzle, &self.limits, notes::title(description, &puzzle));
        let ledger = self.finished_ledger(&job, shard)?;
        sink.write(|out| write!(out, "{ledger}"))?;
        sink.finish()?;
        console::summary(&job.tell(&format!("shard {shard} done")));
        if let Some(format) = self.output.format().filter(|&format| format != Format::Text) {
            console::hint(&format!(
                "a shard is no answer, and is written in one form; give --format {format} to `standoff merge`"
            ));
        }
        Ok(Status::Answered)
    }

    /// The whole count, by way of the checkpoint.
    pub(super) fn resumed_tally(&self, job: &Job) -> Result<Tally> {
        let totals = Ledger::merge(&[self.finished_ledger(job, Shard::WHOLE)?])?;
        Ok(Tally::of_totals(&totals, job.summary().engine(), job.elapsed()))
    }

    fn finished_ledger(&self, job: &Job, shard: Shard) -> Result<Ledger> {
        let solver = || job.solver().distinct(self.distinct);
        let mut ledger = solver().ledger(self.census(), shard)?;
        if let Some(path) = &self.long_run.checkpoint {
            if self.limits.engine.is_some() && path.exists() {
                console::hint("--engine holds only for what the checkpoint has not begun");
            }
            return Checkpoint::open(path, ledger)?.finish(&solver());
        }
        solver().fill(&mut ledger, |_| ControlFlow::Continue(()))?;
        Ok(ledger)
    }
}
