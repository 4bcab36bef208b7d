//! The textbook search, one step at a time. It is for watching: no count or listing uses it.
//!
//! Pieces go down in the order of solutions: kind by kind, file by file, up each file. The search
//! takes a piece back when the squares still ahead are too few for what the puzzle asks.

mod course;
mod step;

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use course::{Course, Scope};
use itertools::Itertools;
pub use step::{Action, Step};

use crate::Square;
use crate::plan::Settled;
use crate::problem::{Choice, Man};

/// The steps of a backtracking search, from [`Puzzle::trace`](crate::Puzzle::trace).
///
/// It meets every solution, in the order of [`Solver::solutions`](crate::Solver::solutions).
/// Each step is quick, but there may be very many between two solutions.
///
/// ```
/// use standoff_core::{Action, Board, Puzzle, Standard};
///
/// let puzzle = Puzzle::builder(Board::square(4)?).piece(Standard::Queen, 4).build()?;
/// let steps: Vec<_> = puzzle.trace()?.collect();
/// assert_eq!(steps[0].to_string(), "place queen a1");
/// assert_eq!(steps[1].to_string(), "try queen b1: attacked by the queen on a1");
/// assert_eq!(steps.iter().filter(|step| step.action() == Action::Solution).count(), 2);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[must_use = "steps are taken only as they are asked for"]
pub struct Trace {
    settled: Arc<Settled>,
    course: Course,
    /// The givens, and then the pieces placed.
    standing: Vec<Choice>,
    /// For each of the course's tallies, the standing pieces that it counts.
    held: Vec<u64>,
    /// One for the givens alone, and one for each piece placed.
    levels: Vec<Level>,
}

/// The search for one more piece.
struct Level {
    /// The stops of the course that are still to be tried.
    stops: Range<usize>,
    /// Whether the standing pieces are a solution that is still to be announced.
    is_solution: bool,
}

impl Trace {
    pub(crate) fn new(settled: Arc<Settled>) -> Self {
        let course = Course::new(&settled);
        let held = vec![0; course.tallies.len()];
        let mut trace = Self { settled, course, standing: Vec::new(), held, levels: Vec::new() };
        if !trace.settled.cases.is_empty() && !trace.settled.compiled.problem.is_impossible() {
            trace.course.givens.clone().into_iter().for_each(|given| trace.put(given));
            trace.descend(0);
        }
        trace
    }

    fn man(&self, choice: Choice) -> Man {
        self.settled.compiled.problem.men(choice)[0]
    }

    fn put(&mut self, choice: Choice) {
        self.standing.push(choice);
        self.course.counted_by[choice].iter().for_each(|&tally| self.held[tally] += 1);
    }

    fn take_back(&mut self) -> Option<Choice> {
        let choice = self.standing.pop()?;
        self.course.counted_by[choice].iter().for_each(|&tally| self.held[tally] -= 1);
        Some(choice)
    }

    /// Opens a level, which ends at the last stop from which every rule can still be kept.
    fn descend(&mut self, start: usize) {
        let course = &self.course;
        let short = course.tallies.iter().zip(&self.held).filter(|(t, held)| **held < t.wanted);
        let short = short.map(|(tally, held)| tally.end_with_room_for(tally.wanted - held));
        let needs = self.settled.compiled.problem.needs.iter();
        let uncovered = needs
            .filter(|need| !self.standing.iter().any(|choice| need.binary_search(choice).is_ok()))
            .map(|need| course.stops.partition_point(|stop| Some(&stop.choice) <= need.last()));
        let end = short.chain(uncovered).min();
        let is_solution = end.is_none() && self.is_balanced();
        self.levels.push(Level { stops: start..end.unwrap_or(course.stops.len()), is_solution });
    }

    /// Whether the rule `equal` is kept.
    fn is_balanced(&self) -> bool {
        let puzzle = &self.settled.compiled.puzzle;
        let open = puzzle.kinds().iter().enumerate().filter(|(_, k)| k.amount().exact().is_none());
        let amount = |kind| self.standing.iter().filter(|&&c| self.man(c).kind == kind).count();
        !puzzle.rules().equal() || open.map(|(kind, _)| amount(kind)).all_equal()
    }

    /// The tallies that have no room for this choice.
    fn full(&self, choice: Choice) -> impl Iterator<Item = usize> {
        let tallies = self.course.counted_by[choice].iter().copied();
        tallies.filter(|&tally| self.held[tally] >= self.course.tallies[tally].wanted)
    }

    /// Nobody tries a piece that has run out, or a square that is taken.
    fn is_worth_trying(&self, choice: Choice) -> bool {
        let square = self.man(choice).square;
        self.full(choice).all(|tally| self.course.tallies[tally].scope != Scope::Supply)
            && self.standing.iter().all(|&other| self.man(other).square != square)
    }

    /// Tries a stop, and places its piece unless something objects.
    fn attempt(&mut self, stop: usize) -> Step {
        let choice = self.course.stops[stop].choice;
        let (man, compiled) = (self.man(choice), &self.settled.compiled);
        let clashes = compiled.problem.clashes(choice);
        if let Some(&rival) = self.standing.iter().find(|&&other| clashes.contains(other)) {
            let (rival, puzzle) = (self.man(rival), &compiled.puzzle);
            let mut targets = puzzle.kinds()[rival.kind].targets(puzzle.board(), rival.square);
            let is_attacked = targets.any(|target| target == man.square);
            let action = if is_attacked { Action::Attacked } else { Action::Attacks };
            return self.step(action, Some(man), vec![rival.square]);
        }
        if let Some(tally) = self.full(choice).next() {
            let inside =
                self.standing.iter().filter(|&&c| self.course.counted_by[c].contains(&tally));
            let inside = inside.map(|&other| self.man(other).square).collect();
            let scope = self.course.tallies[tally].scope.clone();
            return Step { scope, ..self.step(Action::Full, Some(man), inside) };
        }
        self.put(choice);
        self.descend(self.course.stops[stop].next_stretch);
        self.step(Action::Place, Some(man), Vec::new())
    }

    fn step(&self, action: Action, man: Option<Man>, obstacles: Vec<Square>) -> Step {
        let placement = self.settled.compiled.placement(&self.standing);
        Step { action, man, obstacles, scope: Scope::Supply, placement }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let choice = |stop: usize| self.course.stops[stop].choice;
        let stop = self.levels.last()?.stops.clone().find(|&s| self.is_worth_trying(choice(s)));
        // A solution sorts after those that add a piece before one of its givens.
        let is_early = stop.is_some_and(|stop| Some(&choice(stop)) < self.course.givens.last());
        let level = self.levels.last_mut()?;
        if !is_early && std::mem::take(&mut level.is_solution) {
            return Some(self.step(Action::Solution, None, Vec::new()));
        }
        if let Some(stop) = stop {
            level.stops.start = stop + 1;
            return Some(self.attempt(stop));
        }
        self.levels.pop();
        // The givens are never taken back.
        self.levels.last()?;
        let choice = self.take_back()?;
        Some(self.step(Action::Backtrack, Some(self.man(choice)), Vec::new()))
    }
}

impl FusedIterator for Trace {}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("depth", &self.levels.len()).finish_non_exhaustive()
    }
}
