//! What a piece attacks, as directions with ranges.

use std::collections::BTreeMap;
use std::ops::Range;
use std::str::FromStr;

use super::{Standard, betza, same_name};
use crate::model::{Board, Error, Result, Square};

/// A leap of `(right, forward)`.
pub(super) type Leap = (i32, i32);

/// The range of a ride that only an edge or a wall ends.
pub(super) const UNLIMITED: u32 = u32::MAX;

/// Pieces whose attacks depend on a third piece.
const BLOCKABLE: [&str; 7] = ["mao", "moa", "cannon", "pao", "vao", "leo", "grasshopper"];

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
    ranges: BTreeMap<Leap, u32>,
}

impl Moves {
    /// Reads moves as [`str::parse`] does, but asks `defined` first for each of the parts.
    pub fn parse_with(text: &str, mut defined: impl FnMut(&str) -> Option<Self>) -> Result<Self> {
        let mut moves = Self::none();
        for span in spans(text) {
            let part = &text[span.clone()];
            let named = defined(part).or_else(|| Some(Standard::named(part)?.as_moves().clone()));
            match named {
                Some(named) => named.ranges.into_iter().for_each(|(l, r)| moves.add(l, r)),
                None if BLOCKABLE.iter().any(|name| same_name(name, part)) => {
                    return Err(refusal(text, span, betza::THIRD_PIECE.into()));
                }
                None => betza::read(text, span, &mut moves)?,
            }
        }
        if moves.ranges.is_empty() {
            let reason = "`m` moves without capturing, so this piece attacks nothing";
            return Err(refusal(text, 0..text.len(), reason.into()));
        }
        Ok(moves)
    }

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

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, |_| None)
    }
}

fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split('+').scan(0, |offset, part| {
        let start = *offset + part.len() - part.trim_start().len();
        *offset += part.len() + 1;
        Some(start..start + part.trim().len())
    })
}

pub(super) fn refusal(text: &str, span: Range<usize>, reason: String) -> Error {
    let text = if span.is_empty() { text } else { &text[span.clone()] }.into();
    Error::BadMoves { text, span, reason }
}
