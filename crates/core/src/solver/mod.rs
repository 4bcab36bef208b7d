//! The one entry point to the engines. What is written here holds for all of them.

pub(crate) mod census;
mod index;
mod listing;
mod streams;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use census::Census;
use listing::Listing;
pub use streams::{Samples, Solutions};

use crate::engine::repair;
use crate::plan::{self, Settled};
use crate::problem::{Compiled, Word};
use crate::run::{Run, Settings};
use crate::{
    Amount, Count, Engine, Error, Fault, Ledger, Observer, Placement, Puzzle, Result, Shard,
    Square, Trace, fault,
};

/// Whether a puzzle is well posed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has no solution.
    None,
    /// It has this solution and no other.
    Unique(Placement),
    /// It has these two solutions, and perhaps more.
    Several(Placement, Placement),
}

/// Answers questions about a puzzle, within limits of threads, time and memory.
///
/// An answer is exact, or else an error: never a part of one. Clones share the tables that the
/// first question builds.
///
/// ```
/// use standoff_core::{Board, Puzzle, Solver, Standard};
///
/// let puzzle = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?;
/// assert_eq!(Solver::new(&puzzle).distinct(true).count()?, 12);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Solver {
    puzzle: Puzzle,
    settings: Settings,
    distinct: bool,
    compiled: Arc<OnceLock<Arc<Compiled>>>,
    settled: Arc<OnceLock<Arc<Settled>>>,
}

