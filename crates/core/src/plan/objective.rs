//! Settling an objective: finding its best value, and keeping the solutions that have it.

use std::ops::Range;
use std::sync::Arc;

use super::optimum::optimum;
use super::target::Target;
use super::{Answer, verify};
use crate::model::{Count, Result};
use crate::problem::{Cardinality, Choice, Compiled, Measure, Merit, Problem, Selection};
use crate::runtime::Run;

/// The best solutions under an objective.
#[derive(Default)]
pub(super) struct Best {
    pub(super) cases: Vec<Problem>,
    pub(super) witness: Option<Selection>,
    pub(super) count: Option<Answer<Count>>,
}

pub(super) fn best(
    compiled: &Compiled,
    merit: &Arc<Merit>,
    cases: &[Problem],
    run: &Run,
) -> Result<Best> {
    let (mut best, mut highest) = (Best::default(), i64::MIN);
    for case in cases {
        let target = Valued::new(compiled, merit, case, cases.len() == 1, run)?;
        let (found, count) = optimum(&target, run)?;
        let amount = found.value.as_deref().map(|found| target.amount_in(found));
        if run.verifies() {
            let better =
                amount.map_or_else(|| case.clone(), |it| target.as_good_as(it + 1, &(0..0)));
            verify::search([better], &found.with(0), run)?;
        }
        let Some(own) = amount.map(|amount| target.merit_at(amount)).filter(|&own| own >= highest)
        else {
            continue;
        };
        if own > std::mem::replace(&mut highest, own) {
            best = Best {
                cases: Vec::new(),
                witness: found.value,
                count: count.filter(|_| target.is_whole),
            };
        }
        best.cases.push(case.clone().with_threshold(merit, own));
    }
    Ok(best)
}

/// An objective in one case of a puzzle. The amount is how far the merit is above the lowest.
struct Valued<'a> {
    compiled: &'a Compiled,
    merit: &'a Arc<Merit>,
    case: &'a Problem,
    is_whole: bool,
    merits: Range<i64>,
    /// Where few squares are to be covered, the case with a marker for each that is not.
    with_markers: Option<Problem>,
}

impl<'a> Valued<'a> {
    fn new(
        compiled: &'a Compiled,
        merit: &'a Arc<Merit>,
        case: &'a Problem,
        is_whole: bool,
        run: &Run,
    ) -> Result<Self> {
        let with_markers = match &merit.measure {
            Measure::Covered(sight, _) if merit.sign < 0 => {
                compiled.with_markers(case, sight, run)?
            }
            _ => None,
        };
        let (lowest, highest) = merit.range(case).into_inner();
        Ok(Self { compiled, merit, case, is_whole, merits: lowest..highest + 1, with_markers })
    }

    fn merit_at(&self, amount: u64) -> i64 {
        self.merits.start + amount as i64
    }
}

impl Target for Valued<'_> {
    fn compiled(&self) -> &Compiled {
        self.compiled
    }

    fn problem(&self) -> &Problem {
        self.case
    }

    fn maximises(&self) -> bool {
        true
    }

    fn amounts(&self) -> Range<u64> {
        0..self.merits.end.abs_diff(self.merits.start)
    }

    fn amount_in(&self, selection: &[Choice]) -> u64 {
        (self.merit.sign * self.compiled.placement(selection).value() - self.merits.start).max(0)
            as u64
    }

    fn as_good_as(&self, amount: u64, _: &Range<u64>) -> Problem {
        let marker = self.compiled.puzzle.kinds().len();
        match &self.with_markers {
            Some(case) => case.clone().with_cardinality(|kind| kind == marker, amount..=amount),
            None => self.case.clone().with_threshold(self.merit, self.merit_at(amount)),
        }
    }

    fn value(&self, amount: u64) -> Option<i64> {
        self.is_whole.then(|| self.merit.sign * self.merit_at(amount))
    }

    fn sum(&self) -> Option<(Cardinality, bool)> {
        Some((self.merit.as_sum(self.case)?, self.merit.sign > 0))
    }
}
