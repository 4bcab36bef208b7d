//! The textbook search, one step at a time. It is for watching: no count or listing uses it.
//!
//! Pieces go down in the order of solutions: kind by kind, file by file, up each file. The search
//! takes a piece back when the squares still ahead are too few for what the puzzle asks, or when
//! no piece on them could mend an attack or a count of attacks.

mod order;
mod step;

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use order::{Order, Scope};
use standoff_simd::bits::insert;

use crate::model::Square;
use crate::plan::Settled;
use crate::problem::attack_rules::permissions;
use crate::problem::{Choice, Compiled, PlacedPiece, Propagator, Symmetry};

pub use step::{Action, Step};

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
    /// With a choice for each single piece.
    compiled: Arc<Compiled>,
    /// The map of the rule `symmetric`.
    symmetry: Option<Symmetry>,
    order: Order,
    /// The givens, and then the pieces placed.
    standing: Vec<Choice>,
    /// For each of the order's requirements, the standing pieces that it counts.
    held: Vec<u64>,
    /// One for the givens alone, and one for each piece placed.
    levels: Vec<Level>,
    /// For the rules on attacks that a later piece can mend or break.
    propagator: Option<Box<Propagator>>,
}

/// The search for one more piece.
struct Level {
    /// The candidates of the order that are still to be tried.
    candidates: Range<usize>,
    /// Whether the standing pieces are a solution that is still to be announced.
    is_solution: bool,
}

impl Trace {
    pub(crate) fn new(settled: &Settled) -> Self {
        let compiled = Arc::clone(settled.compiled.unfolded());
        // Amounts that the rules for ranks or regions settle are as good as an optimum.
        let placed = settled.placed.filter(|_| !compiled.puzzle.has_kind_beside_optimum());
        let order = Order::new(&compiled, settled.optimum.or(placed));
        let (mut problem, symmetry) = (compiled.problem.clone(), compiled.rule_of_symmetry());
        problem.threshold = settled.cases.first().and_then(|case| case.threshold.clone());
        let (standing, held) = (Vec::new(), vec![0; order.requirements.len()]);
        let (cardinalities, words) =
            (problem.cardinalities.iter().collect_vec(), problem.choices().div_ceil(64));
        let propagator =
            Propagator::new(&problem, &cardinalities, words, |choice| choice).map(Box::new);
        let mut trace =
            Self { compiled, symmetry, order, standing, held, levels: Vec::new(), propagator };
        if !settled.cases.is_empty() && !trace.compiled.problem.is_impossible() {
            trace.order.givens.clone().into_iter().for_each(|given| trace.put(given));
            trace.descend(0);
        }
        trace
    }

    fn piece(&self, choice: Choice) -> PlacedPiece {
        self.compiled.problem.pieces(choice)[0]
    }

    fn put(&mut self, choice: Choice) {
        self.standing.push(choice);
        self.order.counted_by[choice].iter().for_each(|&requirement| self.held[requirement] += 1);
    }

    fn take_back(&mut self) -> Option<Choice> {
        let choice = self.standing.pop()?;
        self.order.counted_by[choice].iter().for_each(|&requirement| self.held[requirement] -= 1);
        Some(choice)
    }

    /// Opens a level, which ends at the last candidate from which every rule can still be kept.
    fn descend(&mut self, start: usize) {
        let (is_hopeless, keeps_rules) =
            (!self.can_keep_rules(start), self.can_keep_rules(self.order.candidates.len()));
        let order = &self.order;
        let short =
            order.requirements.iter().zip(&self.held).filter(|(t, held)| *held < t.wanted.start());
        let short = short.map(|(requirement, held)| {
            requirement.end_with_room_for(requirement.wanted.start() - held)
        });
        let clauses = self.compiled.problem.clauses.iter();
        let uncovered = clauses
            .filter(|clause| {
                !self.standing.iter().any(|choice| clause.binary_search(choice).is_ok())
            })
            .map(|clause| {
                order
                    .candidates
                    .partition_point(|candidate| Some(&candidate.choice) <= clause.last())
            });
        // The search must not pass the image of a piece that stands.
        let images =
            self.symmetry.iter().flat_map(|map| self.standing.iter().flat_map(|&c| map.orbit(c)));
        let unmatched = images
            .filter(|image| !self.standing.contains(image))
            .map(|image| order.candidates.partition_point(|candidate| candidate.choice <= image));
        let end = short.chain(uncovered).chain(unmatched).chain(is_hopeless.then_some(0)).min();
        let is_solution = end.is_none() && keeps_rules && self.is_balanced();
        self.levels
            .push(Level { candidates: start..end.unwrap_or(order.candidates.len()), is_solution });
    }

