//! The rules that no clash, clause or cardinality constraint can state, as a search applies them.
//!
//! Each such rule is one module with a [`Propagate`]. A search knows the open choices by bits of its own.

use standoff_simd::bits::population;

use super::attack_rules::{AttackPropagator, Piece};
use super::connection::ConnectionPropagator;
use super::{Cardinality, Choice, PlacedPiece, Problem};
use crate::runtime::Work;

/// A part of a solution cannot be completed.
pub(crate) struct Dead;

/// Some open choices to branch on, which are in [`Propagator::options`].
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    /// Every solution has one of so many.
    OneOf(u32),
    /// They are the blockers, which are best placed first.
    Blockers,
}

/// What one rule makes of a part of a solution. With no choice open, its verdict must be exact.
pub(crate) trait Propagate: Send + Sync {
    /// Closes choices that cannot join those `chosen`, and says where to branch, if it knows.
    /// `held` is what each cardinality constraint has so far.
    fn propagate(
        &mut self,
        chosen: &[usize],
        held: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead>;

    /// The choices of its last demand, and perhaps some that are closed.
    fn options(&self) -> &[u64] {
        &[]
    }

    /// Whether the blockers are all placed, so that the rule can be put as clashes.
    fn is_past_blockers(&self, _open: &[u64]) -> bool {
        false
    }

    /// What the calls since the last one cost.
    fn take_work(&mut self) -> Work;

    fn boxed(&self) -> Box<dyn Propagate>;
}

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

/// A problem as a search numbers it.
pub(super) struct Bits<'a> {
    pub(super) problem: &'a Problem,
    pub(super) cardinalities: &'a [&'a Cardinality],
    pub(super) words: usize,
    pub(super) bit: &'a dyn Fn(Choice) -> usize,
}

impl Bits<'_> {
    /// Something of each open choice, by its bit.
    pub(super) fn tabulate<T: Clone + Default>(&self, of: impl Fn(Choice) -> T) -> Vec<T> {
        let mut table = vec![T::default(); 64 * self.words];
        self.problem.open.ones().for_each(|choice| table[(self.bit)(choice)] = of(choice));
        table
    }

    /// The pieces that are taken, and those of each bit, with their squares numbered in this way.
    pub(super) fn pieces(
        &self,
        square: impl Fn(PlacedPiece) -> usize,
    ) -> (Vec<Piece>, Vec<Vec<Piece>>) {
        let of =
            |choice| self.problem.pieces(choice).iter().map(|&piece| (piece.kind, square(piece)));
        let taken = self.problem.taken.iter().flat_map(|&choice| of(choice)).collect();
        (taken, self.tabulate(|choice| of(choice).collect()))
    }
}
