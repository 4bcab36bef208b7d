//! `count`: how many solutions there are, on one board or on each of a range.

pub(super) mod table;

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use standoff_request::questions::count;
use standoff_request::questions::estimate::Estimate;
use standoff_request::{Ask, Input};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::source::Text;
use standoff_text::write::Format;

use self::table::CountTable;
use crate::args::{ClassArgs, TYPED, VerifiableArgs, formats};
use crate::asker::Asker;
use crate::files::{Role, claim};
use crate::ledger::{self, Checkpoint, News};
use crate::output::{console, progress};

const EXAMPLES: &str = "\
Examples:
  standoff count -b 8
  standoff count -b 1..12 --format csv
  standoff count -b 8 -p knight=any --by-amount
  standoff count -b 7 -p king=2 -p queen=2 -p bishop=2 -p knight=1";

const VERIFY: &str = "Check the count, or a sample of a shard, with a second, independent engine. The status is 4 if the two differ";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(count::Count::FORMATS)))]
#[command(mut_arg("verify", |arg| arg.help(VERIFY)))]
pub struct Count {
    #[command(flatten)]
    classes: ClassArgs,

    /// Count the solutions with each number of pieces
    #[arg(long)]
    by_amount: bool,

    /// Count the solutions that occupy each square
    #[arg(long)]
    by_square: bool,

    #[command(flatten)]
    args: VerifiableArgs,
    /// Save the progress to this file about every second. Run the same command again to resume
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    checkpoint: Option<PathBuf>,

    /// Split the count into N parts and do part I, counting from 1. `standoff merge` adds up the parts
    #[arg(long, value_name = "I/N", value_parser = TYPED, help_heading = "Long runs")]
    shard: Option<Text>,

    /// Split the work in the same way as for this finished shard, whichever engine or release made it
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    like: Option<PathBuf>,

    /// Do not count, but estimate how many hours the count would take on one core
    #[arg(long, conflicts_with_all = ["checkpoint", "shard"], help_heading = "Long runs")]
    estimate: bool,
}

impl Count {
    pub fn run(&self) -> Result<Status> {
        let args = &self.args.question;
        let (limits, description) = (args.limits.enforce()?, args.puzzle.describe()?);
        let sizes = description.sizes()?.value;
        let input =
            Input { puzzle: description.into(), verify: self.args.verify, ..Input::default() };
        let question = count::Count {
            classes: self.classes.classes(),
            by_amount: self.by_amount,
            by_square: self.by_square,
            shard: self.shard.clone(),
            like: self.like.as_deref().map(ledger::read_input).transpose()?,
            checkpoint: self.checkpoint.is_some(),
        };
        if self.estimate {
            let asker = Asker::new(limits, args.output.open(Estimate::FORMATS)?);
            return asker.answer(Estimate(question), input, |out, time| {
                writeln!(out, "{} core-hours", time.core_hours)
            });
        }
        let checkpoint = self.checkpoint.as_deref().map(checkpoint).transpose()?;
        let output = match (&self.shard, args.output.format) {
            (None, _) => args.output.open(count::Count::FORMATS)?,
            // A shard has one form, which no reader of answers takes for one.
            (Some(_), None) => (Format::Text, args.output.sink()?),
            (Some(_), Some(format)) => {
                let message = "--format has no effect on a shard, which is written in one form";
                return Err(Failure::input(message)
                    .help(format!("give --format {format} to `standoff merge`")));
            }
        };
        let (mut table, asker) = (None, Asker::new(limits, output).with_checkpoint(checkpoint));
        let format = asker.format;
        asker.answer(question, input, |out, count| {
            table
                .get_or_insert_with(|| CountTable::new(format, Some(&sizes), &count))
                .add(out, &count)
        })
    }
}

fn checkpoint(path: &Path) -> Result<Checkpoint> {
    let checkpoint = Checkpoint::new(path, |news| match news {
        News::Remark(text) => console::summary(&text),
        News::Resuming(text) => {
            console::summary(&text);
            progress::resume();
        }
        News::Stopped(text) => console::hint(&text),
        News::Trouble(failure) => console::report(&failure),
    })?;
    claim(path, Role::Checkpoint).map(|()| checkpoint)
}
