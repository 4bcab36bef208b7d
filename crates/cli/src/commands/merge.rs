//! `merge`: the total of a count that was done in shards.

use std::path::PathBuf;

use clap::Args;
use standoff_request::questions::merge;
use standoff_request::{Ask, Input, Limits};
use standoff_text::failure::{Result, Status};

use super::count::table::CountTable;
use crate::args::{OutputArgs, formats};
use crate::asker::Asker;
use crate::files::{Role, claim};
use crate::output::console;
use crate::{input, ledger};

const EXAMPLES: &str = "\
Examples:
  standoff count -b 16 --shard 1/2 -o 1.shard
  standoff count -b 16 --shard 2/2 -o 2.shard
  standoff merge 1.shard 2.shard";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(merge::Merge::FORMATS)))]
pub struct Merge {
    /// What `count --shard` wrote, in any order; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    #[command(flatten)]
    output: OutputArgs,
}

impl Merge {
    pub fn run(&self) -> Result<Status> {
        self.files.iter().try_for_each(|path| claim(path, Role::Input))?;
        let asker = Asker::new(Limits::default(), self.output.open(merge::Merge::FORMATS)?);
        let read = |path: &PathBuf| {
            (input::name(path), ledger::read_input(path).inspect_err(console::report).ok())
        };
        let shards = self.files.iter().map(read).collect();
        let format = asker.format;
        asker.answer(merge::Merge { shards }, Input::default(), |out, count| {
            CountTable::new(format, None, &count).add(out, &count)
        })
    }
}
