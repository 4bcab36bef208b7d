//! The one entry point to the engines. What is written here holds for all of them.

mod completions;
mod counts;
mod cursor;
mod defaults;
mod index;
mod large_boards;
mod listing;
mod optima;
mod seeded;
mod streams;
#[cfg(test)]
mod tests;
mod witness;

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use listing::Listing;
use witness::{checked, some_solutions};

use crate::cnf::{self, Constraints};
use crate::engine::Answers;
use crate::model::{Count, Engine, Placement, Puzzle, Result, Square};
use crate::plan::{self, Settled};
use crate::problem::{Compiled, PlacedPiece, SymmetryGroup, UpTo};
use crate::runtime::{Observer, Run, Series, Settings};
use crate::trace::{Effort, SearchMethod, Trace};

pub(crate) use completions::Completions;
pub use streams::{Samples, Solutions};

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

impl Verdict {
    /// From two solutions, or all if there are fewer.
    pub(crate) fn of(solutions: Vec<Placement>) -> Self {
        let mut solutions = solutions.into_iter();
        match (solutions.next(), solutions.next()) {
            (Some(first), Some(second)) => Self::Several(first, second),
            (Some(only), None) => Self::Unique(only),
            (None, _) => Self::None,
        }
    }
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
    /// What makes solutions the same beyond rotations and reflections, if those do.
    up_to: Option<Vec<UpTo>>,
    assumptions: Option<Arc<Assumptions>>,
    compiled: Arc<OnceLock<Arc<Compiled>>>,
    settled: Arc<OnceLock<Arc<Settled>>>,
    group: Arc<OnceLock<Arc<SymmetryGroup>>>,
}

/// What [`Solver::assuming`] was told.
#[derive(Clone, Default)]
struct Assumptions {
    placed: Vec<PlacedPiece>,
    empty: Vec<Square>,
}

