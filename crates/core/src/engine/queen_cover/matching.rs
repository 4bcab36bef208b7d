//! The most targets of which no two share a diagonal.

use standoff_simd::bits::members;

/// Targets as edges between the diagonals of the two directions, with a matching of them.
#[derive(Clone)]
pub(super) struct Matching {
    /// For each diagonal of the first direction, those that cross it on a target.
    edges: [u64; 64],
    /// For each matched diagonal of the second direction, its partner.
    partners: [u8; 64],
    /// For each direction, the diagonals that are matched.
    matched: [u64; 2],
    /// And those that have a target.
    present: [u64; 2],
}

impl Matching {
    pub(super) const EMPTY: Self =
        Self { edges: [0; 64], partners: [0; 64], matched: [0; 2], present: [0; 2] };

    #[inline(always)]
    pub(super) fn len(&self) -> u32 {
        self.matched[0].count_ones()
    }

    /// A size that it would reach with these targets, which is far quicker to tell than the most.
    #[inline(always)]
    pub(super) fn len_with(&self, targets: impl Iterator<Item = [usize; 2]>) -> u32 {
        let [mut firsts, mut seconds] = self.matched;
        for [first, second] in targets {
            let is_free = !(firsts >> first | seconds >> second) & 1;
            (firsts, seconds) = (firsts | is_free << first, seconds | is_free << second);
        }
        firsts.count_ones()
    }

    /// Adds targets, and matches those whose diagonals are free.
    #[inline(always)]
    pub(super) fn extend(&mut self, targets: impl Iterator<Item = [usize; 2]>) {
        for [first, second] in targets {
            self.edges[first] |= 1 << second;
            self.present = [self.present[0] | 1 << first, self.present[1] | 1 << second];
            if (self.matched[0] >> first | self.matched[1] >> second) & 1 == 0 {
                self.matched = [self.matched[0] | 1 << first, self.matched[1] | 1 << second];
                self.partners[second] = first as u8;
            }
        }
    }

    /// Makes the matching as large as it can be, or larger than `enough`.
    #[inline(always)]
    pub(super) fn enlarge(&mut self, enough: u32) {
        let mut seen = 0;
        for first in members(self.present[0] & !self.matched[0]) {
            if self.len() > enough || self.matched[1] == self.present[1] {
                return;
            }
            if self.augment(first, &mut seen) {
                (self.matched[0], seen) = (self.matched[0] | 1 << first, 0);
            }
        }
    }

    /// Finds a partner for a diagonal, for which others may have to change theirs.
    fn augment(&mut self, first: usize, seen: &mut u64) -> bool {
        let unseen = self.edges[first] & !*seen;
        *seen |= unseen;
        let free = members(unseen & !self.matched[1]).next();
        let freed = || members(unseen).find(|&s| self.augment(self.partners[s].into(), seen));
        let Some(second) = free.or_else(freed) else { return false };
        self.partners[second] = first as u8;
        self.matched[1] |= 1 << second;
        true
    }

    /// The targets, as their diagonals, with the matched ones first.
    #[inline(always)]
    pub(super) fn targets(&self) -> impl Iterator<Item = [usize; 2]> {
        let matched = members(self.matched[1]).map(|second| [self.partners[second].into(), second]);
        let edges_of = |first: usize| members(self.edges[first]).map(move |second| [first, second]);
        matched.chain(members(self.present[0]).flat_map(edges_of))
    }
}
