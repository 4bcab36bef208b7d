//! Counting questions, each as a sum of plain counts.
//!
//! Classes are counted by Burnside's lemma: their number is the mean, over the symmetries, of the
//! solutions that each one leaves as they are.

use itertools::Itertools;

use crate::plan::{self, Plan, Settled};
use crate::problem::{Problem, cliques};
use crate::run::Run;
use crate::{Count, Result};

/// What is asked. Each answer is a list of counts, whose places are called slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Census {
    /// One slot.
    Total,
    /// A slot for each number of pieces.
    ByAmount,
    /// A slot for each usable square.
    BySquare,
}

/// Takes a planned count, and the slots that it adds to.
pub(super) type Sink<'a> = dyn FnMut(&[usize], Plan) -> Result<()> + 'a;

/// The share of the time that the symmetric solutions are expected to take.
const SYMMETRIC_SHARE: f64 = 0.02;

impl Census {
    pub(super) fn take(self, settled: &Settled, distinct: bool, run: &Run) -> Result<Vec<Count>> {
        let mut sums = vec![Count::default(); self.slots(settled)];
        self.terms(settled, distinct, run, &mut |slots, plan| {
            let count = plan.total(run)?;
            slots.iter().for_each(|&slot| sums[slot] += count.clone());
            Ok(())
        })?;
        let divisor = divisor(settled, distinct);
        Ok(sums.into_iter().map(|sum| Count(sum.0 / divisor)).collect())
    }

    pub(super) fn slots(self, settled: &Settled) -> usize {
        let squares = settled.compiled.puzzle.board().squares().count();
        match self {
            Self::Total => 1,
            Self::ByAmount => squares + 1,
            Self::BySquare => squares,
        }
    }

    /// Plans each count of the sum, in a fixed order.
    pub(super) fn terms(
        self,
        settled: &Settled,
        distinct: bool,
        run: &Run,
        sink: &mut Sink,
    ) -> Result<()> {
        let symmetries = if distinct { &settled.compiled.symmetries[..] } else { &[] };
        let share =
            (1.0 - SYMMETRIC_SHARE * symmetries.len().min(1) as f64) / settled.cases.len() as f64;
        for (number, case) in settled.cases.iter().enumerate() {
            let span = |done: f64| (number as f64 + done) * share;
            self.terms_of(settled, case, &span, run, sink)?;
        }
        for (symmetry, case) in symmetries.iter().cartesian_product(&settled.cases) {
            self.terms_of(
                settled,
                &case.fixed_by(symmetry),
                &|_| 1.0 - SYMMETRIC_SHARE,
                run,
                sink,
            )?;
        }
        Ok(())
    }

    /// `span` turns the share of this problem that is done into a share of the question.
    fn terms_of(
        self,
        settled: &Settled,
        problem: &Problem,
        span: &dyn Fn(f64) -> f64,
        run: &Run,
        sink: &mut Sink,
    ) -> Result<()> {
        let term =
            |sink: &mut Sink, slots: &[usize], problem: &Problem, number: usize, of: usize| {
                run.span(Some(
                    span(number as f64 / of as f64)..span((number + 1) as f64 / of as f64),
                ));
                sink(slots, plan::plan(problem, run)?)
            };
        match (self, settled.placed) {
            (Self::Total, _) => term(sink, &[0], problem, 0, 1),
            // More pieces than squares have no slot, and no solution.
            (Self::ByAmount, Some(placed)) => {
                term(sink, &[(placed as usize).min(self.slots(settled) - 1)], problem, 0, 1)
            }
            (Self::ByAmount, None) => {
                run.span(Some(span(0.0)..span(1.0)));
                if let Some(tally) = plan::tally(problem, run)? {
                    let amounts = (problem.size(&problem.taken)..).zip(tally);
                    let mut found = amounts.filter(|(_, count)| !count.is_zero());
                    return found
                        .try_for_each(|(pieces, count)| sink(&[pieces], Plan::Known(count)));
                }
                let most = most_pieces(problem).min(self.slots(settled) - 1);
                (0..=most).try_for_each(|pieces| {
                    let amount = pieces as u64..=pieces as u64;
                    term(
                        sink,
                        &[pieces],
                        &problem.clone().with_quota(|_| true, amount),
                        pieces,
                        most + 1,
                    )
                })
            }
            (Self::BySquare, _) => {
                let squares = settled.compiled.puzzle.board().squares().collect_vec();
                let slot = |choice| squares.binary_search(&problem.men(choice)[0].square).ok();
                let given = problem.taken.iter().filter_map(|&choice| slot(choice)).collect_vec();
                if !given.is_empty() {
                    term(sink, &given, problem, 0, usize::MAX)?;
                }
                // A choice is in as many solutions as each of its images.
                let orbit = |choice| {
                    let images = problem.symmetries.iter().map(|symmetry| symmetry.of(choice));
                    images.chain([choice]).sorted().dedup().collect_vec()
                };
                let orbits = problem.open.ones().map(orbit).unique().collect_vec();
                orbits.iter().enumerate().try_for_each(|(number, orbit)| {
                    let slots = orbit.iter().filter_map(|&choice| slot(choice)).collect_vec();
                    term(sink, &slots, &problem.restrict([orbit[0]], []), number, orbits.len())
                })
            }
        }
    }
}

/// What the sums are divided by.
pub(super) fn divisor(settled: &Settled, distinct: bool) -> usize {
    if distinct { settled.compiled.symmetries.len() + 1 } else { 1 }
}

/// Counts by amount, without the zeros at their end.
pub(super) fn trimmed(mut counts: Vec<Count>) -> Vec<Count> {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
    counts
}

fn most_pieces(problem: &Problem) -> usize {
    let cliques = cliques::cover(problem, &problem.open.ones().collect_vec());
    let largest = |clique: &Vec<usize>| clique.iter().map(|&c| problem.men(c).len()).max();
    problem.size(&problem.taken) + cliques.iter().filter_map(largest).sum::<usize>()
}