impl Solver {
    /// A solver that uses all cores and up to 2 GiB, with no limit of time.
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            puzzle: puzzle.clone(),
            settings: Settings::default(),
            up_to: None,
            assumptions: None,
            compiled: Arc::default(),
            settled: Arc::default(),
            group: Arc::default(),
        }
    }

    /// Uses at most this many threads; 0 is one for each core. No answer depends on it.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.threads = threads;
        self
    }

    /// Ends each question with [`Error::TimedOut`](crate::Error::TimedOut) after this long.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.settings.timeout = Some(timeout);
        self
    }

    /// Keeps the engines' tables within this many bytes.
    pub fn max_memory(mut self, bytes: u64) -> Self {
        self.settings.memory.limit = bytes;
        self
    }

    /// Insists on one engine. A question that it cannot take is [`Error::Unsuited`](crate::Error::Unsuited).
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = Some(engine);
        self.settled = Arc::default();
        self
    }

    /// Has another engine, which shares no search with the first, confirm each count, optimum and
    /// proof that there is no further solution. If it does not agree, the answer is
    /// [`Error::Disagreement`](crate::Error::Disagreement), and if none can answer, [`Error::Unverified`](crate::Error::Unverified). Listings and ledgers are
    /// not verified.
    pub fn verify(mut self, verify: bool) -> Self {
        if std::mem::replace(&mut self.settings.verifies, verify) != verify {
            self.settled = Arc::default();
        }
        self
    }

    /// Reports to an observer, in place of any earlier one.
    pub fn observe(mut self, observer: impl Observer + 'static) -> Self {
        self.settings.observer = Some(Arc::new(observer));
        self
    }

    /// Shares work with the solvers of the other boards of a [`Series`].
    pub fn in_series(mut self, series: &Series) -> Self {
        self.settings.series = Some(series.clone());
        self
    }

    /// Counts and lists only the first solution of each class, under those rotations and
    /// reflections that map the puzzle onto itself.
    pub fn distinct(mut self, distinct: bool) -> Self {
        self.up_to = distinct.then(|| self.up_to.unwrap_or_default());
        self.group = Arc::default();
        self
    }

    /// As [`Self::distinct`], and under these further maps too, as far as they take the puzzle onto
    /// itself.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, Solver, Standard, UpTo, Wrap};
    ///
    /// let torus = Board::square(13)?.with_wrap(Wrap::Torus);
    /// let puzzle = Puzzle::builder(torus).piece(Standard::Queen, 13).build()?;
    /// assert_eq!(Solver::new(&puzzle).up_to([UpTo::Shifts]).count()?, 11);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn up_to(mut self, maps: impl IntoIterator<Item = UpTo>) -> Self {
        self.up_to = Some(maps.into_iter().collect());
        self.distinct(true)
    }

    /// How many solutions count as one with this, itself among them. That is 1 unless
    /// [`Self::distinct`] or [`Self::up_to`] is set.
    pub fn class_size(&self, solution: &Placement) -> Result<u32> {
        // No question is asked, so the observer hears of none.
        let run = Run::new(&Settings { observer: None, ..self.settings.clone() });
        Ok(self.group(&run)?.class_size(&solution.moved_to(&self.puzzle)?))
    }

    /// Keeps to the solutions that have the `placed` pieces, and none on the `empty` squares, on top
    /// of what is assumed already. It shares the tables and the optimum that are known.
    ///
    /// Unlike givens, assumptions do not change the puzzle: `max` and `min` stay those of all its
    /// solutions, and [`Self::judge`] and [`Self::optimum`] pay no heed to them. For
    /// [`Self::distinct`], a rotation or reflection must keep them too.
    ///
    /// ```
    /// use standoff_core::{Board, Placement, Puzzle, Solver, Standard};
    ///
    /// let puzzle = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?;
    /// let corner = Placement::new(&puzzle, [(0, "a1".parse()?)])?;
    /// assert_eq!(Solver::new(&puzzle).assuming(&corner, ["b5".parse()?])?.count()?, 3);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn assuming(
        mut self,
        placed: &Placement,
        empty: impl IntoIterator<Item = Square>,
    ) -> Result<Self> {
        let placed = placed.moved_to(&self.puzzle)?;
        self.group = Arc::default();
        let assumptions = Arc::make_mut(self.assumptions.get_or_insert_default());
        assumptions.placed.extend(PlacedPiece::all_of(&placed));
        for square in empty {
            self.puzzle.board().require_inside(square)?;
            assumptions.empty.push(square);
        }
        Ok(self)
    }

    /// One solution, the same on every run: the first, where that is cheap to find, as
    /// [`Summary::is_first`](crate::Summary::is_first) tells.
    /// `None` means that there is proved to be none.
    pub fn solve(&self) -> Result<Option<Placement>> {
        let run = self.run();
        if let Some(answer) = self.solve_without_table(&run)? {
            return Ok(answer);
        }
        let settled = self.settle(&run)?;
        let first = listing::first_if_cheap(&settled, &run)?;
        let is_first = first.is_some() || run.forced().is_some_and(Engine::only_counts);
        run.note(|summary| summary.is_first = is_first);
        let mut selection = first.or_else(|| {
            settled.witness.clone().filter(|_| !run.forced().is_some_and(Engine::only_counts))
        });
        if selection.is_none() {
            selection = some_solutions(&settled, 1, &run)?.pop();
        }
        let group = self.group(&run)?;
        let selection = selection.map(|selection| listing::first_of_class(&group, &selection));
        selection.map(|selection| checked(settled.compiled.placement(&selection))).transpose()
    }

    /// Whether there is no solution, one, or several.
    pub fn verdict(&self) -> Result<Verdict> {
        let run = self.run();
        let settled = self.settle(&run)?;
        let selections = some_solutions(&settled, 2, &run)?;
        let found =
            selections.iter().map(|selection| checked(settled.compiled.placement(selection)));
        found.collect::<Result<_>>().map(Verdict::of)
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

    /// The textbook search, step by step. The limits hold only for this call, which settles `max`
    /// and `min`; the steps then come for as long as they are asked for, and ignore `distinct`.
    pub fn trace(&self) -> Result<Trace> {
        self.trace_by(SearchMethod::Backtrack, 0)
    }

    /// The same for any method. Only min-conflicts uses the seed. It ends after one solution, or with none if it gives up.
    pub fn trace_by(&self, method: SearchMethod, seed: u64) -> Result<Trace> {
        Trace::new(&*self.settle(&self.run())?, method, seed)
    }

    /// The work that a method takes to meet so many solutions, or all if there are fewer. Min-conflicts ends after one,
    /// and fails with [`Error::GaveUp`](crate::Error::GaveUp) if it finds none.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, SearchMethod, Solver, Standard};
    ///
    /// let queens = Solver::new(&Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?);
    /// assert_eq!(queens.effort(SearchMethod::Backtrack, 0, 1)?.placements, 113);
    /// assert_eq!(queens.effort(SearchMethod::Mrv, 0, 1)?.placements, 75);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn effort(&self, method: SearchMethod, seed: u64, solutions: u64) -> Result<Effort> {
        let run = self.run();
        Trace::new(&*self.settle(&run)?, method, seed)?.effort(solutions, &run)
    }

    /// The pairs of pieces that clash wherever the others stand. A piece is its place in [`Puzzle::kinds`] and its
    /// square. These are the edges of the graph whose independent sets the solutions are.
    pub fn clashes(&self) -> Result<Vec<[(usize, Square); 2]>> {
        let run = self.run();
        let Compiled { problem, .. } = &Compiled::as_stated(&self.puzzle, &run)?;
        let (lease, mut pairs) = (run.memory().lease(0)?, Vec::new());
        let piece = |choice| (problem.pieces(choice)[0].kind, problem.pieces(choice)[0].square);
        for choice in problem.open.ones() {
            run.check()?;
            // A caller's own copy of a pair may take much more than ours.
            lease.grow(128 * problem.clashes(choice).len())?;
            pairs.extend(
                problem
                    .rivals(choice)
                    .filter(|&it| it > choice)
                    .map(|it| [piece(choice), piece(it)]),
            );
        }
        Ok(pairs)
    }

    /// The puzzle for another solver, without what is assumed. With `sums`, the amounts and the rules for
    /// ranks, files and regions are [sums](crate::Sum), and so is each line or other set of pieces that all
    /// attack each other. Without, everything is a clause.
    pub fn constraints(&self, sums: bool) -> Result<Constraints> {
        cnf::export(&self.puzzle, sums, &self.run())
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn with_settings_of(self, other: &Self) -> Self {
        Self { settings: other.settings.clone(), settled: Arc::default(), ..self }
    }

    pub(crate) fn run(&self) -> Run {
        Run::new(&self.settings)
    }

    /// The puzzle's problem before anything is assumed.
    fn compile_whole(&self, run: &Run) -> Result<Arc<Compiled>> {
        kept(&self.compiled, || Compiled::new(&self.puzzle, run))
    }

    /// The problem under the assumptions.
    fn compile(&self, run: &Run) -> Result<Arc<Compiled>> {
        let whole = self.compile_whole(run)?;
        match self.assumptions.as_deref() {
            Some(Assumptions { placed, empty }) => whole.assuming(placed, empty, run).map(Arc::new),
            None => Ok(whole),
        }
    }

    /// The maps under which solutions count as one.
    fn group(&self, run: &Run) -> Result<Arc<SymmetryGroup>> {
        kept(&self.group, || SymmetryGroup::of(&self.compile(run)?, self.up_to.as_deref(), run))
    }

    /// Settles the open amounts, which no assumption changes.
    fn settle_whole(&self, run: &Run) -> Result<Arc<Settled>> {
        let settled = kept(&self.settled, || {
            let settled = plan::settle(self.compile_whole(run)?, run)?;
            settled.cases.iter().try_for_each(|case| plan::require_suited(case, run))?;
            Ok(settled)
        })?;
        run.note(|summary| summary.placed = settled.placed);
        Ok(settled)
    }

    fn settle(&self, run: &Run) -> Result<Arc<Settled>> {
        let whole = self.settle_whole(run)?;
        if self.assumptions.is_none() {
            return Ok(whole);
        }
        whole.assuming(self.compile(run)?, run).map(Arc::new)
    }

    /// Settles for a question about all the solutions, which local search is refused at once.
    fn settle_for_all(&self, run: &Run) -> Result<Arc<Settled>> {
        match run.forced().map(Engine::method) {
            Some(method) if method.answers == Answers::SomeSolution => {
                Err(method.unsuited("it finds a solution, and cannot count or list them"))
            }
            _ => self.settle(run),
        }
    }

    /// The solutions from an index on.
    fn listing(&self, index: &Count, run: &Run) -> Result<Listing> {
        Listing::new(self.settle_for_all(run)?, self.group(run)?, index, run)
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
