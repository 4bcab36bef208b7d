//! The rules beyond "so many of each, and none attacks another".

use std::ops::RangeInclusive;

use crate::model::board::{Division, Transform};
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::{Board, Square};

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

/// The rules of a puzzle, as set by [`PuzzleBuilder`](crate::PuzzleBuilder).
// Whatever must know every rule takes this apart without `..`, so that a new one does not compile
// until the checker, the compiler and the methods below deal with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub(crate) per_rank: Option<u32>,
    pub(crate) per_file: Option<u32>,
    pub(crate) per_region: Option<u32>,
    pub(crate) cover: bool,
    pub(crate) allow_attacks: AllowAttacks,
    pub(crate) equal: bool,
    pub(crate) see_through: bool,
    pub(crate) attacks: Option<RangeInclusive<u32>>,
    pub(crate) attacked_by: Option<RangeInclusive<u32>>,
    pub(crate) total_cover: bool,
    pub(crate) cover_times: Option<u32>,
    /// In order.
    pub(crate) targets: Option<Vec<Square>>,
    pub(crate) symmetric: Symmetric,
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

    /// Whether every usable square, or every target, is occupied or attacked.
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

    /// How many pieces each piece attacks. Blockers neither count nor are bound.
    pub fn attacks(&self) -> Option<RangeInclusive<u32>> {
        self.attacks.clone()
    }

    /// How many pieces attack each piece but the blockers.
    pub fn attacked_by(&self) -> Option<RangeInclusive<u32>> {
        self.attacked_by.clone()
    }

    /// Whether a cover must attack the occupied squares too.
    pub fn total_cover(&self) -> bool {
        self.total_cover
    }

    /// How many pieces at least attack a square that must be attacked.
    pub fn cover_times(&self) -> u32 {
        self.cover_times.unwrap_or(1)
    }

    /// The only squares that need cover, in order, if not all do.
    pub fn targets(&self) -> Option<&[Square]> {
        self.targets.as_deref()
    }

    /// The map that must take each solution onto itself.
    pub fn symmetric(&self) -> Symmetric {
        self.symmetric
    }

    /// Whether some rule asks how many pieces attack, and not just whether any does.
    pub(crate) fn has_attack_counts(&self) -> bool {
        self.attacks.is_some() || self.attacked_by.is_some() || self.cover_times() > 1
    }

    /// Whether every rule only forbids, so that taking a piece off breaks none, unless it blocks.
    pub(crate) fn only_forbid(&self) -> bool {
        let mut counts = [&self.attacks, &self.attacked_by].into_iter().flatten();
        self.are_on_attacks_alone() && counts.all(|range| range.contains(&0))
    }

    /// Whether the rules speak only of the attacks among the pieces.
    pub(crate) fn are_on_attacks_alone(&self) -> bool {
        let Self {
            per_rank,
            per_file,
            per_region,
            cover,
            attacks: _,
            attacked_by: _,
            symmetric,
            allow_attacks: _,
            equal: _,
            see_through: _,
            total_cover: _,
            cover_times: _,
            targets: _,
        } = self;

        per_rank.or(*per_file).or(*per_region).is_none() && !cover && *symmetric == Symmetric::None
    }

    /// Whether the only rules are those on who may attack, and perhaps a plain cover.
    pub(crate) fn are_local(&self) -> bool {
        let Self { cover, allow_attacks, see_through, .. } = *self;
        *self == Self { cover, allow_attacks, see_through, ..Self::default() }
    }

    /// Whether the empty placement keeps the rules on a board with no files or no ranks. No [`Board`] is
    /// that small, but a series of counts may start at 0.
    pub fn hold_without_squares(&self, files: u32, ranks: u32) -> bool {
        let Self {
            per_rank,
            per_file,
            targets,
            per_region: _,
            cover: _,
            allow_attacks: _,
            equal: _,
            see_through: _,
            attacks: _,
            attacked_by: _,
            total_cover: _,
            cover_times: _,
            symmetric: _,
        } = self;
        let wants_none = |lines: u32, each: &Option<u32>| lines == 0 || each.unwrap_or(0) == 0;
        wants_none(files, per_file)
            && wants_none(ranks, per_rank)
            && targets.as_deref().unwrap_or_default().is_empty()
    }

    /// Whether the rules mean the same after a transform that keeps the board.
    pub(crate) fn are_kept_by(&self, transform: Transform, board: &Board) -> bool {
        let Self {
            per_rank,
            per_file,
            targets,
            symmetric,
            per_region: _,
            cover: _,
            allow_attacks: _,
            equal: _,
            see_through: _,
            attacks: _,
            attacked_by: _,
            total_cover: _,
            cover_times: _,
        } = self;
        let targets = targets.as_deref().unwrap_or_default();
        // The same solutions are symmetric under a map and under its inverse.
        let keeps = |rule: Transform| {
            let (to, by) = (|at| board.image(transform, at), |at| board.image(rule, at));
            board.rectangle().all(|at| to(by(at)) == by(to(at)))
                || board.rectangle().all(|at| by(to(by(at))) == to(at))
        };
        (!transform.transposes || per_rank == per_file)
            && symmetric.transform().is_none_or(keeps)
            && targets.iter().all(|&at| targets.binary_search(&board.image(transform, at)).is_ok())
    }

    /// The ways to divide the board that have a rule, each with the pieces that a group holds.
    pub(crate) fn divisions(&self) -> impl Iterator<Item = (Division, u32)> + use<> {
        let rules = [
            (Division::Rank, self.per_rank),
            (Division::File, self.per_file),
            (Division::Region, self.per_region),
        ];
        rules.into_iter().filter_map(|(division, each)| Some((division, each?)))
    }
}
