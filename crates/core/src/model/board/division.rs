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

    /// What a sentence calls one of its groups. The players of region puzzles do not use the words of chess.
    pub(crate) fn word(self, board: &Board) -> &'static str {
        match (self, board.regions().is_empty()) {
            (Self::Rank, true) => "rank",
            (Self::Rank, false) => "row",
            (Self::File, true) => "file",
            (Self::File, false) => "column",
            (Self::Region, _) => "region",
        }
    }

    /// Whether the name of each group is a word, such as a colour, which a sentence puts before `region`.
    pub(crate) fn has_adjectives(self, board: &Board) -> bool {
        let is_word = |label: &String| {
            label.len() > 2 && label.chars().all(|c| c.is_ascii_alphabetic() || " -".contains(c))
        };
        self == Self::Region && board.regions().iter().all(is_word)
    }

    /// A group in a sentence: `rank 3`, `column c`, `region B` or `the purple region`.
    pub(crate) fn phrase(self, board: &Board, group: usize) -> String {
        let (word, name) = (self.word(board), self.name_of(board, group));
        if self.has_adjectives(board) {
            format!("the {name} {word}")
        } else {
            format!("{word} {name}")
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
