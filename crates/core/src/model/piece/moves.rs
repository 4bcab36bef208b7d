//! What a piece attacks, as directions with ranges.

use std::collections::BTreeMap;

use crate::model::{Board, Square};

/// A leap of `(right, forward)`.
pub(super) type Leap = (i32, i32);

/// The range of a ride that only an edge or a wall ends.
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
    /// Each leap, with the most times that it repeats.
    pub(super) ranges: BTreeMap<Leap, u32>,
}

impl Moves {
    pub(super) fn none() -> Self {
        Self { ranges: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, leap: Leap, range: u32) {
        let longest = self.ranges.entry(leap).or_default();
        *longest = range.max(*longest);
    }

    pub(super) fn rides(&self) -> bool {
        self.ranges.values().any(|&range| range > 1)
    }

    pub(super) fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        let mut attacked = Vec::new();
        for (&leap, &range) in &self.ranges {
            let ride = board.ride(from, leap).take(range as usize);
            attacked.extend(ride.filter(|&square| !board.is_hole(square)));
        }
        attacked
    }
}
