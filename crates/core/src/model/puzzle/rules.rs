//! The rules beyond "so many of each, and none attacks another".

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::{Itertools, chain};

use super::{AllowAttacks, Amount, Group, Objective, Symmetric};
use crate::model::board::{Division, Transform};
use crate::model::{Board, Square};

/// The rules of a puzzle, as set by [`PuzzleBuilder`](crate::PuzzleBuilder).
// Whatever must know every rule takes this apart without `..`, so that a new one does not compile
// until the checker, the compiler and the maps deal with it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// None for no rule, one for all alike, or one for each.
    pub(crate) per_rank: Vec<Amount>,
    pub(crate) per_file: Vec<Amount>,
    pub(crate) per_region: Option<Amount>,
    pub(crate) per_diagonal: Option<Amount>,
    pub(crate) per_line: Option<Amount>,
    pub(crate) groups: Vec<Group>,
    pub(crate) clues: BTreeMap<Square, u32>,
    /// By the name of the kind, each in order.
    pub(crate) only: BTreeMap<String, Vec<Square>>,
    pub(crate) cover: bool,
    pub(crate) allow_attacks: AllowAttacks,
    pub(crate) equal: bool,
    pub(crate) see_through: bool,
    pub(crate) attacks: AttackCount,
    pub(crate) attacked_by: AttackCount,
    pub(crate) total_cover: bool,
    pub(crate) cover_times: Option<u32>,
    /// In order.
    pub(crate) targets: Option<Vec<Square>>,
    pub(crate) symmetric: Symmetric,
    pub(crate) connected: bool,
    pub(crate) maximize: Option<Objective>,
    pub(crate) minimize: Option<Objective>,
    pub(crate) values: BTreeMap<String, i32>,
    pub(crate) weights: BTreeMap<Square, i32>,
}

/// A rule on a number of attacks: for all kinds, and for some by name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct AttackCount {
    pub(super) all: Option<RangeInclusive<u32>>,
    pub(super) by_kind: BTreeMap<String, RangeInclusive<u32>>,
}

impl AttackCount {
    fn of(&self, kind: &str) -> Option<RangeInclusive<u32>> {
        self.by_kind.get(kind).or(self.all.as_ref()).cloned()
    }

    pub(super) fn ranges(&self) -> impl Iterator<Item = &RangeInclusive<u32>> {
        self.all.iter().chain(self.by_kind.values())
    }
}

/// The one number that all of some amounts are, if there is such.
fn one_number(amounts: &[Amount]) -> Option<u32> {
    amounts.iter().all_equal_value().ok()?.exact()?.try_into().ok()
}

impl Rules {
    /// How many pieces each rank holds, if that is one number for all.
    pub fn per_rank(&self) -> Option<u32> {
        one_number(&self.per_rank)
    }

    /// How many pieces each file holds, if that is one number for all.
    pub fn per_file(&self) -> Option<u32> {
        one_number(&self.per_file)
    }

    /// How many pieces each region holds, if that is one number.
    pub fn per_region(&self) -> Option<u32> {
        one_number(self.per_region.as_slice())
    }

    /// What the ranks hold: no amount without a rule, one for all alike, or one for each from rank 1.
    pub fn per_rank_amounts(&self) -> &[Amount] {
        &self.per_rank
    }

    /// What the files hold, in the same way, from file a.
    pub fn per_file_amounts(&self) -> &[Amount] {
        &self.per_file
    }

    /// What each region holds.
    pub fn per_region_amount(&self) -> Option<Amount> {
        self.per_region
    }

    /// What each diagonal holds, in both directions.
    pub fn per_diagonal(&self) -> Option<Amount> {
        self.per_diagonal
    }

    /// What each straight line of any slope holds.
    pub fn per_line(&self) -> Option<Amount> {
        self.per_line
    }

    /// The groups that were listed.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The walls that have a number, in order, each with the pieces that stand beside it.
    pub fn clues(&self) -> impl Iterator<Item = (Square, u32)> {
        self.clues.iter().map(|(&wall, &number)| (wall, number))
    }

    /// The only squares, in order, on which the kind with this name may stand, unless it is free.
    pub fn only(&self, kind: &str) -> Option<&[Square]> {
        self.only.get(kind).map(Vec::as_slice)
    }

    /// Whether every usable square, or every target, is occupied or attacked.
    pub fn cover(&self) -> bool {
        self.cover
    }

    /// Which attacks are put up with.
    pub fn allow_attacks(&self) -> AllowAttacks {
        self.allow_attacks
    }

    /// Which attacks are put up with unless the puzzle says otherwise: all where a rule counts them or
    /// asks for connection, and else none.
    pub fn usual_allow_attacks(&self) -> AllowAttacks {
        if self.counts_attacks() || self.connected { AllowAttacks::All } else { AllowAttacks::None }
    }

    /// Whether the kinds with an open amount are equally many.
    pub fn equal(&self) -> bool {
        self.equal
    }

    /// Whether the puzzle says that placed pieces never block a ride.
    pub fn see_through(&self) -> bool {
        self.see_through
    }

    /// How many pieces each piece attacks, unless its kind has a rule of its own. Blockers neither count
    /// nor are bound.
    pub fn attacks(&self) -> Option<RangeInclusive<u32>> {
        self.attacks.all.clone()
    }

    /// How many pieces attack each piece but the blockers, unless its kind has a rule of its own.
    pub fn attacked_by(&self) -> Option<RangeInclusive<u32>> {
        self.attacked_by.all.clone()
    }

