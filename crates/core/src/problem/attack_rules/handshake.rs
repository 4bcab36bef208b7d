//! The handshake lemma: where attacks come in pairs, the number of pieces may have to be even.

use itertools::Itertools;

use super::AttackRules;
use crate::problem::matching::two_colour;

impl AttackRules {
    /// Whether every solution has an even number of the pieces that are counted.
    pub(crate) fn need_an_even_number(&self) -> bool {
        self.is_even
    }

    /// Let each piece attack exactly k others, which attack it back. If k is odd, the pieces are even,
    /// since each pair is counted twice. If all attacks are between two colours, as those of knights are,
    /// then both colours have equally many, whatever k is.
    pub(super) fn have_even_solutions(&self) -> bool {
        let counted = || self.kinds.iter().filter(|kind| kind.is_counted);
        let each = counted().map(|kind| kind.attacks.as_ref()).all_equal_value().ok().flatten();
        let each = each.filter(|range| range.start() == range.end());
        let (Some(each), Some(kind), true) = (each, counted().next(), self.is_mutual) else {
            return false;
        };
        let targets = |square: usize| kind.reach[square].possible().filter(|&at| at < self.area);
        each.start() % 2 == 1 || (*each.start() > 0 && two_colour(self.area, targets).is_some())
    }
}
