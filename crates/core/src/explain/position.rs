//! What is known so far.

use super::groups::Groups;
use super::set::Set;
use crate::model::{Placement, Result};
use crate::problem::Choice;
use crate::solver::Completions;

/// A choice that is neither chosen nor open is ruled out.
#[derive(Clone)]
pub(crate) struct Position {
    pub(crate) chosen: Set,
    pub(crate) open: Set,
}

/// What a deduction adds to a position. All of it was open, and the pieces keep the rules together.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Facts {
    pub(crate) place: Set,
    pub(crate) exclude: Set,
}

/// The position has no solution.
pub(crate) struct Conflict;

/// What comes of a look at a position, if anything does.
pub(crate) type Outcome = Result<Option<Facts>, Conflict>;

impl Groups {
    /// The facts that these pieces stand, unless there are none.
    pub(crate) fn placing(&self, place: Set) -> Option<Facts> {
        (!place.is_empty()).then(|| Facts { place, exclude: self.set([]) })
    }

    /// For each of these choices, the fact that it stands.
    pub(crate) fn placing_each(&self, choices: &Set) -> Vec<Facts> {
        choices.iter().filter_map(|choice| self.placing(self.set([choice]))).collect()
    }

    /// The facts that these choices are ruled out, unless there are none.
    pub(crate) fn excluding(&self, exclude: Set) -> Option<Facts> {
        (!exclude.is_empty()).then(|| Facts { place: self.set([]), exclude })
    }

    /// `most` solutions that agree with a position, or all if there are fewer.
    pub(crate) fn solutions(
        &self,
        of: &Completions,
        position: &Position,
        most: usize,
    ) -> Result<Vec<Placement>> {
        let excluded = &(&self.usable() - &position.open) - &position.chosen;
        of.find(self.pieces(&position.chosen), self.pieces(&excluded), most)
    }

    /// Takes from `open` a choice, those that clash with it, and those in the groups that it fills.
    /// `chosen` has the choice already.
    #[inline]
    pub(crate) fn close(&self, open: &mut Set, choice: Choice, chosen: &Set) {
        *open -= &self.clashes[choice];
        for group in self.limits[choice].iter().map(|&group| &self.all[group]) {
            if group.most == 1 || group.members.shared(chosen) >= group.most {
                *open -= &group.members;
            }
        }
    }
}

impl Position {
    /// The board without a piece, not even a given.
    pub(crate) fn empty(groups: &Groups) -> Self {
        Self { chosen: groups.set([]), open: groups.usable() }
    }

    /// The members of a group that are open.
    #[inline]
    pub(crate) fn open_in(&self, groups: &Groups, group: usize) -> Set {
        &self.open & &groups.all[group].members
    }

    /// How many more pieces a group must get.
    #[inline]
    pub(crate) fn need(&self, groups: &Groups, group: usize) -> u32 {
        let group = &groups.all[group];
        group.least.saturating_sub(group.members.shared(&self.chosen))
    }

    /// How many more it may get.
    #[inline]
    pub(crate) fn left(&self, groups: &Groups, group: usize) -> u32 {
        let group = &groups.all[group];
        group.most.saturating_sub(group.members.shared(&self.chosen))
    }

    /// Adds the facts, and nothing that follows from them.
    pub(crate) fn note(&mut self, facts: &Facts) {
        self.chosen |= &facts.place;
        self.open -= &facts.place;
        self.open -= &facts.exclude;
    }

    /// Adds the facts, and rules out what the new pieces attack or fill.
    pub(crate) fn play(&mut self, groups: &Groups, facts: &Facts) {
        self.open -= &facts.exclude;
        facts.place.iter().for_each(|choice| self.place(groups, choice));
    }

    /// Adds a piece, and rules out what it attacks or fills.
    #[inline]
    pub(crate) fn place(&mut self, groups: &Groups, choice: Choice) {
        self.chosen.insert(choice);
        groups.close(&mut self.open, choice, &self.chosen);
    }

    /// The same without the choices that its pieces attack, or that are in a group which they fill.
    pub(crate) fn cleared(&self, groups: &Groups) -> Self {
        self.chosen.iter().fold(self.clone(), |position, choice| position.with(groups, choice))
    }

    /// The same with one more piece.
    pub(crate) fn with(&self, groups: &Groups, choice: Choice) -> Self {
        let mut next = self.clone();
        next.place(groups, choice);
        next
    }

    /// Whether two of the pieces clash, or a group holds too many.
    pub(crate) fn is_broken(&self, groups: &Groups) -> bool {
        self.chosen.iter().any(|choice| groups.clashes[choice].shared(&self.chosen) > 1)
            || groups.all.iter().any(|group| group.members.shared(&self.chosen) > group.most)
    }
}
