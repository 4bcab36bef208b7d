//! Counting questions, each as a sum of plain counts.
//!
//! Classes are counted by Burnside's lemma: their number is the mean, over the symmetries, of the
//! solutions that each one leaves as they are.

use itertools::Itertools;

use crate::plan::{self, Settled};
use crate::problem::{Problem, cliques};
use crate::run::Run;
use crate::{Board, Count, Result};

/// What a count is broken down by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Census {
    /// Nothing: it is one number.
    Total,
    /// The number of pieces.
    ByAmount,
    /// The squares that are occupied.
    BySquare,
}

/// One count of the sum.
pub(crate) enum Part<'a> {
    Known(Count),
    Problem(&'a Problem),
}

/// Takes a count, and the places in the answer, called slots, that it adds to.
type Sink<'a> = dyn FnMut(&[usize], Part) -> Result<()> + 'a;

/// The share of the time that the symmetric solutions are expected to take.
const SYMMETRIC_SHARE: f64 = 0.02;

impl Census {
    pub(crate) fn take(self, settled: &Settled, distinct: bool, run: &Run) -> Result<Vec<Count>> {
        let mut sums = vec![Count::default(); self.slots(settled.compiled.puzzle.board())];
        self.terms(settled, distinct, run, &mut |slots, part| {
            let count = match part {
                Part::Known(count) => count,
                Part::Problem(problem) => plan::count(problem, run)?,
            };
            slots.iter().for_each(|&slot| sums[slot] += count.clone());
            Ok(())
        })?;
        let divisor = divisor(settled, distinct);
        Ok(sums.into_iter().map(|sum| Count(sum.0 / divisor)).collect())
    }

    /// A slot for each number of pieces from 0, or for each usable square and then the total.
    pub(crate) fn slots(self, board: &Board) -> usize {
        if self == Self::Total { 1 } else { board.squares().count() + 1 }
    }

    /// Hands over each count of the sum, in a fixed order.
    pub(crate) fn terms(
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
                &case.fixed_by(symmetry, run)?,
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
                sink(slots, Part::Problem(problem))
            };
        let last = self.slots(settled.compiled.puzzle.board()) - 1;
        match (self, settled.placed) {
            (Self::Total, _) => term(sink, &[0], problem, 0, 1),
            // More pieces than squares have no slot, and no solution.
            (Self::ByAmount, Some(placed)) => {
                term(sink, &[placed.min(last as u64) as usize], problem, 0, 1)
            }
            (Self::ByAmount, None) => {
                run.span(Some(span(0.0)..span(1.0)));
                let tally = plan::tally(problem, run)?;
                let (given, most) = (problem.size(&problem.taken), most_pieces(problem).min(last));
                (given..=most).try_for_each(|pieces| match &tally {
                    Some(tally) => sink(
                        &[pieces],
                        Part::Known(tally.get(pieces - given).cloned().unwrap_or_default()),
                    ),
                    None => {
                        let exact =
                            problem.clone().with_quota(|_| true, pieces as u64..=pieces as u64);
                        term(sink, &[pieces], &exact, pieces, most + 1)
                    }
                })
            }
            (Self::BySquare, _) => {
                let squares = settled.compiled.puzzle.board().squares().collect_vec();
                let slot = |choice| squares.binary_search(&problem.men(choice)[0].square).ok();
                let given = problem.taken.iter().filter_map(|&choice| slot(choice));
                term(sink, &given.chain([last]).collect_vec(), problem, 0, usize::MAX)?;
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
pub(crate) fn divisor(settled: &Settled, distinct: bool) -> u32 {
    if distinct { settled.compiled.symmetries.len() as u32 + 1 } else { 1 }
}

/// Counts by amount, without the zeros at their end.
pub(crate) fn trimmed(mut counts: Vec<Count>) -> Vec<Count> {
    counts.truncate(counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1));
    counts
}

fn most_pieces(problem: &Problem) -> usize {
    let cliques = cliques::cover(problem, &problem.open.ones().collect_vec());
    let largest = |clique: &Vec<usize>| clique.iter().map(|&c| problem.men(c).len()).max();
    problem.size(&problem.taken) + cliques.iter().filter_map(largest).sum::<usize>()
}
