//! Why a grid that does not state its stars has the number that it has.

/// The stars of a grid that does not state them. It displays as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Inferred {
    /// The board has room for only one in a rank.
    #[strum(to_string = "the only number that fits")]
    NoRoom,
    /// This number gives a unique solution, and no other was found to.
    #[strum(to_string = "the number that gives a unique solution")]
    Unique(u32),
    /// No number gives a unique solution.
    #[strum(to_string = "assumed, as no number gives a unique solution")]
    NoneUnique,
    /// Several numbers do.
    #[strum(to_string = "assumed, as several numbers give a unique solution")]
    SeveralUnique,
    /// The time ran out before any was found to.
    #[strum(to_string = "assumed, as two seconds did not show which number is meant")]
    Unsettled,
}

impl Inferred {
    pub(super) fn stars(self) -> u32 {
        if let Self::Unique(stars) = self { stars } else { 1 }
    }
}
