//! `solve`: one solution, or a listing.

use std::io::{self, Write};

use clap::Args;
use standoff_core::{Action, Placement, SearchMethod};
use standoff_request::Ask;
use standoff_request::questions::solve::{self, Solution};
use standoff_request::questions::trace::{Trace, TraceStep};
use standoff_text::failure::{Result, Status};
use standoff_text::source::Text;
use standoff_text::wording::printable;

use crate::args::{ClassArgs, Offered, TYPED, Typed, VerifiableArgs, formats};
use crate::asker::Asker;
use crate::boards::Boards;

const EXAMPLES: &str = "\
Examples:
  standoff solve -b 8
  standoff examples star-battle | standoff solve -
  standoff solve -b 6 --all
  standoff solve -b 30 --seed 7
  standoff solve -b 4 --trace --method forward-checking
  standoff solve -b 8 --nth 92 --format squares
  standoff solve -b 4 -p rook=2 -p knight=4 --limit 3";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(solve::Solve::FORMATS)))]
pub struct Solve {
    /// List every solution, in order
    #[arg(long)]
    all: bool,

    /// List at most this many
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<u64>,

    /// Show solution number I, counting from 1. With --all or --limit, start the list there
    #[arg(long, value_name = "I", value_parser = TYPED, allow_negative_numbers = true)]
    nth: Option<Text>,

    /// Draw a solution at random, each as likely as any other. With --limit, draw K of them
    #[arg(long)]
    random: bool,

    /// Show a solution that varies with this number, on a board of any size. With --random or min-conflicts, the same number repeats a run
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    classes: ClassArgs,

    /// If a limit or Ctrl-C ends the search for max or min, write the best placement so far, marked as not proved
    #[arg(long)]
    best: bool,

    /// Print each step of a search, up to the first solution unless --all or --limit asks for more. A picture shows the search tree
    #[arg(long, conflicts_with_all = ["nth", "random", "distinct", "up_to", "best"])]
    trace: bool,

    /// The search that --trace shows [default: backtrack]
    #[arg(long, requires = "trace", value_parser = Typed(Offered::new(SearchMethod::ALL)))]
    method: Option<Text>,

    #[command(flatten)]
    args: VerifiableArgs,
}

impl Solve {
    pub fn run(&self) -> Result<Status> {
        let Self { all, limit, random, seed, best, trace, .. } = *self;
        let formats = if trace { Trace::FORMATS } else { solve::Solve::FORMATS };
        let mut asker = Asker::open(&self.args.question, formats)?;
        let input = self.args.input()?;
        if all || limit.is_some() || trace {
            asker.expect_listing();
        }
        let (format, look, mut boards) = (asker.format, asker.sink.look, None);
        let new_boards = |pieces: &Placement| Boards::new(pieces.puzzle(), format, look);
        if trace {
            let limit = limit.or(Some(if all { u64::MAX } else { 1 }));
            let question = Trace { limit, method: self.method.clone(), seed, ..Trace::default() };
            return asker.answer(question, input, |out, step| {
                write_step(out, &step, boards.get_or_insert_with(|| new_boards(step.placement.0)))
            });
        }
        let (nth, classes) = (self.nth.clone(), self.classes.classes());
        let question = solve::Solve { all, limit, nth, random, seed, classes, best };
        let mut report = asker.ask(question, input, |out, solution| {
            boards.get_or_insert_with(|| new_boards(solution.placement.0)).write(out, &solution)
        })?;
        if boards.is_some_and(|boards| boards.is_undrawn()) {
            report
                .hints
                .insert(0, "the board is too large to draw here, so its squares are listed".into());
        }
        asker.conclude(&report)
    }
}

/// A line, indented by the pieces that the search has placed before this one.
fn write_step(out: &mut impl Write, step: &TraceStep, boards: &mut Boards) -> io::Result<()> {
    /// Deeper than this, the indent would push the words off the screen.
    const DEEPEST: usize = 24;
    let placement = step.placement.0;
    let givens: usize = placement.puzzle().kinds().iter().map(|kind| kind.given().len()).sum();
    let depth = match step.whole.action() {
        _ if step.whole.conflicts().is_some() => 0,
        Action::Start | Action::Move => 0,
        action => placement.len() - givens - usize::from(action == Action::Place),
    };
    let (indent, text) = (2 * depth.min(DEEPEST), step.text.as_deref().unwrap_or_default());
    writeln!(out, "{:5}  {:indent$}{}", step.step, "", printable(text))?;
    step.index
        .iter()
        .try_for_each(|index| boards.write(out, &Solution::new(Some(index), placement)))
}
