//! What-ifs: a piece or a cross is supposed, and a short chain of direct deductions ends in a conflict.

use itertools::Itertools;

use super::grade::Grade;
use super::groups::Groups;
use super::position::{Facts, Position};
use super::reason::Reason;
use super::rounds::Rounds;
use super::set::Set;
use crate::model::Result;
use crate::runtime::Run;

/// The most steps between the supposed piece and the conflict. Any change here changes grades.
const LONGEST_CHAIN: usize = 8;
/// A piece is followed for so many rounds, and so many deductions, most of which prove needless.
const MOST_ROUNDS: usize = 10;
const MOST_DEDUCTIONS: usize = 48;

/// Why a piece cannot stand somewhere, or why one must.
pub(crate) struct WhatIf {
    pub(crate) supposed: Facts,
    /// The last finds the conflict.
    reasons: Vec<Reason>,
    /// The choices whose exclusion is not needed, and is left unsaid.
    unsaid: Set,
}

/// A step of a chain, with the position before it. The last has no facts.
pub(crate) struct Link {
    pub(crate) before: Position,
    pub(crate) reason: Reason,
    pub(crate) facts: Option<Facts>,
}

impl WhatIf {
    /// Those about the `candidates` that take the fewest rounds, the shortest first. Counts of several
    /// groups are used only where nothing else will do.
    pub(crate) fn find(
        groups: &Groups,
        position: &Position,
        candidates: &[Facts],
        run: &Run,
    ) -> Result<Vec<Self>> {
        let mut start = Rounds::settled(groups, position);
        start.log = Some(Vec::new());
        let suppose = |facts| {
            let mut rounds = start.clone();
            rounds.position.play(groups, facts);
            (facts, rounds)
        };
        for hardest in [Grade::Medium, Grade::Hard] {
            let mut trials = candidates.iter().map(suppose).collect_vec();
            for _ in 0..MOST_ROUNDS {
                let (mut found, mut going_on) = (Vec::new(), Vec::new());
                for (supposed, mut rounds) in trials {
                    run.check()?;
                    let outcome = rounds.round(groups, hardest);
                    if rounds.log.as_ref().is_some_and(|log| log.len() > MOST_DEDUCTIONS) {
                        continue;
                    }
                    match (outcome, rounds.log.take()) {
                        (Ok(true), log) => going_on.push((supposed, Rounds { log, ..rounds })),
                        (Err(_), Some(reasons)) => {
                            let whole = Self {
                                supposed: supposed.clone(),
                                reasons,
                                unsaid: groups.set([]),
                            };
                            found.push(whole.with_fewest_steps(groups, position));
                        }
                        _ => {}
                    }
                }
                found.retain(|what_if| what_if.reasons.len() <= LONGEST_CHAIN + 1);
                if !found.is_empty() {
                    found.sort_by_key(Self::effort);
                    return Ok(found);
                }
                trials = going_on;
            }
        }
        Ok(Vec::new())
    }

    fn effort(&self) -> u32 {
        self.reasons.iter().map(|reason| 1 + reason.grade().level()).sum()
    }

    /// Drops each step that the conflict does not need.
    fn with_fewest_steps(mut self, groups: &Groups, position: &Position) -> Self {
        let mut place = self.reasons.len() - 1;
        while let Some(earlier) = place.checked_sub(1) {
            let dropped = self.reasons.remove(earlier);
            match self.replay(groups, position, |_| {}) {
                Some(length) => self.reasons.truncate(length),
                None => self.reasons.insert(earlier, dropped),
            }
            place = earlier.min(self.reasons.len() - 1);
        }
        self
    }

    /// The chain, in which each step rules out only what the conflict needs.
    pub(crate) fn links(mut self, groups: &Groups, position: &Position) -> Vec<Link> {
        for choice in position.open.iter() {
            self.unsaid.insert(choice);
            if self.replay(groups, position, |_| {}).is_none() {
                self.unsaid.remove(choice);
            }
        }
        let mut links = Vec::new();
        self.replay(groups, position, |link| links.push(link));
        links
    }

    /// Tells `visit` of each step that does something. If one finds a conflict, gives the number of
    /// reasons up to it.
    fn replay(
        &self,
        groups: &Groups,
        position: &Position,
        mut visit: impl FnMut(Link),
    ) -> Option<usize> {
        let mut position = position.clone();
        position.play(groups, &self.supposed);
        for (number, reason) in (1..).zip(&self.reasons) {
            let Some(outcome) = reason.apply(groups, &position).transpose() else { continue };
            let before = position.clone();
            let Ok(mut facts) = outcome else {
                visit(Link { before, reason: reason.clone(), facts: None });
                return Some(number);
            };
            facts.exclude -= &self.unsaid;
            if !(facts.place.is_empty() && facts.exclude.is_empty()) {
                position.play(groups, &facts);
                visit(Link { before, reason: reason.clone(), facts: Some(facts) });
            }
        }
        None
    }
}
