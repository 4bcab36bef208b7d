//! `solve`: one solution, or a listing.

use std::hash::{BuildHasher, RandomState};

use clap::Args;
use standoff_core::{Count, Placement};

use super::{notes, trace};
use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::failure::{Result, Status};
use crate::formats::Boards;
use crate::output::console;
use crate::output::sink::Sink;
use crate::output::wording::counted;
use crate::work::{Job, interrupt};

const EXAMPLES: &str = "\
Examples:
  standoff solve -b 8
  standoff examples star-battle | standoff solve -
  standoff solve -b 6 --all
  standoff solve -b 8 --nth 92 --format squares
  standoff solve -b 4 -p rook=2 -p knight=4 --limit 3";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(Boards::FORMATS)))]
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

    /// Show only the first of the solutions that are rotations or reflections of each other
    #[arg(long)]
    distinct: bool,

    /// Print each step of the textbook search, up to the first solution or as --all or --limit say
    #[arg(long, conflicts_with_all = ["nth", "random", "distinct"])]
    trace: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

fn position(text: &str) -> Result<Count, &'static str> {
    text.parse()
        .ok()
        .filter(|position: &Count| !position.is_zero())
        .ok_or("expected a whole number; the first solution is 1")
}

impl Solve {
    pub fn run(&self) -> Result<Status> {
        let description = self.puzzle.describe()?;
        let puzzle = description.puzzle()?;
        if self.trace {
            let job = Job::new(&puzzle, &self.limits, notes::title(&description, &puzzle));
            let last = self.limit.or((!self.all).then_some(1));
            return trace::run(&puzzle, &job, &self.output, last, self.limits.timeout);
        }
        let (format, sink) = self.output.open(Boards::FORMATS)?;
        let boards = Boards::new(&puzzle, format, sink.look())?;
        let mut listing = Listing { sink, boards, shown: 0, limit: self.limit };
        let job = Job::new(&puzzle, &self.limits, notes::title(&description, &puzzle));
        let outcome =
            self.search(&job, &mut listing).inspect_err(|_| notes::show_unproved(&job))?;

        let is_solved = listing.shown > 0;
        if is_solved {
            listing
                .sink
                .write(|out| listing.boards.finish(out, description.name.as_deref(), &outcome))?;
            listing.sink.finish()?;
            console::summary(&job.tell(&outcome));
            if listing.boards.is_undrawn() {
                console::hint("the board is too large to draw here, so its squares are listed");
            }
        } else if let Some(nth) = self.nth.as_ref().filter(|&nth| *nth != 1) {
            console::summary(&job.tell(&format!("no solution number {nth}, proved")));
            console::hint("`standoff count` tells how many there are");
        } else {
            console::summary(&job.tell("no solution, proved"));
            notes::explain_none(&job);
        }
        notes::advise_on_regions(&puzzle, is_solved || self.nth.is_some());
        Ok(if is_solved { Status::Answered } else { Status::Negative })
    }

    /// Shows what was asked for, and says what that was.
    fn search(&self, job: &Job, listing: &mut Listing) -> Result<String> {
        let solver = job.solver().distinct(self.distinct);
        let noun = if self.distinct { "distinct solution" } else { "solution" };
        let one = || Count::from(1u32);
        let first = self.nth.clone().unwrap_or_else(one);
        let is_listing = self.all || self.limit.is_some();
        if is_listing {
            listing.sink.keep_flushing();
        }
        if self.random {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
            for sample in solver.samples(seed) {
                let (index, placement) = sample?;
                listing.show(&(index + one()).to_string(), &placement)?;
                if !is_listing || listing.is_full() {
                    break;
                }
            }
            return Ok(format!("{} drawn with --seed {seed}", counted(listing.shown, noun)));
        }
        if !is_listing {
            let found = if self.nth.is_some() {
                solver.nth(first.saturating_sub(1u32))?
            } else {
                solver.solve()?
            };
            let Some(placement) = found else { return Ok(String::new()) };
            listing.show(&first.to_string(), &placement)?;
            return Ok(format!(
                "solved{}",
                notes::with_pieces(placement.puzzle(), Some(placement.len() as u64))
            ));
        }
        let mut index = first.to_string();
        let solutions = if self.nth.is_some() {
            solver.solutions_from(first.saturating_sub(1u32))
        } else {
            solver.solutions()
        };
        for placement in solutions {
            listing.show(&index, &placement?)?;
            increment(&mut index);
            if listing.is_full() {
                break;
            }
        }
        let is_total = !listing.is_full() && self.nth.is_none();
        Ok(format!("{}{}", counted(listing.shown, noun), if is_total { "" } else { " listed" }))
    }
}

/// Solutions on their way out.
struct Listing {
    sink: Sink,
    boards: Boards,
    shown: u64,
    limit: Option<u64>,
}

impl Listing {
    fn show(&mut self, index: &str, placement: &Placement) -> Result<()> {
        interrupt::check()?;
        self.boards.check_room()?;
        self.shown += 1;
        self.sink.write(|out| self.boards.write(out, index, placement))
    }

    fn is_full(&self) -> bool {
        self.limit == Some(self.shown)
    }
}

/// Adds one to a number in decimal. An index has any size, and this spares converting each.
fn increment(number: &mut String) {
    let length = number.len();
    number.truncate(number.trim_end_matches('9').len());
    let carried = length - number.len();
    let digit = number.pop().unwrap_or('0');
    number.push((digit as u8 + 1).into());
    number.extend(std::iter::repeat_n('0', carried));
}

#[cfg(test)]
mod tests {
    #[test]
    fn incrementing_counts() {
        let mut number = "1".to_owned();
        for expected in 2..1200 {
            super::increment(&mut number);
            assert_eq!(number, expected.to_string());
        }
    }
}
