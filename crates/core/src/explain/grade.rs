//! How hard a deduction or a puzzle is.

use crate::model::error::read_keywords;
use crate::model::keyword::keywords;

keywords! {
    /// How hard a deduction is. A puzzle is as hard as the hardest that it needs.
    #[derive(PartialOrd, Ord)]
    pub enum Grade {
        /// A piece rules out what it attacks or fills, or a group has just enough squares left.
        Easy,
        /// One group: it lies within another, or a square would leave it no room.
        Medium,
        /// Several groups are counted together.
        Hard,
        /// A what-if, with a short chain of easier steps.
        Expert,
        /// A case split that no person would follow.
        Search,
    }
}

read_keywords!(Grade);

impl Grade {
    /// From 1 for [`Self::Easy`] to 5 for [`Self::Search`].
    pub fn level(self) -> u32 {
        self as u32 + 1
    }
}
