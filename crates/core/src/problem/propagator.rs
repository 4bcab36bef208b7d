//! All the rules of a problem that a search must [propagate](super::propagation), as one.

use standoff_simd::bits::population;

use super::attack_rules::AttackPropagator;
use super::connection::ConnectionPropagator;
use super::propagation::{Bits, Dead, Demand, Propagate};
use super::{Cardinality, Choice, Problem};
use crate::runtime::Work;

/// All such rules of a problem.
pub(crate) struct Propagator {
    rules: Vec<Box<dyn Propagate>>,
    /// The rule that made the last demand.
    demanding: usize,
    chosen: Vec<usize>,
    words: usize,
}

impl Clone for Propagator {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.iter().map(|rule| rule.boxed()).collect(),
            chosen: Vec::new(),
            ..*self
        }
    }
}

impl Propagator {
    /// `None` if the problem has no such rules. A set of bits has so many `words`.
    pub(crate) fn new(
        problem: &Problem,
        cardinalities: &[&Cardinality],
        words: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Option<Self> {
        let bits = Bits { problem, cardinalities, words, bit: &bit };
        let mut rules: Vec<Box<dyn Propagate>> = Vec::new();
        rules.extend(problem.threshold.as_ref().map(|threshold| threshold.propagator(&bits)));
        rules.extend(
            problem
                .connection
                .as_ref()
                .map(|sight| Box::new(ConnectionPropagator::new(sight, &bits)) as _),
        );
        rules.extend(
            AttackPropagator::new(problem, cardinalities, words, &bit).map(|it| Box::new(it) as _),
        );
        (!rules.is_empty()).then_some(Self { rules, demanding: 0, chosen: Vec::new(), words })
    }

    /// As [`Propagate::propagate`], with the narrowest demand. If it leaves no choice open, it is exact.
    pub(crate) fn propagate(
        &mut self,
        chosen: impl Iterator<Item = usize>,
        held: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead> {
        self.chosen.clear();
        self.chosen.extend(chosen);
        loop {
            let (was_open, mut narrowest) = (population(open) > 0, None);
            for (number, rule) in self.rules.iter_mut().enumerate() {
                match (rule.propagate(&self.chosen, held, open)?, narrowest) {
                    (None, _) | (Some(Demand::Blockers), Some(_)) => {}
                    (Some(Demand::OneOf(new)), Some(Demand::OneOf(old))) if new >= old => {}
                    (demand, _) => (narrowest, self.demanding) = (demand, number),
                }
            }
            if !was_open || population(open) > 0 {
                return Ok(narrowest);
            }
        }
    }

    /// Whether those `chosen` keep the rules, if nothing more is placed.
    pub(crate) fn accepts(&mut self, chosen: impl Iterator<Item = usize>, held: &[u64]) -> bool {
        self.propagate(chosen, held, &mut vec![0; self.words]).is_ok()
    }

    pub(crate) fn options(&self) -> &[u64] {
        self.rules[self.demanding].options()
    }

    pub(crate) fn is_past_blockers(&self, open: &[u64]) -> bool {
        self.rules.iter().any(|rule| rule.is_past_blockers(open))
    }

    pub(crate) fn take_work(&mut self) -> Work {
        self.rules.iter_mut().map(|rule| rule.take_work()).sum()
    }
}
