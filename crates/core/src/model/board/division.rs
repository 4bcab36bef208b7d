//! Ranks, files and regions, as groups of squares that a rule can speak of.

use super::Board;
use crate::model::Square;

/// A way to divide the board into numbered groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Division {
    Rank,
    File,
    Region,
}

impl Division {
    pub(crate) fn groups(self, board: &Board) -> usize {
        match self {
            Self::Rank => board.height() as usize,
            Self::File => board.width() as usize,
            Self::Region => board.regions().len(),
        }
    }

    pub(crate) fn group_of(self, board: &Board, square: Square) -> Option<usize> {
        match self {
            Self::Rank => Some(square.rank() as usize),
            Self::File => Some(square.file() as usize),
            Self::Region => board.region_number(square),
        }
    }

    pub(crate) fn name_of(self, board: &Board, group: usize) -> String {
        match self {
            Self::Rank => (group + 1).to_string(),
            Self::File => Square::file_name(group as u32),
            Self::Region => board.regions()[group].clone(),
        }
    }
}
