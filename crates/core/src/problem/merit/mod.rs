//! An objective as the engines see it. The merit of a placement is the objective's value, negated if that
//! is to be low, so more is always better.

mod covered;
mod score;

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use self::covered::CoveredPropagator;
use self::score::ScorePropagator;
use super::attack_rules::AttackRules;
use super::attacks::Attacks;
use super::propagation::{Bits, Propagate};
use super::{Cardinality, Choice, Problem};
use crate::model::{Objective, Puzzle, Result};
use crate::runtime::{Fingerprint, Run};

/// A puzzle's objective.
pub(crate) struct Merit {
    pub(crate) measure: Measure,
    /// 1 to maximise, or -1 to minimise.
    pub(crate) sign: i64,
}

pub(crate) enum Measure {
    /// The puzzle knows what each piece scores.
    Score(Puzzle),
    /// What each piece attacks, and the number of squares that can be covered.
    Covered(AttackRules, usize),
}

/// The rule that a solution has at least some merit.
#[derive(Clone)]
pub(crate) struct Threshold {
    pub(crate) merit: Arc<Merit>,
    pub(crate) least: i64,
}

impl Merit {
    pub(super) fn of(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Option<Arc<Self>>> {
        let measure = match puzzle.rules().objective() {
            None => return Ok(None),
            Some(Objective::Score) => Measure::Score(puzzle.clone()),
            Some(Objective::Covered) => Measure::Covered(
                AttackRules::of_sight(puzzle, attacks, run)?,
                puzzle.board().squares().count(),
            ),
        };
        Ok(Some(Arc::new(Self { measure, sign: if puzzle.maximizes() { 1 } else { -1 } })))
    }

    /// What a choice adds to the merit, if that does not depend on the other pieces.
    pub(crate) fn of_choice(&self, problem: &Problem, choice: Choice) -> Option<i64> {
        let Measure::Score(puzzle) = &self.measure else { return None };
        Some(
            problem
                .pieces(choice)
                .iter()
                .map(|it| self.sign * puzzle.score(it.kind, it.square))
                .sum(),
        )
    }

    /// Merits between which those of all the solutions lie.
    pub(crate) fn range(&self, problem: &Problem) -> RangeInclusive<i64> {
        if let Measure::Covered(_, squares) = self.measure {
            let all = self.sign * squares as i64;
            return all.min(0)..=all.max(0);
        }
        let own = |choice| self.of_choice(problem, choice).unwrap_or(0);
        let taken: i64 = problem.taken.iter().copied().map(own).sum();
        let lowest: i64 = problem.open.ones().map(|choice| own(choice).min(0)).sum();
        taken + lowest..=taken + score::most(self, problem)
    }

    /// The score of the open choices as a cardinality constraint that limits nothing, if it fits one.
    pub(crate) fn as_sum(&self, problem: &Problem) -> Option<Cardinality> {
        let weight = |choice| {
            Some((choice, u32::try_from(self.sign * self.of_choice(problem, choice)?).ok()?))
        };
        let mut members: Vec<_> = problem.open.ones().map(weight).collect::<Option<_>>()?;
        members.retain(|&(_, weight)| weight > 0);
        let total: u64 = members.iter().map(|&(_, weight)| u64::from(weight)).sum();
        let is_score = matches!(self.measure, Measure::Score(_));
        (is_score && total <= i32::MAX as u64).then_some(Cardinality {
            members,
            least: 0,
            most: u32::MAX,
        })
    }

    /// Adds all that decides which solutions of a problem are best.
    pub(crate) fn describe(&self, problem: &Problem, print: &mut Fingerprint) {
        print.add([self.sign as u64]);
        match &self.measure {
            Measure::Covered(sight, _) => sight.describe(&problem.order_of_kinds(), print),
            Measure::Score(_) => {
                let scores =
                    (0..problem.choices()).filter_map(|choice| self.of_choice(problem, choice));
                print.add(scores.map(|score| score as u64).collect_vec());
            }
        }
    }
}

impl Threshold {
    pub(super) fn propagator(&self, bits: &Bits) -> Box<dyn Propagate> {
        match self.merit.measure {
            Measure::Score(_) => Box::new(ScorePropagator::new(self, bits)),
            Measure::Covered(..) => Box::new(CoveredPropagator::new(self, bits)),
        }
    }

    /// For a score: what the open choices must still add.
    pub(crate) fn lacking(&self, problem: &Problem) -> Option<i64> {
        let taken =
            problem.taken.iter().filter_map(|&choice| self.merit.of_choice(problem, choice));
        matches!(self.merit.measure, Measure::Score(_)).then(|| self.least - taken.sum::<i64>())
    }
}

impl Problem {
    /// The solutions with at least this merit. The maps of a puzzle keep its objective.
    pub(crate) fn with_threshold(self, merit: &Arc<Merit>, least: i64) -> Self {
        let threshold = Some(Threshold { merit: Arc::clone(merit), least });
        if self.is_impossible() { self } else { Self { threshold, ..self } }
    }
}

/// How many more choices a search can and must take, as far as its cardinality constraints tell.
#[derive(Clone)]
struct ToCome {
    /// Constraints that share no choice: each one's place, its heaviest weight, its least and its most.
    amounts: Vec<(usize, u64, u64, u64)>,
    /// The choices that are in none of them.
    free: u64,
}

impl ToCome {
    fn new(bits: &Bits) -> Self {
        let mut used = fixedbitset::FixedBitSet::with_capacity(bits.problem.choices());
        let widest_first =
            bits.cardinalities.iter().enumerate().sorted_by_key(|(_, it)| it.members.len()).rev();
        let mut amounts = Vec::new();
        for (place, one) in widest_first {
            if one.choices().all(|choice| !used.contains(choice)) {
                used.extend(one.choices());
                let heaviest = one.members.iter().map(|&(_, weight)| weight).max().unwrap_or(1);
                amounts.push((place, heaviest.into(), one.least.into(), one.most.into()));
            }
        }
        Self { amounts, free: (bits.problem.open.count_ones(..) - used.count_ones(..)) as u64 }
    }

    fn range(&self, held: &[u64]) -> RangeInclusive<usize> {
        let (mut fewest, mut all) = (0, self.free);
        for &(place, heaviest, least, most) in &self.amounts {
            fewest += least.saturating_sub(held[place]).div_ceil(heaviest);
            all += most.saturating_sub(held[place]);
        }
        fewest as usize..=all.try_into().unwrap_or(usize::MAX)
    }
}
