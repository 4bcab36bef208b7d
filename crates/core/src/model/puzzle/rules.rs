//! The rules beyond "so many of each, and none attacks another".

use crate::model::board::{Division, Transform};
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
    }
}

read_keywords!(AllowAttacks);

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
// Whatever must know every rule takes this apart without `..`, so that a new one does not compile
// until the checker, the compiler, the fingerprint and the methods below deal with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) per_rank: Option<u32>,
    pub(crate) per_file: Option<u32>,
    pub(crate) per_region: Option<u32>,
    pub(crate) cover: bool,
    pub(crate) allow_attacks: AllowAttacks,
    pub(crate) equal: bool,
    pub(crate) see_through: bool,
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

    /// Whether pieces of one kind are bound by nothing but that none attacks another.
    pub(super) fn is_plain_for_one_kind(&self) -> bool {
        let Self { per_rank, per_file, per_region, cover, allow_attacks, equal: _, see_through: _ } =
            self;
        per_rank.or(*per_file).or(*per_region).is_none() && !cover && !allow_attacks.between(0, 0)
    }

    /// Whether a placement that keeps the rules still does when any of its pieces is taken off.
    pub(crate) fn survive_removal(&self) -> bool {
        let Self {
            per_rank,
            per_file,
            per_region,
            cover,
            allow_attacks: _,
            equal: _,
            see_through: _,
        } = self;
        per_rank.or(*per_file).or(*per_region).is_none() && !cover
    }

    /// Whether the rules mean the same after a transform that keeps the board.
    pub(crate) fn are_kept_by(&self, transform: Transform) -> bool {
        let Self {
            per_rank,
            per_file,
            per_region: _,
            cover: _,
            allow_attacks: _,
            equal: _,
            see_through: _,
        } = self;
        !transform.transposes || per_rank == per_file
    }

    /// The ways to divide the board that have a rule, each with the pieces that a group holds.
    pub(crate) fn divisions(&self) -> impl Iterator<Item = (Division, u32)> + use<> {
        let Self {
            per_rank,
            per_file,
            per_region,
            cover: _,
            allow_attacks: _,
            equal: _,
            see_through: _,
        } = *self;
        let rules = [
            (Division::Rank, per_rank),
            (Division::File, per_file),
            (Division::Region, per_region),
        ];
        rules.into_iter().filter_map(|(division, each)| Some((division, each?)))
    }
}
