//! What the checker finds wrong with a placement.

use std::fmt;

use super::Square;
use super::keyword::keywords;

keywords! {
    /// Which sort of rule a [`Fault`] is against.
    pub enum FaultKind {
        /// A piece attacks another that it may not.
        Attack,
        /// A piece stands on a hole, a wall or another piece, or outside the squares that `only` gives it.
        Square,
        /// A piece that the puzzle gives is not there.
        MissingGiven,
        /// A kind, a line, a region or a group has fewer pieces than it must.
        TooFew,
        /// A kind, a line, a region or a group has more pieces than it may.
        TooMany,
        /// Kinds that must be equally many are not.
        Unequal,
        /// Some squares are not covered.
        Uncovered,
        /// It keeps the rules, but a placement with a better value is asked for.
        NotOptimal,
        /// A piece attacks fewer than it must, or is attacked by fewer.
        TooFewAttacks,
        /// A piece attacks more than it may, or is attacked by more.
        TooManyAttacks,
        /// A piece lacks its image under the rule `symmetric`.
        Asymmetric,
        /// The pieces do not hang together under the rule `connected`.
        Disconnected,
    }
}

/// One way in which a placement breaks the rules. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    kind: FaultKind,
    message: String,
    squares: Vec<Square>,
}

impl Fault {
    pub(crate) fn new(
        kind: FaultKind,
        message: String,
        squares: impl IntoIterator<Item = Square>,
    ) -> Self {
        Self { kind, message, squares: squares.into_iter().collect() }
    }

    /// Which sort of rule is broken.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The squares concerned, if any.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}
