//! What an engine can be asked for.

use super::method::{Aim, Best, ByAmount, Counts, Method, Placed, Plan, Rectangle, Started, Walk};
use super::offer::{Bid, Offer};
use crate::model::Puzzle;
use crate::problem::{Features, Problem};
use crate::runtime::Run;

/// It gives `None` for a method that has no bid for the goal.
type Question<'a, T> = dyn Fn(&Method) -> Option<Bid<'a, T>> + Sync + 'a;

/// A question about one problem, whose answer is a `T`.
pub(crate) struct Goal<'a, T> {
    /// What an engine must have declared to be asked at all.
    features: Features,
    question: Box<Question<'a, T>>,
}

impl<'a, T> Goal<'a, T> {
    fn new(features: Features, ask: impl Fn(&Method) -> Option<Bid<'a, T>> + Sync + 'a) -> Self {
        Self { features, question: Box::new(ask) }
    }

    pub(super) fn put_to(&self, method: &Method) -> Bid<'a, T> {
        method.require(self.features)?;
        (self.question)(method).unwrap_or_else(|| Err(method.refused()))
    }
}

/// To count the solutions, or to cut that count into jobs.
pub(crate) fn count<'a>(problem: &'a Problem, run: &'a Run) -> Goal<'a, Plan> {
    Goal::new(problem.features(), |method| {
        let bid = method.count?(problem, run);
        #[cfg(test)]
        let bid = bid.map(|offer| super::tests::faulty_count(method, offer, run));
        Some(bid)
    })
}

/// The same after a closer look, for a caller that goes by the bid and may never take it.
pub(crate) fn appraise_count<'a>(problem: &'a Problem, run: &'a Run) -> Goal<'a, Plan> {
    Goal::new(problem.features(), |method| {
        Some(method.appraise_count.or(method.count)?(problem, run))
    })
}

/// To count for all numbers of pieces in one pass. An engine that cannot do so bids its plain count.
pub(crate) fn count_by_amount<'a>(problem: &'a Problem, run: &'a Run) -> Goal<'a, ByAmount> {
    Goal::new(problem.features(), |method| match method.count_by_amount {
        Some(bid) => Some(bid(problem, run)),
        None => Some(method.count?(problem, run).map(Offer::without_answer)),
    })
}

/// To start looking for solutions, in any order.
pub(crate) fn find<'a>(problem: &'a Problem, run: &'a Run) -> Goal<'a, Started<'a>> {
    Goal::new(problem.features(), |method| {
        let bid = method.find?(problem, run);
        #[cfg(test)]
        let bid = bid.map(|offer| super::tests::faulty_find(method, offer, run));
        Some(bid)
    })
}

/// To start listing the solutions in order.
pub(crate) fn list<'a>(problem: &'a Problem, run: &'a Run) -> Goal<'a, Box<dyn Walk>> {
    Goal::new(problem.features(), |method| Some(method.list?(problem, run)))
}

/// To find the best solutions in one pass.
pub(crate) fn optimum<'a>(problem: &'a Problem, aim: Aim<'a>, run: &'a Run) -> Goal<'a, Best> {
    Goal::new(problem.features(), move |method| Some(method.optimum?(problem, aim, run)))
}

/// To count without a table of the board.
pub(crate) fn count_rectangle<'a>(rectangle: Rectangle<'a>, run: &'a Run) -> Goal<'a, Counts> {
    Goal::new(Features::empty(), move |method| Some(method.count_rectangle?(rectangle, run)))
}

/// To find a solution, or the best, without a table of the board.
pub(crate) fn place<'a>(puzzle: &'a Puzzle, run: &'a Run) -> Goal<'a, Placed> {
    Goal::new(Features::empty(), |method| Some(method.place?(puzzle, run)))
}
