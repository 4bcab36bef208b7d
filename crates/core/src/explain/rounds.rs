//! Making all the direct deductions, a round at a time and in no fine order. What-ifs and the
//! generator do so very often.

use super::grade::Grade;
use super::groups::Groups;
use super::position::{Conflict, Position};
use super::reason::Reason;

/// What a group's deductions depend on. Each number only ever moves one way.
#[derive(Clone, Copy)]
pub(super) struct State {
    open: u32,
    own: u32,
    /// The pieces on the whole board. One elsewhere matters only if it raises the pressure.
    pieces: u32,
    pressure: u32,
}

/// A position that is being worked on.
#[derive(Clone)]
pub(crate) struct Rounds {
    pub(crate) position: Position,
    /// For each group, its state when its room last told nothing.
    pub(super) seen: Vec<Option<State>>,
    /// The reasons that told something, and last the one that found a conflict, if they are kept.
    pub(crate) log: Option<Vec<Reason>>,
}

impl Rounds {
    pub(crate) fn new(groups: &Groups, position: Position) -> Self {
        Self { position, seen: vec![None; groups.all.len()], log: None }
    }

    /// The same for a position that is to be copied often. It notes which groups have nothing to tell.
    pub(crate) fn settled(groups: &Groups, position: &Position) -> Self {
        let mut rounds = Self::new(groups, position.clone());
        for group in 0..groups.all.len() {
            if matches!(Reason::Room(group).apply(groups, position), Ok(None)) {
                rounds.seen[group] = Some(rounds.state(groups, group));
            }
        }
        rounds
    }

    /// Goes on until nothing more follows, up to a grade.
    pub(crate) fn finish(&mut self, groups: &Groups, hardest: Grade) -> Result<(), Conflict> {
        while self.round(groups, hardest)? {}
        Ok(())
    }

    /// Looks everywhere once, at the lowest level that tells something. Says whether any did.
    pub(crate) fn round(&mut self, groups: &Groups, hardest: Grade) -> Result<bool, Conflict> {
        let mut has_told = self.apply(groups, Reason::Image)?;
        for group in 0..groups.all.len() {
            if self.is_changed(groups, group) {
                has_told |= self.apply(groups, Reason::LastSquares(group))?;
            }
        }
        if has_told || hardest == Grade::Easy {
            return Ok(has_told);
        }
        for group in (0..groups.all.len()).rev() {
            if self.is_changed(groups, group) {
                match self.apply(groups, Reason::Room(group))? {
                    true => has_told = true,
                    false => self.seen[group] = Some(self.state(groups, group)),
                }
            }
        }
        if has_told || self.apply(groups, Reason::AttackRules)? {
            return Ok(true);
        }
        if hardest >= Grade::Hard && !self.position.open.is_empty() {
            for count in Reason::counts(groups, &self.position.clone()) {
                if self.apply(groups, count)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn state(&self, groups: &Groups, group: usize) -> State {
        let (open, own) = self.within(groups, group);
        State {
            open,
            own,
            pieces: self.position.chosen.len(),
            pressure: self.pressure(groups, group),
        }
    }

    /// How many of a group's members are open, and how many are chosen.
    fn within(&self, groups: &Groups, group: usize) -> (u32, u32) {
        let members = &groups.all[group].members;
        (members.shared(&self.position.open), members.shared(&self.position.chosen))
    }

    /// By how much the pieces that a group needs could overfill the other groups, or just fill them.
    fn pressure(&self, groups: &Groups, group: usize) -> u32 {
        if groups.has_only_ones {
            return 0;
        }
        let (open, need) =
            (self.position.open_in(groups, group), self.position.need(groups, group));
        let on = |other: usize| match groups.all[other].members.shared(&open).min(need) {
            0 => 0,
            most => (most + 1).saturating_sub(self.position.left(groups, other)),
        };
        (0..groups.all.len()).map(on).sum()
    }

    fn is_changed(&self, groups: &Groups, group: usize) -> bool {
        self.seen[group].is_none_or(|seen| {
            (seen.open, seen.own) != self.within(groups, group)
                || !groups.has_only_ones
                    && seen.pieces != self.position.chosen.len()
                    && seen.pressure != self.pressure(groups, group)
        })
    }

    fn apply(&mut self, groups: &Groups, reason: Reason) -> Result<bool, Conflict> {
        let Some(outcome) = reason.apply(groups, &self.position).transpose() else {
            return Ok(false);
        };
        self.log.iter_mut().for_each(|log| log.push(reason.clone()));
        self.position.play(groups, &outcome?);
        Ok(true)
    }
}