    /// Whether the rules on attacks can still be kept, with the candidates from `start` on.
    fn can_keep_rules(&mut self, start: usize) -> bool {
        let Some(propagator) = &mut self.propagator else { return true };
        let problem = &self.compiled.problem;
        let placed = &self.standing[self.order.givens.len()..];
        if !placed.iter().all(|&choice| problem.open.contains(choice)) {
            return false;
        }
        let held = problem.cardinalities.iter().map(|cardinality| {
            placed.iter().map(|&choice| u64::from(cardinality.weight(choice))).sum()
        });
        let mut open = vec![0; problem.choices().div_ceil(64)];
        let ahead = self.order.candidates[start..].iter().map(|candidate| candidate.choice);
        let is_open = |&choice: &Choice| {
            problem.open.contains(choice)
                && placed.iter().all(|&other| !problem.clashes(other).contains(choice))
        };
        ahead.filter(is_open).for_each(|choice| insert(&mut open, choice));
        propagator.propagate(placed.iter().copied(), &held.collect_vec(), &mut open).is_ok()
    }

    /// Whether the rule `equal` is kept.
    fn is_balanced(&self) -> bool {
        let puzzle = &self.compiled.puzzle;
        let open = (0..puzzle.kinds().len()).filter(|&kind| puzzle.is_open(kind));
        let amount = |kind| self.standing.iter().filter(|&&c| self.piece(c).kind == kind).count();
        !puzzle.rules().equal() || open.map(amount).all_equal()
    }

    /// The requirements that have no room for this choice.
    fn full(&self, choice: Choice) -> impl Iterator<Item = usize> {
        let requirements = self.order.counted_by[choice].iter().copied();
        requirements.filter(|&requirement| {
            self.held[requirement] >= *self.order.requirements[requirement].wanted.end()
        })
    }

    /// Nobody tries a piece that has run out, or a square that is taken.
    fn is_worth_trying(&self, choice: Choice) -> bool {
        let square = self.piece(choice).square;
        self.full(choice)
            .all(|requirement| self.order.requirements[requirement].scope != Scope::Kinds)
            && self.standing.iter().all(|&other| self.piece(other).square != square)
    }

    /// Tries a candidate, and places its piece unless something objects.
    fn attempt(&mut self, candidate: usize) -> Step {
        let choice = self.order.candidates[candidate].choice;
        let (piece, compiled) = (self.piece(choice), &self.compiled);
        let clashes = compiled.problem.clashes(choice);
        if let Some(&rival) = self.standing.iter().find(|&&other| clashes.contains(other)) {
            let attacked = compiled.placement(&[rival, choice]).attacks(self.piece(rival).square);
            let rival = self.piece(rival);
            let is_attacked = attacked.contains(&piece.square)
                && !permissions(&compiled.puzzle)[rival.kind][piece.kind];
            let action = if is_attacked { Action::Attacked } else { Action::Attacks };
            return self.step(action, Some(piece), vec![rival.square]);
        }
        if let Some(requirement) = self.full(choice).next() {
            let inside =
                self.standing.iter().filter(|&&c| self.order.counted_by[c].contains(&requirement));
            let inside = inside.map(|&other| self.piece(other).square).collect();
            let scope = self.order.requirements[requirement].scope.clone();
            return Step { scope, ..self.step(Action::Full, Some(piece), inside) };
        }
        self.put(choice);
        self.descend(self.order.candidates[candidate].next_segment);
        self.step(Action::Place, Some(piece), Vec::new())
    }

    fn step(&self, action: Action, piece: Option<PlacedPiece>, obstacles: Vec<Square>) -> Step {
        let placement = self.compiled.placement(&self.standing);
        Step { action, piece, obstacles, scope: Scope::Kinds, placement }
    }
}

impl Iterator for Trace {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let choice = |candidate: usize| self.order.candidates[candidate].choice;
        let candidate =
            self.levels.last()?.candidates.clone().find(|&s| self.is_worth_trying(choice(s)));
        // A solution sorts after those that add a piece before one of its givens.
        let is_early =
            candidate.is_some_and(|candidate| Some(&choice(candidate)) < self.order.givens.last());
        let level = self.levels.last_mut()?;
        if !is_early && std::mem::take(&mut level.is_solution) {
            return Some(self.step(Action::Solution, None, Vec::new()));
        }
        if let Some(candidate) = candidate {
            level.candidates.start = candidate + 1;
            return Some(self.attempt(candidate));
        }
        self.levels.pop();
        // The givens are never taken back.
        self.levels.last()?;
        let choice = self.take_back()?;
        Some(self.step(Action::Backtrack, Some(self.piece(choice)), Vec::new()))
    }
}

impl FusedIterator for Trace {}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("depth", &self.levels.len()).finish_non_exhaustive()
    }
}
