//! Counting questions, each as a sum of plain counts.
//!
//! Classes are counted by Burnside's lemma: their number is the mean, over the symmetries, of the
//! solutions that each one leaves as they are.

use std::borrow::Cow;
use std::cell::OnceCell;

use itertools::Itertools;

use super::count::{count_by_amount, is_one_job, plan};
use super::{Answer, Settled, verify};
use crate::engine::Plan;
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::{Board, Count, Engine, Result};
use crate::problem::{Choice, Problem, SymmetryGroup, cliques};
use crate::runtime::Run;

keywords! {
    /// What a count is broken down by.
    pub enum Census {
        /// Nothing: it is one number.
        Total,
        /// The number of pieces.
        ByAmount,
        /// The squares that are occupied.
        BySquare,
    }
}

read_keywords!(Census);

/// One count of the sum.
pub(crate) enum Subcount<'a> {
    Whole(&'a Problem),
    /// A problem that was counted while it was settled.
    Counted(&'a Problem, &'a Answer<Count>),
    /// The solutions with so many pieces.
    Amount {
        problem: &'a Problem,
        pieces: usize,
        shared: &'a AllAmounts,
    },
}

/// What all the amounts of a problem share. It is worked out when the first needs it.
#[derive(Default)]
pub(crate) struct AllAmounts {
    /// The counts, if an engine gives them all in one pass.
    counts: OnceCell<Option<Answer<Vec<Count>>>>,
    is_one_job: OnceCell<bool>,
}

impl Subcount<'_> {
    pub(crate) fn problem(&self) -> Cow<'_, Problem> {
        match *self {
            Self::Whole(problem) | Self::Counted(problem, _) => Cow::Borrowed(problem),
            Self::Amount { problem, pieces, .. } => Cow::Owned(
                problem.clone().with_cardinality(|_| true, pieces as u64..=pieces as u64),
            ),
        }
    }

    /// Whether it is plain, without planning, that the count is best done as one job.
    pub(crate) fn is_one_job(&self, run: &Run) -> Result<bool> {
        match *self {
            Self::Whole(problem) | Self::Counted(problem, _) => is_one_job(problem, run),
            Self::Amount { problem, shared, .. } => {
                get_or_try(&shared.is_one_job, || is_one_job(problem, run)).copied()
            }
        }
    }

    /// Has the other amounts pass for 0, where only their time is asked and this one's tells it.
    pub(super) fn skip_shared_work(&self) {
        if let Self::Amount { shared, .. } = self {
            _ = shared.counts.set(Some(Answer::by(Engine::Sweep, Vec::new())));
        }
    }

    pub(crate) fn plan(&self, run: &Run) -> Result<Answer<Plan>> {
        if let Self::Counted(_, count) = *self
            && !run.is_shard()
        {
            run.credit(count.engine());
            return Ok(count.with(Plan::Known(count.value.clone())));
        }
        if let Self::Amount { problem, pieces, shared } = *self
            && let Some(counts) = get_or_try(&shared.counts, || count_by_amount(problem, run))?
        {
            let added = pieces - problem.size(&problem.taken);
            return Ok(
                counts.with(Plan::Known(counts.value.get(added).cloned().unwrap_or_default()))
            );
        }
        plan(&self.problem(), run)
    }

    pub(crate) fn count(&self, run: &Run) -> Result<Answer<Count>> {
        self.plan(run)?.try_map(|plan| plan.count(run))
    }
}

fn get_or_try<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}

/// Takes a count, and the places in the answer, called slots, that it adds to, each as often
/// as it is listed.
type Sink<'a> = dyn FnMut(&[usize], Subcount) -> Result<()> + 'a;

/// The share of the time that the symmetric solutions are expected to take. It moves only the
/// progress bar.
const SYMMETRIC_SHARE: f64 = 0.02;

impl Census {
    pub(crate) fn take(
        self,
        settled: &Settled,
        group: &SymmetryGroup,
        run: &Run,
    ) -> Result<Vec<Count>> {
        let mut sums = vec![Count::default(); self.slots(settled.compiled.puzzle.board())];
        self.terms(settled, group, run, &mut |slots, subcount| {
            let count = subcount.count(run)?;
            if run.verifies() {
                verify::count(&subcount.problem(), &count, run)?;
            }
            slots.iter().for_each(|&slot| sums[slot] += count.value.clone());
            Ok(())
        })?;
        Ok(sums.into_iter().map(|sum| Count(sum.0 / group.order())).collect())
    }

