//! One step of a search, and how it reads.

use std::fmt;

use crate::model::{Kind, Placement, Square};
use crate::problem::PlacedPiece;

/// What happens in a [`Step`]. It displays as one word in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// A square is tried, and the piece stays there.
    Place,
    /// A square is tried, but a piece on the board attacks it.
    Attacked,
    /// A square is tried, but from there the piece would attack one on the board.
    Attacks,
    /// A square is tried, but its rank, file or region holds all that it may.
    Full,
    /// Nothing is left to try after the latest piece, so it is taken back.
    Backtrack,
    /// The pieces on the board are a solution.
    Solution,
    /// MRV settles on the file, or other group, to fill next.
    Choose,
    /// Arc consistency removes squares that would leave another file with none.
    Remove,
    /// Min-conflicts puts all the pieces on random squares.
    Start,
    /// Min-conflicts moves a piece to a square with the fewest conflicts, which may be the one where it stands.
    Move,
}

/// One step of a [`Trace`](crate::Trace). It displays as a line, such as `place queen a1`.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) action: Action,
    pub(super) piece: Option<PlacedPiece>,
    pub(super) obstacles: Vec<Square>,
    pub(super) placement: Placement,
    /// What a step without a piece is about, in words.
    pub(super) subject: String,
    pub(super) why: String,
    pub(super) origin: Option<Square>,
    pub(super) focus: Vec<Square>,
    pub(super) removed: Vec<Square>,
    pub(super) remaining: Option<Vec<Square>>,
    pub(super) conflicts: Option<Vec<(Square, u32)>>,
}

impl Step {
    pub(super) fn new(action: Action, piece: Option<PlacedPiece>, placement: Placement) -> Self {
        let (subject, why, obstacles, focus, removed) = Default::default();
        Self {
            action,
            piece,
            placement,
            subject,
            why,
            obstacles,
            focus,
            removed,
            origin: None,
            remaining: None,
            conflicts: None,
        }
    }

    /// What happens.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The piece that is tried, placed, moved or taken back, and its square. The other steps have none.
    pub fn piece(&self) -> Option<(&Kind, Square)> {
        self.piece.map(|piece| (&self.placement.puzzle().kinds()[piece.kind], piece.square))
    }

    /// The squares of the pieces in the way: the earliest placed that clashes with the one tried,
    /// or those that fill its rank, file or region. Where squares are removed, they are the squares that those clash with.
    pub fn obstacles(&self) -> &[Square] {
        &self.obstacles
    }

    /// The board after this step, with the givens.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The reason for the step, or what comes of it. A plain placement and a solution have none.
    pub fn why(&self) -> Option<&str> {
        Some(&*self.why).filter(|why| !why.is_empty())
    }

    /// The square that a piece moves from.
    pub fn origin(&self) -> Option<Square> {
        self.origin
    }

    /// The squares of the file, or other group, that is chosen or has run out.
    pub fn focus(&self) -> &[Square] {
        &self.focus
    }

    /// The squares that this step removes, in order.
    pub fn removed(&self) -> &[Square] {
        &self.removed
    }

    /// The squares that are left to try, in order. Plain backtracking and min-conflicts keep none, and a board of more
    /// than 128x128 has too many to tell.
    pub fn remaining(&self) -> Option<&[Square]> {
        self.remaining.as_deref()
    }

    /// Under min-conflicts, each square with the conflicts that a piece has there or would have. A board of more than
    /// 128x128 has too many to tell.
    pub fn conflicts(&self) -> Option<&[(Square, u32)]> {
        self.conflicts.as_deref()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.action, self.piece(), self.origin) {
            (Action::Solution, ..) => f.write_str("solution"),
            (action, None, _) => write!(f, "{action} {}", self.subject),
            (_, Some((kind, to)), Some(from)) if from == to => {
                write!(f, "leave {} {to}", kind.name())
            }
            (_, Some((kind, to)), Some(from)) => write!(f, "move {} {from} to {to}", kind.name()),
            (Action::Place, Some((kind, square)), _) => write!(f, "place {} {square}", kind.name()),
            (Action::Backtrack, Some((kind, square)), _) => {
                write!(f, "take back {} {square}", kind.name())
            }
            (_, Some((kind, square)), _) => write!(f, "try {} {square}", kind.name()),
        }?;
        self.why().map_or(Ok(()), |why| write!(f, ": {why}"))
    }
}
