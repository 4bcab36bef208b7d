//! A bound on the number of riders, from the lines that they stand on.
//!
//! Other pieces and walls cut the lines of a family into segments. Neighbours in a segment attack each
//! other, so N riders in E segments make N − E such pairs. Over all the families, that is at most Nk/2
//! if each attacks at most k. So nine queens on 8x8 need a blocker that cuts a rank, and a file too.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{AttackRules, Dead};
use crate::model::{Axis, Board, Kind, Mode, Wrap};
use crate::problem::Problem;

/// Parallel lines between edges and walls, each as its usable squares.
pub(crate) type Family = Vec<Vec<usize>>;

/// The families along which a kind rides both ways, from every square.
pub(super) fn families(kind: &Kind, board: &Board) -> Vec<Family> {
    let rides = |from, step| {
        let whole = board.ride(from, step).collect_vec();
        let lines = kind.lines(board, from).unwrap_or_default();
        whole.is_empty()
            || lines.iter().any(|line| line.mode == Mode::Ride && line.squares.starts_with(&whole))
    };
    let family = |(x, y): (i32, i32)| {
        let starts = board
            .all_squares()
            .filter(|&at| !board.is_wall(at) && board.leap(at, (-x, -y)).is_none());
        let line = |start| {
            let squares = [start].into_iter().chain(board.ride(start, (x, y)));
            squares.filter(|&at| board.is_usable(at)).map(|at| board.index(at)).collect_vec()
        };
        starts.map(line).filter(|line| !line.is_empty()).collect()
    };
    // Two pieces on a wrapped board can share two lines.
    let steps = Axis::ALL.map(Axis::step).into_iter().filter(|_| board.wrap() == Wrap::None);
    steps
        .filter(|&(x, y)| board.squares().all(|from| rides(from, (x, y)) && rides(from, (-x, -y))))
        .map(family)
        .collect()
}

impl AttackRules {
    /// The most pieces of its own kind that a piece attacks and is attacked by.
    pub(crate) fn most_neighbours(&self, kind: usize) -> u64 {
        let ranges =
            [&self.kinds[kind].attacks, &self.kinds[kind].attacked_by].into_iter().flatten();
        let most = ranges.map(|range| *range.end()).min().unwrap_or(u32::MAX);
        if self.kinds[kind].may_attack[kind] { most.into() } else { 0 }
    }
}

impl Problem {
    /// How many of the lines in a kind's families hold one of its pieces at least, if that is known.
    pub(crate) fn fewest_occupied_lines(&self, kind: usize) -> Option<usize> {
        let (rules, cardinalities) =
            (self.attack_rules.as_deref()?, self.cardinalities.iter().collect_vec());
        let taken = self.taken.iter().flat_map(|&choice| self.pieces(choice));
        let taken = taken.map(|piece| piece.kind).counts();
        let pieces = |kind: usize, to_come: Option<(usize, u64)>| {
            Some(to_come?.1 + taken.get(&kind).map_or(0, |&count| count as u64))
        };
        let others = (0..rules.kinds.len()).filter(|&other| other != kind);
        let others: u64 = others
            .map(|other| pieces(other, self.cardinalities_of_kind(other, &cardinalities)[1]))
            .sum::<Option<_>>()?;
        let (own, families) = (
            pieces(kind, self.cardinalities_of_kind(kind, &cardinalities)[0])?,
            rules.kinds[kind].families.len() as u64,
        );
        let segments = (own * (2 * families).checked_sub(rules.most_neighbours(kind))?).div_ceil(2);
        Some(segments.checked_sub(families * others)? as usize).filter(|&lines| lines > 0)
    }
}

/// What a square is to one kind.
pub(super) enum Occupant {
    Own,
    Other,
    Open,
    Closed,
}

/// How many pieces of one kind are placed, and how many are still to come.
pub(super) struct Position {
    pub(super) placed: u64,
    pub(super) to_come: RangeInclusive<u64>,
    pub(super) others_to_come: u64,
}

/// The segments of one family.
#[derive(Clone, Copy, Default)]
struct Segments<'a> {
    occupied: u64,
    /// Those without a piece of the kind, but with room for one.
    free: u64,
    /// The free one with the least room, and that room.
    smallest: Option<(usize, &'a [usize])>,
}

impl Position {
    /// The smallest segment without a piece in which every solution has one, if there is such.
    pub(super) fn needed_segment<'a>(
        &self,
        rules: &'a AttackRules,
        kind: usize,
        square: impl Fn(usize) -> Occupant,
    ) -> Result<Option<&'a [usize]>, Dead> {
        let families = &rules.kinds[kind].families;
        let mut all = [Segments::default(); Axis::ALL.len()];
        let all = &mut all[..families.len()];
        all.iter_mut()
            .zip(families)
            .for_each(|(segments, family)| *segments = Segments::of(family, &square));
        let (neighbours, is_even) = (
            rules.most_neighbours(kind),
            rules.need_an_even_number()
                && rules.kinds.iter().filter(|kind| kind.is_counted).count() == 1,
        );
        if !self.fits(all, neighbours, is_even) {
            return Err(Dead);
        }
        let needed = (0..all.len()).filter_map(|family| {
            let smallest = all[family].smallest?;
            all[family].free -= 1;
            let is_needed = !self.fits(all, neighbours, is_even);
            all[family].free += 1;
            is_needed.then_some(smallest)
        });
        Ok(needed.min_by_key(|&(room, _)| room).map(|(_, segment)| segment))
    }

    /// Whether some number of pieces to come keeps the bound.
    fn fits(&self, families: &[Segments], neighbours: u64, is_even: bool) -> bool {
        let mut last_excess = i64::MAX;
        for more in self.to_come.clone() {
            let all = self.placed + more;
            // Each piece of another kind may cut one more segment.
            let pairs = |family: &Segments| {
                all.saturating_sub(family.occupied + family.free.min(more) + self.others_to_come)
            };
            let excess =
                2 * families.iter().map(pairs).sum::<u64>() as i64 - (all * neighbours) as i64;
            if excess <= 0 && !(is_even && all % 2 == 1) {
                return true;
            }
            // The excess is convex, so once it rises it goes on rising.
            if excess > 0 && excess >= last_excess {
                break;
            }
            last_excess = excess;
        }
        false
    }
}

impl<'a> Segments<'a> {
    fn of(family: &'a Family, square: impl Fn(usize) -> Occupant) -> Self {
        let mut segments = Self::default();
        for line in family {
            let (mut start, mut room, mut is_occupied) = (0, 0, false);
            for end in 0..=line.len() {
                match line.get(end).map_or(Occupant::Other, |&at| square(at)) {
                    Occupant::Own => is_occupied = true,
                    Occupant::Open => room += 1,
                    Occupant::Closed => {}
                    Occupant::Other => {
                        segments.add(&line[start..end], room, is_occupied);
                        (start, room, is_occupied) = (end + 1, 0, false);
                    }
                }
            }
        }
        segments
    }

    fn add(&mut self, segment: &'a [usize], room: usize, is_occupied: bool) {
        self.occupied += u64::from(is_occupied);
        if !is_occupied && room > 0 {
            self.free += 1;
            if self.smallest.is_none_or(|(least, _)| room < least) {
                self.smallest = Some((room, segment));
            }
        }
    }
}
