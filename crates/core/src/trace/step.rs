//! One step of the textbook search, and how it reads.

use std::fmt;

use super::order::Scope;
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
}

/// One step of a [`Trace`](crate::Trace). It displays as a line, such as `place queen a1`.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) action: Action,
    pub(super) piece: Option<PlacedPiece>,
    pub(super) obstacles: Vec<Square>,
    /// What is full, if that is the action.
    pub(super) scope: Scope,
    pub(super) placement: Placement,
}

impl Step {
    /// What happens.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The piece that is tried, placed or taken back, and its square. A solution has none.
    pub fn piece(&self) -> Option<(&Kind, Square)> {
        self.piece.map(|piece| (&self.placement.puzzle().kinds()[piece.kind], piece.square))
    }

    /// The squares of the pieces in the way: the earliest placed that clashes with the one tried,
    /// or those that fill its rank, file or region.
    pub fn obstacles(&self) -> &[Square] {
        &self.obstacles
    }

    /// The board after this step, with the givens.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((kind, square)) = self.piece() else { return f.write_str("solution") };
        let verb = match self.action {
            Action::Place => "place",
            Action::Backtrack => "take back",
            _ => "try",
        };
        write!(f, "{verb} {} {square}", kind.name())?;
        if let Scope::Group(group) = &self.scope {
            return write!(f, ": {group} is full");
        }
        let Some(&at) = self.obstacles.first() else { return Ok(()) };
        let clash = if self.action == Action::Attacked { "attacked by" } else { "would attack" };
        write!(f, ": {clash} the {} on {at}", self.placement.at(at).map_or("piece", Kind::name))
    }
}
