//! `solve`: one solution, or a listing.

use clap::Args;
use standoff_core::Count;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{self, Question};

use standoff_text::wording::printable;

use super::trace;
use crate::args::{ClassArgs, OutputArgs, PuzzleArgs, VerifiableArgs, formats};
use crate::boards::Boards;
use crate::output::console;
use crate::{machine, watchdog};

const EXAMPLES: &str = "\
Examples:
  standoff solve -b 8
  standoff examples star-battle | standoff solve -
  standoff solve -b 6 --all
  standoff solve -b 8 --nth 92 --format squares
  standoff solve -b 4 -p rook=2 -p knight=4 --limit 3";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(Boards::FORMATS)))]
#[command(mut_arg("verify", |arg| arg.conflicts_with_all(["all", "limit", "nth", "random", "trace"])))]
pub struct Solve {
    /// List every solution, in order
    #[arg(long)]
    all: bool,

    /// List at most this many
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Show the I-th solution of the listing, from 1; with --all or --limit, start there
    #[arg(long, value_name = "I", value_parser = position, allow_negative_numbers = true)]
    nth: Option<Count>,

    /// Draw a solution at random, each as likely as any other; with --limit, draw K
    #[arg(long, conflicts_with_all = ["all", "nth"])]
    random: bool,

    /// Repeat the draws of an earlier --random
    #[arg(long, value_name = "S", requires = "random", allow_negative_numbers = true)]
    seed: Option<u64>,

    #[command(flatten)]
    classes: ClassArgs,

    /// If a limit or Ctrl-C ends the search for max or min, write the best placement so far, as not proved
    #[arg(long, conflicts_with_all = ["all", "limit", "nth", "random"])]
    best: bool,

    /// Print each step of the textbook search, up to the first solution or as --all or --limit say; as a picture, its tree
    #[arg(long, conflicts_with_all = ["nth", "random", "distinct", "up_to", "best"])]
    trace: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: VerifiableArgs,
}

fn position(text: &str) -> Result<Count, &'static str> {
    text.parse()
        .ok()
        .filter(|position: &Count| !position.is_zero())
        .ok_or("expected a whole number; the first solution is 1")
}

impl Solve {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let subject = &self.puzzle.subject()?;
        let Self { all, limit, best, .. } = *self;
        if self.trace {
            let question =
                question::Trace { subject, last: limit.or((!all).then_some(1)), last_step: None };
            return trace::run(&question, &self.limits.context(), &self.output);
        }
        let seed = self.random.then(|| self.seed.unwrap_or_else(machine::fresh_seed));
        let (nth, classes) = (self.nth.clone(), &self.classes.classes());
        if best {
            // The search must end by itself, and what it has found be written.
            watchdog::lift_deadline();
        }
        let question = question::Solve { subject, all, limit, nth, seed, classes, best };

        let (format, sink) = self.output.open(Boards::FORMATS)?;
        let mut boards = Boards::new(&subject.puzzle, format, sink.look())?;
        if question.is_listing() {
            sink.keep_flushing();
        }
        let context = &self.limits.context();
        let mut unproved = None;
        let report = question.ask(context, |solution| {
            boards.check_room()?;
            if let Some(best) = solution.unproved {
                unproved = Some(best.title.clone());
            }
            sink.write(|out| boards.write(out, &solution))
        });
        let draw = |selection: &str| {
            let picture = boards.picture(subject.description.name.as_deref(), selection);
            picture.map_or(Ok(()), |picture| sink.draw(&picture, format, context))
        };
        if let Some(title) = unproved {
            draw(&title)?;
            sink.show(|_| Ok(()))?;
            console::print(&printable(&title));
            return report.map(|report| report.status);
        }
        let mut report = report?;
        if report.status == Status::Answered {
            draw(&report.outcome)?;
            sink.finish()?;
            if boards.is_undrawn() {
                let hint = "the board is too large to draw here, so its squares are listed";
                report.hints.insert(0, hint.into());
            }
        }
        Ok(console::conclude(&report))
    }
}
