//! The rules that are one of a few words.

use crate::model::board::Transform;
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;

keywords! {
    /// Which attacks a puzzle puts up with.
    #[derive(Default)]
    pub enum AllowAttacks {
        /// No piece attacks another.
        #[default]
        None,
        /// A piece may attack its own kind.
        SameKind,
        /// A piece may attack the other kinds.
        OtherKinds,
        /// Any piece may attack any other.
        All,
        /// A piece may attack its own [side](crate::Side).
        SameSide,
    }
}

read_keywords!(AllowAttacks);

keywords! {
    /// A map of the board that must take each solution onto itself.
    #[derive(Default)]
    pub enum Symmetric {
        /// No such rule.
        #[default]
        None,
        /// Half a turn.
        HalfTurn,
        /// A quarter of a turn, on a square board.
        QuarterTurn,
        /// Left and right change places.
        Mirror,
        /// The mirror in the diagonal through a1, on a square board.
        Diagonal,
    }
}

read_keywords!(Symmetric);

impl Symmetric {
    pub(crate) fn transform(self) -> Option<Transform> {
        Some(match self {
            Self::None => return None,
            Self::HalfTurn => Transform::new([true, true], false),
            Self::QuarterTurn => Transform::new([true, false], true),
            Self::Mirror => Transform::new([true, false], false),
            Self::Diagonal => Transform::new([false, false], true),
        })
    }
}
