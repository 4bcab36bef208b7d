//! `examples`: the bundled puzzles, or the file of one.

use std::io::Write;

use clap::Args;
use serde::Serialize;
use standoff_text::failure::{Result, Status};
use standoff_text::read::examples::{self, Example};
use standoff_text::read::file;
use standoff_text::source::Text;

use super::list::{FORMATS, write_list};
use crate::args::{Offered, OutputArgs, formats};
use crate::output::console;

const EXAMPLES: &str = "\
Examples:
  standoff examples
  standoff examples star-battle | standoff solve -
  standoff examples eight-queens -o mine.toml";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("output", |arg| arg.help("Write to this file; for the list, its extension picks the format")))]
pub struct Examples {
    /// The puzzle whose file to print
    #[arg(conflicts_with = "format", hide_possible_values = true)]
    #[arg(value_parser = Offered::new(examples::EXAMPLES.iter().map(|example| example.name)))]
    name: Option<String>,

    #[command(flatten)]
    output: OutputArgs,
}

/// What the list says of an example, in the shape of its JSON.
#[derive(Serialize)]
struct Profile {
    name: &'static str,
    title: String,
    count: &'static str,
    answer: &'static str,
}

impl Profile {
    fn of(example: &Example) -> Result<Self> {
        let title = file::parse(&Text::new(example.name, example.text))?.name.unwrap_or_default();
        let (name, answer) = (example.name, example.answer());
        Ok(Self { name, title, count: answer.split(' ').next().unwrap_or(answer), answer })
    }
}

impl Examples {
    pub fn run(&self) -> Result<Status> {
        let Some(name) = &self.name else { return self.list() };
        let text = Example::find(&Text::flag("examples", name))?.text;
        self.output.sink()?.answer(|out| out.write_all(text.as_bytes()))
    }

    fn list(&self) -> Result<Status> {
        let (format, sink) = self.output.open(FORMATS)?;
        let profiles: Vec<_> = examples::EXAMPLES.iter().map(Profile::of).collect::<Result<_>>()?;
        // The source of an answer stays in the file, so that a row fits a narrow terminal.
        let row = |Profile { name, title, answer, .. }| {
            let answer = answer.split(" (").next().unwrap_or(answer);
            vec![name.into(), title, answer.into()]
        };
        sink.answer(|out| write_list(out, format, &["name", "title", "answer"], profiles, row))
            .inspect(|_| console::hint("`standoff examples NAME | standoff solve -` solves one"))
    }
}
