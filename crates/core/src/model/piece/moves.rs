//! What a piece attacks, as directions with ranges.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::{Line, Mode};
use crate::model::{Board, Square};

/// A leap of `(right, forward)`.
pub(super) type Leap = (i32, i32);

/// The range of a ride that only an edge or an obstacle ends.
pub(super) const UNLIMITED: u32 = u32::MAX;

/// A leap in all its directions, on any board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Atom {
    /// Its legs, from the longest, without those of 0.
    Leap(Vec<i32>),
    /// The steps of a king, which has more in more dimensions.
    Neighbours,
}

/// The moves of a piece, read from names and Betza terms joined by `+`. Two are equal if they are alike on
/// a rectangle. In a box they may still differ, as a queen there has more lines than rook and bishop together.
///
/// ```
/// use standoff_core::Moves;
///
/// assert_eq!("rook + bishop".parse::<Moves>()?, "WWFF".parse()?);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Moves {
    /// On a rectangle: each leap and how obstacles count for it, with the most times that it repeats.
    ranges: BTreeMap<(Leap, Mode), u32>,
    /// The same on other boards.
    atoms: BTreeMap<(Atom, Mode), u32>,
    /// Whether a term has direction letters.
    pub(super) is_directed: bool,
}

impl Moves {
    /// What tells it from others: its leaps on a rectangle, and those that no rectangle has room for.
    fn identity(&self) -> impl Eq + Hash {
        (
            &self.ranges,
            Vec::from_iter(self.atoms.iter().filter(|((atom, _), _)| atom.dimensions() > 2)),
        )
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Moves {}

impl Hash for Moves {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl Atom {
    /// The fewest dimensions that have room for it.
    fn dimensions(&self) -> usize {
        if let Self::Leap(legs) = self { legs.len() } else { 1 }
    }

    /// Its leaps on a board, each in one direction.
    fn leaps(&self, board: &Board) -> Vec<Vec<i32>> {
        match self {
            Self::Leap(legs) => vec![legs.clone()],
            Self::Neighbours => (1..=board.dimensions()).map(|legs| vec![1; legs]).collect(),
        }
    }
}

impl Moves {
    pub(super) fn none() -> Self {
        Self { ranges: BTreeMap::new(), atoms: BTreeMap::new(), is_directed: false }
    }

    pub(super) fn add(&mut self, leap: Leap, mode: Mode, range: u32) {
        let longest = self.ranges.entry((leap, mode)).or_default();
        *longest = range.max(*longest);
    }

    pub(super) fn add_atom(&mut self, atom: Atom, mode: Mode, range: u32) {
        let longest = self.atoms.entry((atom, mode)).or_default();
        *longest = range.max(*longest);
    }

    pub(super) fn add_all(&mut self, other: Self) {
        other.ranges.into_iter().for_each(|((leap, mode), range)| self.add(leap, mode, range));
        other.atoms.into_iter().for_each(|((atom, mode), range)| self.add_atom(atom, mode, range));
        self.is_directed |= other.is_directed;
    }

    /// Why they have no meaning on a board, if they have none.
    pub(crate) fn objection(&self, board: &Board) -> Option<String> {
        let legs = self.atoms.keys().map(|(atom, _)| atom.dimensions()).max().unwrap_or(0);
        Some(match board.is_rectangle() {
            _ if legs > board.dimensions() => {
                format!("one of its leaps needs a box of {legs} dimensions")
            }
            false if self.is_directed => {
                "it moves only in some directions, which only a rectangle has names for".into()
            }
            false if self.atoms.keys().any(|&(_, mode)| mode == Mode::Lame) => {
                "its leap is lame, and only a rectangle tells the way of such a leap".into()
            }
            _ => return None,
        })
    }

    /// Whether they attack as some others do, on this board.
    pub fn are_alike(&self, other: &Self, board: &Board) -> bool {
        if board.is_rectangle() { self == other } else { self.atoms == other.atoms }
    }

    /// The same moves after half a turn.
    pub(super) fn turned(&self) -> Self {
        let turned = |(&((x, y), mode), &range): (&(Leap, Mode), &u32)| (((-x, -y), mode), range);
        Self { ranges: self.ranges.iter().map(turned).collect(), ..self.clone() }
    }

    /// Whether these are the moves of a blocker.
    pub(crate) fn are_none(&self) -> bool {
        self.atoms.is_empty()
    }

    /// Whether none hops or is lame.
    pub(crate) fn only_ride(&self) -> bool {
        self.atoms.keys().all(|&(_, mode)| mode == Mode::Ride)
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
        !self.only_ride() || self.atoms.values().any(|&range| range > 1)
    }

    pub(super) fn lines(&self, board: &Board, from: Square) -> Vec<Line> {
        if board.is_rectangle() {
            return self.lines_on_a_rectangle(board, from).collect();
        }
        let mut lines = Vec::new();
        for ((atom, mode), &range) in self.atoms.iter().filter(|_| board.contains(from)) {
            let mut add = |step: &[i32]| {
                lines.push(Line::new(*mode, board.line_by(from, step).take(range as usize)))
            };
            atom.leaps(board).iter().for_each(|leap| board.each_step(leap, from, &mut add));
        }
        // Two atoms may share a step, as those of a king and a wazir do.
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn lines_on_a_rectangle(&self, board: &Board, from: Square) -> impl Iterator<Item = Line> {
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
        if self.only_ride() && board.is_rectangle() {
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
