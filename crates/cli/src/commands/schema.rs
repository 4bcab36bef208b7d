//! `schema`: the JSON Schema of puzzle files, for editors.

use clap::Args;
use standoff_text::failure::{Result, Status};
use standoff_text::read::schema;

use crate::output::sink::Sink;

const EXAMPLES: &str = "\
Examples:
  standoff schema > puzzle.schema.json

With `#:schema ./puzzle.schema.json` as the first line of a puzzle file,
editors that use Taplo complete and check its keys.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Schema {}

impl Schema {
    pub fn run(&self) -> Result<Status> {
        Sink::print(schema().as_bytes())
    }
}