    /// How many pieces each piece of the kind with this name attacks.
    pub fn attacks_of(&self, kind: &str) -> Option<RangeInclusive<u32>> {
        self.attacks.of(kind)
    }

    /// How many pieces attack each piece of the kind with this name.
    pub fn attacked_by_of(&self, kind: &str) -> Option<RangeInclusive<u32>> {
        self.attacked_by.of(kind)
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

    /// Whether the pieces must hang together by their attacks.
    pub fn connected(&self) -> bool {
        self.connected
    }

    /// The objective whose highest value is sought.
    pub fn maximize(&self) -> Option<Objective> {
        self.maximize
    }

    /// The objective whose lowest value is sought.
    pub fn minimize(&self) -> Option<Objective> {
        self.minimize
    }

    /// Either of those.
    pub fn objective(&self) -> Option<Objective> {
        self.maximize.or(self.minimize)
    }

    /// What the kind with this name is worth in a score.
    pub fn value(&self, kind: &str) -> i32 {
        self.values.get(kind).copied().unwrap_or(1)
    }

    /// What a square is worth in a score.
    pub fn weight(&self, square: Square) -> i32 {
        self.weights.get(&square).copied().unwrap_or(1)
    }

    /// Whether any square has been given a weight.
    pub fn has_weights(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Whether `attacks` or `attacked_by` binds any kind.
    pub fn counts_attacks(&self) -> bool {
        self.attack_ranges().next().is_some()
    }

    /// Those of `attacks` and `attacked_by`, for all kinds and for each.
    pub(crate) fn attack_ranges(&self) -> impl Iterator<Item = &RangeInclusive<u32>> {
        self.attacks.ranges().chain(self.attacked_by.ranges())
    }

    /// Whether some rule asks how many pieces attack, and not just whether any does.
    pub(crate) fn has_attack_counts(&self) -> bool {
        self.counts_attacks() || self.cover_times() > 1
    }

    /// Whether every rule only forbids attacks, so that taking a piece off breaks none, unless it blocks.
    pub(crate) fn only_forbid(&self) -> bool {
        self.are_on_attacks_alone() && self.attack_ranges().all(|range| range.contains(&0))
    }

    /// Whether the rules speak only of the attacks of one piece on another.
    pub(crate) fn are_on_attacks_alone(&self) -> bool {
        let Self { allow_attacks, equal, see_through, ref attacks, ref attacked_by, .. } = *self;
        let (attacks, attacked_by) = (attacks.clone(), attacked_by.clone());
        *self == Self { allow_attacks, equal, see_through, attacks, attacked_by, ..Self::default() }
    }

    /// Whether the only rules are those on who may attack, and perhaps a plain cover.
    pub(crate) fn are_local(&self) -> bool {
        let Self { cover, allow_attacks, see_through, .. } = *self;
        *self == Self { cover, allow_attacks, see_through, ..Self::default() }
    }

    /// Whether the empty placement keeps the rules on a board with no files or no ranks. No [`Board`] is
    /// that small, but a series of counts may start at 0.
    pub fn hold_without_squares(&self, files: u32, ranks: u32) -> bool {
        let on = |lines: u32, amounts: &[Amount]| {
            amounts.iter().copied().take(lines as usize).collect_vec()
        };
        let listed = self.groups.iter().map(Group::amount);
        let mut amounts = chain!(on(files, &self.per_file), on(ranks, &self.per_rank), listed);
        amounts.all(|amount| amount.numbers().contains(&0))
            && self.targets().unwrap_or_default().is_empty()
            && !self.connected
    }

    /// Whether a transform that keeps the board also keeps the targets, the weights and the rule `symmetric`.
    pub(crate) fn are_kept_by(&self, transform: Transform, board: &Board) -> bool {
        let Self {
            targets,
            symmetric,
            weights,
            // These speak of kinds or make groups, and `problem/maps.rs` sees to them.
            per_rank: _,
            per_file: _,
            per_region: _,
            per_diagonal: _,
            per_line: _,
            groups: _,
            clues: _,
            only: _,
            values: _,
            allow_attacks: _,
            attacks: _,
            attacked_by: _,
            // These are the same from every side.
            cover: _,
            equal: _,
            see_through: _,
            total_cover: _,
            cover_times: _,
            connected: _,
            maximize: _,
            minimize: _,
        } = self;
        let (targets, to) =
            (targets.as_deref().unwrap_or_default(), |at| board.image(transform, at));
        // The same solutions are symmetric under a map and under its inverse.
        let keeps = |rule: Transform| {
            let by = |at| board.image(rule, at);
            board.all_squares().all(|at| to(by(at)) == by(to(at)))
                || board.all_squares().all(|at| by(to(by(at))) == to(at))
        };
        symmetric.transform().is_none_or(keeps)
            && targets.iter().all(|&at| targets.binary_search(&to(at)).is_ok())
            && weights.iter().all(|(&at, &weight)| self.weight(to(at)) == weight)
    }

    /// The ways to divide the board that have a rule, each with one amount for all, or one for each part.
    pub(crate) fn divisions(&self) -> impl Iterator<Item = (Division, &[Amount])> {
        let rules = [
            (Division::Rank, &self.per_rank[..]),
            (Division::File, &self.per_file[..]),
            (Division::Region, self.per_region.as_slice()),
        ];
        rules.into_iter().filter(|(_, amounts)| !amounts.is_empty())
    }
}
