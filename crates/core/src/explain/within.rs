//! k regions in k lines, and its converse: some groups lie within as many of another division, and
//! fill them.
//!
//! Such sets are those of Hall's theorem, so a matching finds the smallest without trying subsets.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::groups::Groups;
use super::position::{Conflict, Outcome, Position};
use super::set::Set;

/// The open squares of the `inner` groups may all lie in the `outer` ones.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Within {
    pub(crate) inner: Vec<usize>,
    pub(crate) outer: Vec<usize>,
}

impl Within {
    pub(crate) fn need(&self, groups: &Groups, position: &Position) -> u32 {
        self.inner.iter().map(|&group| position.need(groups, group)).sum()
    }

    pub(crate) fn left(&self, groups: &Groups, position: &Position) -> u32 {
        let left = self.outer.iter().map(|&group| position.left(groups, group));
        left.fold(0, u32::saturating_add)
    }

    pub(crate) fn apply(&self, groups: &Groups, position: &Position) -> Outcome {
        let [inner, outer] = [&self.inner, &self.outer]
            .map(|all| &groups.union(all.iter().copied()) & &position.open);
        let (need, left) = (self.need(groups, position), self.left(groups, position));
        if need < left || !inner.is_within(&outer) {
            return Ok(None);
        }
        if need > left { Err(Conflict) } else { Ok(groups.excluding(&outer - &inner)) }
    }

    /// The sets that may tell something, the smallest first.
    pub(crate) fn candidates(groups: &Groups, position: &Position) -> Vec<Self> {
        let pairs = iproduct!(groups.divisions.iter().rev(), &groups.divisions);
        let found = pairs.filter(|(inner, outer)| inner.1 != outer.1).flat_map(|(inner, outer)| {
            Matching::new(groups, position, inner.1.clone(), outer.1.clone()).tight_sets()
        });
        found.sorted_by_key(|within| within.inner.len()).collect()
    }
}

/// Shares the pieces that the inner groups need among the outer groups that they meet. Both are
/// numbered from 0 here.
struct Matching {
    inner: Range<usize>,
    outer: Range<usize>,
    needs: Vec<u32>,
    /// For each inner group, the outer ones that it meets.
    meets: Vec<Set>,
    /// For each outer group, how many more it can take, and an inner group for each that it has taken.
    left: Vec<u32>,
    taken: Vec<Vec<usize>>,
}

impl Matching {
    fn new(groups: &Groups, position: &Position, inner: Range<usize>, outer: Range<usize>) -> Self {
        let meets = |group| {
            let open = position.open_in(groups, group);
            let met = groups.all[outer.clone()].iter().positions(|it| it.members.meets(&open));
            Set::of(outer.len(), met)
        };
        Self {
            needs: inner.clone().map(|group| position.need(groups, group)).collect(),
            meets: inner.clone().map(meets).collect(),
            left: outer.clone().map(|group| position.left(groups, group)).collect(),
            taken: vec![Vec::new(); outer.len()],
            inner,
            outer,
        }
    }

    /// Finds a place for one more piece of an inner group, and moves others to make room.
    fn augment(&mut self, group: usize, visited: &mut Set) -> bool {
        if let Some(free) = self.meets[group].iter().find(|&outer| self.left[outer] > 0) {
            self.left[free] -= 1;
            self.taken[free].push(group);
            return true;
        }
        while let Some(outer) = (&self.meets[group] - visited).first() {
            visited.insert(outer);
            for place in 0..self.taken[outer].len() {
                if self.augment(self.taken[outer][place], visited) {
                    self.taken[outer][place] = group;
                    return true;
                }
            }
        }
        false
    }

    /// For each group, the least set with it that could fill the outer groups which it meets.
    fn tight_sets(mut self) -> Vec<Within> {
        let waiting = (0..self.needs.len()).filter(|&group| self.needs[group] > 0).collect_vec();
        for &group in &waiting {
            for _ in 0..self.needs[group] {
                if !self.augment(group, &mut Set::of(self.outer.len(), [])) {
                    return vec![self.within(&self.reach(group))];
                }
            }
        }
        let mut sets = Vec::new();
        for reach in waiting.iter().map(|&group| self.reach(group)) {
            if (reach.0.len() as usize) < waiting.len() && !sets.contains(&reach) {
                sets.push(reach);
            }
        }
        sets.iter().map(|reach| self.within(reach)).collect()
    }

    /// The inner groups that compete with one for room, directly or not, and the outer ones they meet.
    fn reach(&self, group: usize) -> (Set, Set) {
        let (mut inner, mut outer) =
            (Set::of(self.inner.len(), [group]), self.meets[group].clone());
        let mut waiting = outer.clone();
        while let Some(next) = waiting.pop_first() {
            for &rival in &self.taken[next] {
                if !inner.contains(rival) {
                    inner.insert(rival);
                    waiting |= &(&self.meets[rival] - &outer);
                    outer |= &self.meets[rival];
                }
            }
        }
        (inner, outer)
    }

    fn within(&self, (inner, outer): &(Set, Set)) -> Within {
        Within {
            inner: inner.iter().map(|group| self.inner.start + group).collect(),
            outer: outer.iter().map(|group| self.outer.start + group).collect(),
        }
    }
}
