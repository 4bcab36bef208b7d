//! Counts that outlive a process: `--checkpoint`, `--shard` and `--estimate`.

use std::cell::RefCell;
use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use standoff_core::{Ledger, Shard, Solver};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::question::{CountShard, Estimate, Question};
use standoff_text::read::description::Description;
use standoff_text::write::{Format, json};

use super::Count;
use crate::files::{Role, claim};
use crate::ledger::Checkpoint;

#[derive(Debug, Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongRunArgs {
    /// Save the progress to this file about every second; the same command resumes from it
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,

    /// Do part I of N, from 1, and write it for `standoff merge` in place of an answer
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,

    /// Tell the core-hours that the count would take, from a sample of it, in place of an answer
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"])]
    pub estimate: bool,
}

impl Count {
    /// Refuses what a checkpoint or shard cannot be combined with, before any file is touched.
    pub(super) fn check_long_run(&self, description: &Description) -> Result<()> {
        let flag = match self.long_run {
            LongRunArgs { shard: Some(_), .. } => "--shard",
            LongRunArgs { checkpoint: Some(_), .. } => "--checkpoint",
            LongRunArgs { estimate: true, .. } => "--estimate",
            _ => return Ok(()),
        };
        if self.limits.verify && flag == "--checkpoint" {
            return Err(Failure::input("--verify cannot count again what a checkpoint has saved")
                .help(
                    "with --shard 1/1 it checks a sample; or count again with another --engine",
                ));
        }
        let sizes = description.sizes()?;
        if sizes.value.is_range() && flag != "--checkpoint" {
            let failure = sizes.place.error(format!("{flag} is for one board, not a range"));
            return Err(failure.help("give each board a command of its own"));
        }
        self.long_run.checkpoint.iter().try_for_each(|path| claim(path, Role::Checkpoint))
    }

    /// Writes the shard's ledger. That has one form, which no reader of answers takes for one.
    pub(super) fn count_shard(&self, question: &CountShard) -> Result<Status> {
        if let Some(format) = self.output.format() {
            return Err(Failure::input(
                "--format has no effect on a shard, which is written in one form",
            )
            .help(format!("give --format {format} to `standoff merge`")));
        }
        let sink = self.output.sink()?;
        let report = question
            .ask(&self.limits.context(), |ledger| sink.write(|out| write!(out, "{ledger}")))?;
        sink.conclude(&report)
    }

    pub(super) fn estimate(&self, question: &Estimate) -> Result<Status> {
        let (format, sink) = self.output.open(&[Format::Text, Format::Json])?;
        let report = question.ask(&self.limits.context(), |time| match format {
            Format::Json => sink.write(|out| json::write(out, &time)),
            _ => sink.write(|out| writeln!(out, "{} core-hours", time.core_hours)),
        })?;
        sink.conclude(&report)
    }

    /// What keeps the checkpoint, if there is one.
    pub(super) fn keeper(&self) -> Option<impl Fn(&Solver, Ledger) -> Result<Ledger>> {
        let (path, opened) = (self.long_run.checkpoint.as_ref()?, RefCell::new(None));
        Some(move |solver: &Solver, blank| {
            let mut opened = opened.borrow_mut();
            let checkpoint = match &mut *opened {
                Some(checkpoint) => checkpoint,
                none => none.insert(Checkpoint::open(path, &blank)?),
            };
            checkpoint.finish(blank, solver, self.limits.verify)
        })
    }
}
