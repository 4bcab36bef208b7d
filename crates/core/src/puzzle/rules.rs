//! The rules beyond "so many of each, and none attacks another".

use crate::keyword::keywords;
use crate::{Board, Square};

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
    }
}

impl AllowAttacks {
    /// Whether a piece of one kind may attack a piece of another, or of the same.
    pub(crate) fn between(self, a: usize, b: usize) -> bool {
        match self {
            Self::None => false,
            Self::SameKind => a == b,
            Self::OtherKinds => a != b,
            Self::All => true,
        }
    }
}

/// The rules of a puzzle, as set by [`PuzzleBuilder`](crate::PuzzleBuilder).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(super) per_rank: Option<u32>,
    pub(super) per_file: Option<u32>,
    pub(super) per_region: Option<u32>,
    pub(super) cover: bool,
    pub(super) allow_attacks: AllowAttacks,
    pub(super) equal: bool,
    pub(super) see_through: bool,
}

impl Rules {
    /// How many pieces each rank holds.
    pub fn per_rank(&self) -> Option<u32> {
        self.per_rank
    }

    /// How many pieces each file holds.
    pub fn per_file(&self) -> Option<u32> {
        self.per_file
    }

    /// How many pieces each region holds.
    pub fn per_region(&self) -> Option<u32> {
        self.per_region
    }

    /// Whether every usable square is occupied or attacked.
    pub fn cover(&self) -> bool {
        self.cover
    }

    /// Which attacks are put up with.
    pub fn allow_attacks(&self) -> AllowAttacks {
        self.allow_attacks
    }

    /// Whether the kinds with an open amount are equally many.
    pub fn equal(&self) -> bool {
        self.equal
    }

    /// Whether the puzzle says that placed pieces never block a ride.
    pub fn see_through(&self) -> bool {
        self.see_through
    }

    /// The ways to divide the board that have a rule, each with the pieces that a part holds.
    pub(crate) fn divisions(&self) -> impl Iterator<Item = (Division, u32)> + use<> {
        let rules = [
            (Division::Rank, self.per_rank),
            (Division::File, self.per_file),
            (Division::Region, self.per_region),
        ];
        rules.into_iter().filter_map(|(division, each)| Some((division, each?)))
    }
}

/// A way to divide the board into numbered parts.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Division {
    Rank,
    File,
    Region,
}

impl Division {
    pub(crate) fn parts(self, board: &Board) -> usize {
        match self {
            Self::Rank => board.height() as usize,
            Self::File => board.width() as usize,
            Self::Region => board.regions().len(),
        }
    }

    pub(crate) fn part_of(self, board: &Board, square: Square) -> Option<usize> {
        match self {
            Self::Rank => Some(square.rank() as usize),
            Self::File => Some(square.file() as usize),
            Self::Region => board.region_number(square),
        }
    }

    pub(crate) fn name_of(self, board: &Board, part: usize) -> String {
        match self {
            Self::Rank => (part + 1).to_string(),
            Self::File => Square::file_name(part as u32),
            Self::Region => board.regions()[part].clone(),
        }
    }
}
