//! Why a grid that does not state its stars has the number that it has.

use std::fmt;

/// The stars of a grid that does not state them. It displays as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inferred {
    /// The board has room for only one in a rank.
    NoRoom,
    /// This number gives a unique solution, and no other was found to.
    Unique(u32),
    /// No number gives a unique solution.
    NoneUnique,
    /// Several numbers do.
    SeveralUnique,
    /// The time ran out before any was found to.
    Unsettled,
}

impl Inferred {
    pub(super) fn stars(self) -> u32 {
        if let Self::Unique(stars) = self { stars } else { 1 }
    }
}

impl fmt::Display for Inferred {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::NoRoom => "the only number that fits",
            Self::Unique(_) => "the number that gives a unique solution",
            Self::NoneUnique => "assumed, as no number gives a unique solution",
            Self::SeveralUnique => "assumed, as several numbers give a unique solution",
            Self::Unsettled => "assumed, as two seconds did not show which number is meant",
        })
    }
}
