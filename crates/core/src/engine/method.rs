//! What an engine is: the facts that it declares, and the work that it offers.

use crate::model::{Count, Engine, Error, Result};
use crate::problem::{Features, Problem, Selection};
use crate::runtime::jobs::{self, Jobs};
use crate::runtime::{Recipe, Run, Work};

/// What an engine declares of itself.
#[derive(Clone, Copy)]
pub(crate) struct Profile {
    pub(crate) engine: Engine,
    /// It is never shown a problem with any other. Name each; never write "all".
    pub(super) features: Features,
    /// What it says of such a problem.
    pub(super) refusal: &'static str,
    pub(crate) answers: Answers,
    /// Whether it takes one special form, and sees at once if a problem has it. Such an engine is
    /// asked before anything else is tried.
    pub(crate) is_specialist: bool,
    /// The names of the recipes by which it cuts a count into jobs.
    pub(crate) recipes: &'static [&'static str],
}

impl Profile {
    pub(super) fn require(&self, problem: &Problem) -> Result<()> {
        let is_handled = problem.features().is_subset(self.features);
        if is_handled { Ok(()) } else { Err(self.unsuited(self.refusal)) }
    }

    pub(crate) fn unsuited(&self, reason: impl Into<String>) -> Error {
        Error::Unsuited { engine: self.engine, reason: reason.into() }
    }
}

/// What an engine can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answers {
    /// It never sees a solution, so one must be found by counting.
    Counts,
    /// It finds every solution, and knows when there are no more.
    AllSolutions,
    /// It may find a solution, and never proves anything.
    SomeSolution,
}

/// The work of an engine. It implements what it can do. For a problem that has its features but not
/// its form, it gives [`Error::Unsuited`].
pub(super) trait Method: Sync {
    fn profile(&self) -> Profile;

    /// Fails unless it can count the problem. This is far quicker than counting.
    fn require_form(&self, _: &Problem, _: &Run) -> Result<()> {
        Ok(())
    }

    /// What its count costs, if it can tell without trying. It is then asked only if no other
    /// engine is cheaper.
    fn price(&self, _: &Problem, _: &Run) -> Option<Work> {
        None
    }

    /// Whether it can tell without trying that its count is one job, and far cheaper than a search.
    fn is_sure_to_beat(&self, _: &Problem, _search: Work, _: &Run) -> Result<bool> {
        Ok(false)
    }

    /// Counts, or cuts the count into jobs. `None` if it expects to pass the budget.
    fn count(&self, _: &Problem, _: Budget, _: &Run) -> Result<Option<Plan>> {
        Ok(None)
    }

    /// For each number of pieces added to those taken, the solutions, all in one pass.
    fn count_by_amount(&self, _: &Problem, _: Budget, _: &Run) -> Result<Option<Vec<Count>>> {
        Ok(None)
    }

    /// Cuts the jobs of one of its recipes again.
    fn follow(&self, recipe: &Recipe, _: &Problem, _: &Run) -> Result<Box<dyn Jobs>> {
        Err(self.profile().unsuited(format!("it has no recipe {recipe}")))
    }

    /// About what [`Self::finder`] costs.
    fn finder_setup(&self, _: &Problem) -> Work {
        0
    }

    /// Starts to look for solutions.
    fn finder<'a>(&self, _: &'a Problem, _: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        Err(self.profile().unsuited("it only counts"))
    }
}

/// What a count may cost.
#[derive(Clone, Copy)]
pub(crate) enum Budget<'a> {
    /// The user insists on the engine.
    Unlimited,
    /// Less than backtracking would. That is estimated only if the engine asks.
    Below(&'a dyn Fn() -> Result<Work>),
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

/// How likely a [`Finder`] is to win a race, by what it has seen of the problem. It sets only the
/// share of the time that it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Turns an engine's refusal into `None`, so that the next can be asked.
pub(crate) fn declined<T>(attempt: Result<T>) -> Result<Option<T>> {
    match attempt {
        Ok(answer) => Ok(Some(answer)),
        Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}
