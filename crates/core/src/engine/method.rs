//! What an engine is: the facts that it declares, and the work that it offers.

use super::offer::Bid;
use crate::model::{Count, Engine, Error, Placement, Puzzle, Result};
use crate::problem::{Cardinality, Choice, Features, Pattern, Problem, Selection};
use crate::runtime::jobs::{self, Jobs};
use crate::runtime::{Recipe, Run, Work};

/// An engine as a table: what it declares of itself, and its bid for each [goal](super::goal) that it
/// can reach. It declines the other goals, and a problem that has its features but not its form. A bid
/// must take far less time than the work.
#[expect(clippy::type_complexity, reason = "each bid's signature is spelled out once")]
pub(crate) struct Method {
    pub(super) engine: Engine,
    pub(crate) answers: Answers,
    /// It is never shown a problem with any other. Name them; never write "all".
    pub(super) features: Features,
    /// What it says of such a problem.
    pub(super) refusal: &'static str,
    pub(super) count: Option<for<'a> fn(&'a Problem, &'a Run) -> Bid<'a, Plan>>,
    pub(super) appraise_count: Option<for<'a> fn(&'a Problem, &'a Run) -> Bid<'a, Plan>>,
    pub(super) count_by_amount: Option<for<'a> fn(&'a Problem, &'a Run) -> Bid<'a, ByAmount>>,
    pub(super) find: Option<for<'a> fn(&'a Problem, &'a Run) -> Bid<'a, Started<'a>>>,
    pub(super) list: Option<for<'a> fn(&'a Problem, &'a Run) -> Bid<'a, Box<dyn Walk>>>,
    pub(super) optimum: Option<for<'a> fn(&'a Problem, Aim<'a>, &'a Run) -> Bid<'a, Best>>,
    pub(super) count_rectangle: Option<for<'a> fn(Rectangle<'a>, &'a Run) -> Bid<'a, Counts>>,
    pub(super) place: Option<for<'a> fn(&'a Puzzle, &'a Run) -> Bid<'a, Placed>>,
    /// The names of the recipes by which it cuts a count into jobs, and how to cut those again.
    pub(crate) recipes: &'static [&'static str],
    pub(super) follow: Option<fn(&Recipe, &Problem, &Run) -> Result<Box<dyn Jobs>>>,
}

impl Method {
    /// What a table leaves out. Each gives its own first four fields.
    pub(super) const NO_BIDS: Self = Self {
        engine: Engine::Backtrack,
        answers: Answers::SomeSolution,
        features: Features::empty(),
        refusal: "",
        count: None,
        appraise_count: None,
        count_by_amount: None,
        find: None,
        list: None,
        optimum: None,
        count_rectangle: None,
        place: None,
        recipes: &[],
        follow: None,
    };

    pub(super) fn require(&self, features: Features) -> Result<()> {
        if features.is_subset(self.features) { Ok(()) } else { Err(self.refused()) }
    }

    pub(super) fn refused(&self) -> Error {
        self.unsuited(self.refusal)
    }

    pub(crate) fn unsuited(&self, reason: &str) -> Error {
        Error::Unsuited { engine: self.engine, reason: reason.into() }
    }
}

/// What an engine can tell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answers {
    /// It never sees a solution, so one must be found by counting.
    Counts,
    /// It finds every solution, and knows when there are no more.
    AllSolutions,
    /// It may find a solution, and never proves anything.
    SomeSolution,
}

/// The highest or the lowest value of a sum.
#[derive(Clone, Copy)]
pub(crate) struct Aim<'a> {
    /// It limits nothing.
    pub(crate) sum: &'a Cardinality,
    pub(crate) maximise: bool,
}

/// A count on a bare rectangle, whose clashes are one pattern.
#[derive(Clone, Copy)]
pub(crate) struct Rectangle<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) pattern: &'a Pattern,
    pub(crate) by_amount: bool,
}

/// The solutions for each number of pieces added, unless each number is to be counted by itself.
pub(crate) type ByAmount = Option<Vec<Count>>;

/// A solution, or the reason why there is none.
pub(crate) type Placed = Result<Placement, String>;

/// One of the best solutions and their number, unless there is no solution.
pub(crate) type Best = Option<(Selection, Count)>;

/// The solutions for each amount from `least` on, or all of them as one.
#[derive(Clone, Default)]
pub(crate) struct Counts {
    pub(crate) least: usize,
    pub(crate) counts: Vec<Count>,
}

/// A count that is done already, or cut into jobs.
pub(crate) enum Plan {
    Known(Count),
    Jobs(Box<dyn Jobs>),
}

impl Plan {
    pub(crate) fn count(self, run: &Run) -> Result<Count> {
        match self {
            Self::Known(count) => Ok(count),
            Self::Jobs(list) => jobs::total(&*list, run),
        }
    }
}

/// An engine that looks for solutions in any order, and can be set aside and taken up again.
pub(crate) trait Finder: Send {
    /// Works until it finds a solution or has used up `allowance`. It may find a solution twice.
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome>;

    fn odds(&self) -> Odds {
        Odds::Even
    }
}

pub(crate) type Started<'a> = Box<dyn Finder + 'a>;

/// How likely a [`Finder`] is to win a race, by what it has seen of the problem. It sets only the
/// share of the time that it gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Odds {
    Poor,
    Even,
    Good,
}

/// How far a [`Finder`] got.
pub(crate) enum Outcome {
    Found(Selection),
    Paused,
    /// Every solution has been found.
    Exhausted,
    /// The engine can do no more, and has proved nothing.
    GaveUp,
}

/// The search of a problem that is seen to have no solution.
pub(super) struct Refuted;

impl Finder for Refuted {
    fn resume(&mut self, _: &mut Work, _: &Run) -> Result<Outcome> {
        Ok(Outcome::Exhausted)
    }
}

/// A place in the ordered list of solutions.
pub(crate) trait Walk: Send + Sync {
    /// Walks on to the next solution.
    fn advance(&mut self, allowance: &mut Work) -> Walked;

    /// Moves to just before a selection, which has the givens but need not be a solution.
    fn seek(&mut self, selection: &[Choice]);

    /// The solutions that are left under the current node, or `None` at the end of the walk.
    fn remainder(&self) -> Option<Problem>;

    /// Gives up the current node.
    fn retreat(&mut self);
}

/// How far one call of [`Walk::advance`] got.
pub(crate) enum Walked {
    Solution(Selection),
    Paused,
    Exhausted,
}