    /// A slot for each number of pieces from 0, or for each usable square and then the total.
    pub(crate) fn slots(self, board: &Board) -> usize {
        if self == Self::Total { 1 } else { board.squares().count() + 1 }
    }

    /// Hands over each count of the sum, in a fixed order.
    pub(crate) fn terms(
        self,
        settled: &Settled,
        group: &SymmetryGroup,
        run: &Run,
        sink: &mut Sink,
    ) -> Result<()> {
        let (idle, moving) = group.terms(run)?;
        let share =
            (1.0 - SYMMETRIC_SHARE * moving.len().min(1) as f64) / settled.cases.len() as f64;
        for (number, case) in settled.cases.iter().enumerate() {
            let span = |done: f64| (number as f64 + done) * share;
            let sink = &mut |slots: &[usize], count: Subcount| sink(&slots.repeat(idle), count);
            self.terms_of(settled, case, settled.count.as_ref(), &span, run, sink)?;
        }
        for (&(map, maps), case) in moving.iter().cartesian_product(&settled.cases) {
            let fixed = case.fixed_by(&group.compiled.symmetry(map), run)?;
            let sink = &mut |slots: &[usize], count: Subcount| sink(&slots.repeat(maps), count);
            self.terms_of(settled, &fixed, None, &|_| 1.0 - SYMMETRIC_SHARE, run, sink)?;
        }
        Ok(())
    }

    /// `span` turns the share of this problem that is done into a share of the question.
    fn terms_of(
        self,
        settled: &Settled,
        problem: &Problem,
        count: Option<&Answer<Count>>,
        span: &dyn Fn(f64) -> f64,
        run: &Run,
        sink: &mut Sink,
    ) -> Result<()> {
        let mut term = |slots: &[usize], subcount: Subcount, number: usize, of: usize| {
            run.span(Some(span(number as f64 / of as f64)..span((number + 1) as f64 / of as f64)));
            sink(slots, subcount)
        };
        let last = self.slots(settled.compiled.puzzle.board()) - 1;
        let whole =
            count.map_or(Subcount::Whole(problem), |count| Subcount::Counted(problem, count));
        match (self, settled.placed) {
            (Self::Total, _) => term(&[0], whole, 0, 1),
            // More pieces than squares have no slot, and no solution.
            (Self::ByAmount, Some(placed)) => {
                term(&[placed.min(last as u64) as usize], whole, 0, 1)
            }
            (Self::ByAmount, None) => {
                let (given, most) = (problem.size(&problem.taken), most_pieces(problem).min(last));
                let shared = &AllAmounts::default();
                (given..=most).try_for_each(|pieces| {
                    let is_alone = matches!(shared.counts.get(), Some(None));
                    let (number, of) = if is_alone { (pieces, most + 1) } else { (0, 1) };
                    term(&[pieces], Subcount::Amount { problem, pieces, shared }, number, of)
                })
            }
            (Self::BySquare, _) => {
                let squares = settled.compiled.puzzle.board().squares().collect_vec();
                let slots_of = |choices: &[Choice]| {
                    let pieces = choices.iter().flat_map(|&choice| problem.pieces(choice));
                    pieces
                        .filter_map(|piece| squares.binary_search(&piece.square).ok())
                        .collect_vec()
                };
                term(&[slots_of(&problem.taken), vec![last]].concat(), whole, 0, usize::MAX)?;
                // A choice is in as many solutions as each of its images.
                let orbit = |choice| {
                    let images = problem.symmetries.iter().map(|symmetry| symmetry.of(choice));
                    images.chain([choice]).sorted().dedup().collect_vec()
                };
                let orbits = problem.open.ones().map(orbit).unique().collect_vec();
                orbits.iter().enumerate().try_for_each(|(number, orbit)| {
                    let with = problem.restrict([orbit[0]], []);
                    term(&slots_of(orbit), Subcount::Whole(&with), number, orbits.len())
                })
            }
        }
    }
}

/// Counts by amount, without the zeros at their end.
pub(crate) fn trimmed(mut counts: Vec<Count>) -> Vec<Count> {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
    counts
}

fn most_pieces(problem: &Problem) -> usize {
    let cliques = cliques::cover(problem, problem.open.ones());
    let largest = |clique: &Vec<usize>| clique.iter().map(|&c| problem.pieces(c).len()).max();
    problem.size(&problem.taken) + cliques.iter().filter_map(largest).sum::<usize>()
}