impl Solver {
    /// A solver that uses all cores and up to 2 GiB, with no limit of time.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            settings: Settings::default(),
            distinct: false,
            compiled: Arc::default(),
            settled: Arc::default(),
        }
    }

    /// Uses at most this many threads; 0 is one for each core. No answer depends on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Ends each question with [`Error::TimedOut`] after this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Keeps the engines' tables within this many bytes.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.settings.memory.limit = bytes;
        self
    }

    /// Insists on one engine. A question that it cannot take is [`Error::Unsuited`].
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = Some(engine);
        self.settled = Arc::default();
        self
    }

    /// Reports to an observer, in place of any earlier one.
    pub fn observe(mut self, observer: impl Observer + 'static) -> Self {
        self.settings.observer = Some(Arc::new(observer));
        self
    }

    /// Counts and lists only the first solution of each class, under those rotations and
    /// reflections that map the puzzle onto itself.
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.distinct = distinct;
        self
    }

    /// How many solutions there are.
    pub fn count(&self) -> Result<Count> {
        Ok(self.census(Census::Total, &self.run())?.into_iter().sum())
    }

    /// How many solutions have 0 pieces, 1 piece, and so on, up to the most that any has.
    pub fn count_by_amount(&self) -> Result<Vec<Count>> {
        Ok(census::trimmed(self.census(Census::ByAmount, &self.run())?))
    }

    /// For each usable square, how many solutions occupy it.
    pub fn count_by_square(&self) -> Result<BTreeMap<Square, Count>> {
        let board = self.puzzle.board();
        if !self.distinct {
            return Ok(board.squares().zip(self.census(Census::BySquare, &self.run())?).collect());
        }
        // A class is shown by its first member, and only listing finds those.
        self.puzzle.require_table()?;
        let mut counts: BTreeMap<_, _> = board.squares().map(|s| (s, Count::default())).collect();
        for solution in self.solutions() {
            for (_, square) in solution?.pieces() {
                *counts.entry(square).or_default() += Count::from(1u32);
            }
        }
        Ok(counts)
    }

    /// One solution, the same on every run: the first, where that is cheap to find.
    /// `None` means that there is proved to be none.
    pub fn solve(&self) -> Result<Option<Placement>> {
        let run = self.run();
        if self.puzzle.require_table().is_err() && !self.distinct && run.allows(Engine::Repair) {
            return match repair::queens::solve(&self.puzzle, &run)? {
                Ok(placement) => {
                    checked(placement).and_then(|solution| run.check().map(|()| Some(solution)))
                }
                Err(reason) => {
                    run.note(|summary| summary.reason = Some(reason));
                    Ok(None)
                }
            };
        }
        let settled = self.settle(&run)?;
        let mut word = listing::first_if_cheap(&settled, &run)?.or_else(|| {
            settled.witness.clone().filter(|_| !run.forced().is_some_and(Engine::only_counts))
        });
        if word.is_none() {
            word = some_solutions(&settled, 1, &run)?.pop();
        }
        if self.distinct {
            word = word.map(|word| listing::first_of_class(&settled, word));
        }
        word.map(|word| checked(settled.compiled.placement(&word))).transpose()
    }

    /// Whether there is no solution, one, or several.
    pub fn verdict(&self) -> Result<Verdict> {
        let run = self.run();
        let settled = self.settle(&run)?;
        let words = some_solutions(&settled, 2, &run)?;
        let mut found = words.iter().map(|word| checked(settled.compiled.placement(word)));
        Ok(match (found.next().transpose()?, found.next().transpose()?) {
            (Some(first), Some(second)) => Verdict::Several(first, second),
            (Some(only), None) => Verdict::Unique(only),
            (None, _) => Verdict::None,
        })
    }

    /// Everything that is wrong with an attempt at this puzzle; nothing, if it is a solution.
    /// An attempt that keeps all the rules is then held against the proved `max` or `min`.
    pub fn judge(&self, attempt: &Placement) -> Result<Vec<Fault>> {
        let run = self.run();
        let attempt = attempt.moved_to(&self.puzzle)?;
        let mut faults = fault::faults(&attempt);
        let best = match self.puzzle.open_amount() {
            Some(Amount::Max) if faults.is_empty() => "most that fit",
            Some(Amount::Min) if faults.is_empty() => "fewest that do",
            _ => return Ok(faults),
        };
        let placed = attempt.len() as u64;
        if let Some(wanted) = self.settle(&run)?.placed.filter(|&wanted| wanted != placed) {
            faults.push(Fault::new(format!("{placed} placed, but the {best} are {wanted}"), []));
        }
        Ok(faults)
    }

    /// All the solutions, lazily and in constant memory.
    ///
    /// They come in one order on every engine. Write a solution as its pieces sorted by kind, file
    /// and rank: solutions then sort as words do. Kinds that attack more squares come first, and
    /// ties go by name.
    pub fn solutions(&self) -> Solutions {
        self.solutions_from(0u32)
    }

    /// The solutions from this index on. It jumps there by counting.
    pub fn solutions_from(&self, index: impl Into<Count>) -> Solutions {
        Solutions::new(self.clone(), index.into())
    }

    /// The solution with this index, from 0, in the order of [`Self::solutions`].
    pub fn nth(&self, index: impl Into<Count>) -> Result<Option<Placement>> {
        self.solutions_from(index).next().transpose()
    }

    /// Solutions drawn independently and exactly uniformly, each with its index. A seed repeats
    /// them. The stream has no end, unless there is no solution.
    pub fn samples(&self, seed: u64) -> Samples {
        Samples::new(self.clone(), seed)
    }

    /// Opens an empty ledger for a count, or for one shard of it.
    pub fn ledger(&self, census: Census, shard: Shard) -> Result<Ledger> {
        let run = self.run();
        Ledger::open(&*self.compile(&run)?, census, self.distinct, shard, &run)
    }

    /// Does the jobs that a ledger lacks, on any machine and any number of threads.
    ///
    /// `save` is shown the ledger about every second, and can stop the work. After an error the
    /// ledger still holds every finished job, so it is worth saving once more in any case.
    pub fn fill(
        &self,
        ledger: &mut Ledger,
        mut save: impl FnMut(&Ledger) -> ControlFlow<()> + Send,
    ) -> Result<()> {
        let run = self.run();
        ledger.fill(&*self.settle_for_all(&run)?, self.distinct, &run, &mut save)
    }

    /// The textbook search, step by step. The limits hold only for this call, which settles `max`
    /// and `min`; the steps then come for as long as they are asked for, and ignore `distinct`.
    pub fn trace(&self) -> Result<Trace> {
        Ok(Trace::new(self.settle(&self.run())?))
    }

    fn run(&self) -> Run {
        Run::new(&self.settings)
    }

    fn compile(&self, run: &Run) -> Result<Arc<Compiled>> {
        kept(&self.compiled, || Compiled::new(&self.puzzle, run))
    }

    fn settle(&self, run: &Run) -> Result<Arc<Settled>> {
        let settled = kept(&self.settled, || {
            let settled = plan::settle(self.compile(run)?, run)?;
            settled.cases.iter().try_for_each(|case| plan::require_suited(case, run))?;
            Ok(settled)
        })?;
        run.note(|summary| summary.placed = settled.placed);
        Ok(settled)
    }

    /// Settles for a question about all the solutions, which local search is refused at once.
    fn settle_for_all(&self, run: &Run) -> Result<Arc<Settled>> {
        if run.forced() == Some(Engine::Repair) { Err(repair::refusal()) } else { self.settle(run) }
    }

    fn census(&self, census: Census, run: &Run) -> Result<Vec<Count>> {
        let settled = self.settle_for_all(run)?;
        let counts = census.take(&settled, self.distinct, run)?;
        if counts.iter().all(Count::is_zero) {
            explain_none(&settled, run);
        }
        Ok(counts)
    }

    /// The solutions from an index on, as words.
    fn listing(&self, index: &Count, run: &Run) -> Result<Listing> {
        Listing::new(self.settle_for_all(run)?, self.distinct, index, run)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}

/// What an earlier question made, or else what this one makes, for the later ones.
fn kept<T>(slot: &OnceLock<Arc<T>>, make: impl FnOnce() -> Result<T>) -> Result<Arc<T>> {
    let made = slot.get().cloned().map_or_else(|| make().map(Arc::new), Ok)?;
    Ok(Arc::clone(slot.get_or_init(|| made)))
}

/// `most` solutions, or all of them if there are fewer.
fn some_solutions(settled: &Settled, most: usize, run: &Run) -> Result<Vec<Word>> {
    let mut words = Vec::new();
    if run.forced().is_some_and(Engine::only_counts) {
        for place in 0..most {
            words.extend(index::nth(settled, place.into(), run)?);
        }
    } else {
        for case in &settled.cases {
            words.extend(plan::find(case, most - words.len(), run)?);
        }
    }
    if words.is_empty() {
        explain_none(settled, run);
    }
    Ok(words)
}

fn explain_none(settled: &Settled, run: &Run) {
    let reason = settled.compiled.obstacle();
    run.note(|summary| summary.reason = reason);
}

/// Lets a solution through only if the independent checker agrees.
fn checked(placement: Placement) -> Result<Placement> {
    match fault::faults(&placement).first() {
        Some(fault) => Err(Error::FailedCheck { fault: fault.to_string() }),
        None => Ok(placement),
    }
}
