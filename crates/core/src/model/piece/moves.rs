//! What a piece attacks, as directions with ranges.

use std::collections::BTreeMap;

use super::{Line, Mode};
use crate::model::{Board, Square};

/// A leap of `(right, forward)`.
pub(super) type Leap = (i32, i32);

/// The range of a ride that only an edge or an obstacle ends.
pub(super) const UNLIMITED: u32 = u32::MAX;

/// The moves of a piece, read from names and Betza terms joined by `+`.
///
/// ```
/// use standoff_core::Moves;
///
/// assert_eq!("rook + bishop".parse::<Moves>()?, "WWFF".parse()?);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves {
    /// Each leap and how obstacles count for it, with the most times that it repeats.
    pub(super) ranges: BTreeMap<(Leap, Mode), u32>,
}

impl Moves {
    pub(super) fn none() -> Self {
        Self { ranges: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, leap: Leap, mode: Mode, range: u32) {
        let longest = self.ranges.entry((leap, mode)).or_default();
        *longest = range.max(*longest);
    }

    /// The same moves after half a turn.
    pub(super) fn turned(&self) -> Self {
        let turned = |(&((x, y), mode), &range): (&(Leap, Mode), &u32)| (((-x, -y), mode), range);
        Self { ranges: self.ranges.iter().map(turned).collect() }
    }

    /// Whether these are the moves of a blocker.
    pub(crate) fn are_none(&self) -> bool {
        self.ranges.is_empty()
    }

    /// Whether none hops or is lame.
    pub(crate) fn only_ride(&self) -> bool {
        self.ranges.keys().all(|&(_, mode)| mode == Mode::Ride)
    }

    /// Whether two such pieces attack each other or not at all.
    pub(crate) fn are_mutual(&self, board: &Board) -> bool {
        // The way back across a twist is the way there, with left and right swapped.
        let has_mirror = |(&((x, y), mode), range): (&(Leap, Mode), &u32)| {
            self.ranges.get(&((-x, y), mode)) == Some(range)
        };
        self.only_ride()
            && *self == self.turned()
            && (!board.wrap().twists() || self.ranges.iter().all(has_mirror))
    }

    /// Each leap, with the most times that it repeats.
    pub(crate) fn rays(&self) -> impl Iterator<Item = (Leap, u32)> {
        self.ranges.iter().map(|(&(leap, _), &range)| (leap, range))
    }

    /// The same, with how obstacles count for each.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (Leap, Mode, u32)> {
        self.ranges.iter().map(|(&(leap, mode), &range)| (leap, mode, range))
    }

    /// The way of a lame leap, as a step and how often it is taken. It runs along the longer leg, or
    /// along the diagonal.
    pub(crate) fn way((right, forward): Leap) -> (Leap, u32) {
        let longer = right.abs().max(forward.abs());
        ((right / longer, forward / longer), longer as u32 - 1)
    }

    pub(super) fn rides(&self) -> bool {
        !self.only_ride() || self.ranges.values().any(|&range| range > 1)
    }

    pub(super) fn lines(&self, board: &Board, from: Square) -> impl Iterator<Item = Line> {
        self.ranges.iter().filter_map(move |(&(leap, mode), &range)| {
            let mut squares = board.line(from, leap).take(range as usize);
            if mode != Mode::Lame {
                return Some(Line::new(mode, squares));
            }
            let (step, length) = Self::way(leap);
            Some(Line::lame(board.line(from, step).take(length as usize), squares.next()?))
        })
    }

    pub(super) fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        let mut attacked = Vec::new();
        if self.only_ride() {
            for (&(leap, _), &range) in &self.ranges {
                let ride = board.ride(from, leap).take(range as usize);
                attacked.extend(ride.filter(|&square| !board.is_hole(square)));
            }
            return attacked;
        }
        for line in self.lines(board, from) {
            let squares = line.attacks(|square| board.is_wall(square));
            attacked.extend(squares.iter().filter(|&&square| board.is_usable(square)));
        }
        attacked
    }
}
