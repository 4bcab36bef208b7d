//! Arithmetic on files and ranks: steps and lines.

use itertools::Itertools;

use super::{Board, Wrap};
use crate::model::Square;

/// A square, and a step of `(right, forward)` from it.
type Heading = (Square, (i32, i32));

impl Board {
    /// Where a leap of `(right, forward)` lands; `None` off the board or on a wall.
    pub fn leap(&self, from: Square, step: (i32, i32)) -> Option<Square> {
        self.step((from, step)).map(|(square, _)| square).filter(|&square| !self.is_wall(square))
    }

    /// Where a leap lands again and again, until an edge, a wall, or its own start. Past a twist, up
    /// becomes down, and it may cross its start on the way to coming back as it set out.
    pub fn ride(&self, from: Square, step: (i32, i32)) -> impl Iterator<Item = Square> {
        self.line(from, step).take_while(|&square| !self.is_wall(square))
    }

    /// As [`Self::ride`], but on through walls, which a hopper can jump.
    pub fn line(&self, from: Square, step: (i32, i32)) -> impl Iterator<Item = Square> {
        let first = self.step((from, step)).filter(|_| self.contains(from));
        std::iter::successors(first, move |&here| self.step(here))
            .take_while(move |&here| here != (from, step))
            .map(|(square, _)| square)
    }

    /// Where a step lands, and the step that goes on from there.
    fn step(&self, (from, (right, forward)): Heading) -> Option<Heading> {
        let file = shift(from.file(), right, self.width, self.wrap != Wrap::None)?;
        let rank = shift(from.rank(), forward, self.height, self.wrap.joins_top_and_bottom())?;
        let laps = || (i64::from(from.file()) + i64::from(right)).div_euclid(self.width.into());
        Some(match self.wrap.twists() && laps() % 2 != 0 {
            true => (Square::new(file, self.height - 1 - rank), (right, forward.wrapping_neg())),
            false => (Square::new(file, rank), (right, forward)),
        })
    }

    /// Where half a turn takes a square. One that is off the board stays off it.
    pub(crate) fn opposite(&self, square: Square) -> Square {
        match self.contains(square) {
            true => Square::new(self.width - 1 - square.file(), self.height - 1 - square.rank()),
            false => square,
        }
    }

    /// The board as Black sees it.
    pub(crate) fn turned(&self) -> Self {
        let Self { holes, walls, regions, labels, width, height, wrap } = self;
        let [holes, walls] =
            [holes, walls].map(|set| set.iter().map(|&at| self.opposite(at)).collect());
        let regions = regions.iter().rev().map(|&(at, region)| (self.opposite(at), region));
        let (regions, labels) = (regions.collect_vec().into(), labels.clone());
        Self { holes, walls, regions, labels, width: *width, height: *height, wrap: *wrap }
    }

    /// The square of the rectangle that is nearest to one that may lie outside it.
    pub fn nearest(&self, square: Square) -> Square {
        Square::new(square.file().min(self.width - 1), square.rank().min(self.height - 1))
    }

    /// Every square, usable or not, as a diagram shows them: rank by rank from the top.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Square> + use<>> + use<> {
        let width = self.width;
        (0..self.height).rev().map(move |rank| (0..width).map(move |file| Square::new(file, rank)))
    }

    /// The number of the line through a square, below [`Self::most_lines`].
    pub(crate) fn line_number(&self, axis: Axis, square: Square) -> usize {
        let lowest = if axis == Axis::Rising { 1 - i64::from(self.height) } else { 0 };
        (axis.line(square) - lowest) as usize
    }

    pub(crate) fn most_lines(&self) -> usize {
        (self.width + self.height) as usize
    }
}

fn shift(from: u32, by: i32, length: u32, wraps: bool) -> Option<u32> {
    let (to, length) = (i64::from(from) + i64::from(by), i64::from(length));
    if (0..length).contains(&to) {
        Some(to as u32)
    } else {
        wraps.then(|| to.rem_euclid(length) as u32)
    }
}

/// A family of parallel lines on a flat board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Axis {
    File,
    Rank,
    /// The diagonals that run as a8 to h1 does.
    Falling,
    /// The diagonals that run as a1 to h8 does.
    Rising,
}

impl Axis {
    pub(crate) const ALL: [Self; 4] = [Self::File, Self::Rank, Self::Falling, Self::Rising];

    /// A step along its lines.
    pub(crate) fn step(self) -> (i32, i32) {
        match self {
            Self::File => (0, 1),
            Self::Rank => (1, 0),
            Self::Falling => (1, -1),
            Self::Rising => (1, 1),
        }
    }

    /// Which of its lines a square is on. They are numbered in order, but not from 0.
    pub(crate) fn line(self, square: Square) -> i64 {
        let (file, rank) = (i64::from(square.file()), i64::from(square.rank()));
        match self {
            Self::File => file,
            Self::Rank => rank,
            Self::Falling => file + rank,
            Self::Rising => file - rank,
        }
    }

    /// Whether two squares share a file, a rank or a diagonal.
    pub(crate) fn any_joins(a: Square, b: Square) -> bool {
        Self::ALL.iter().any(|axis| axis.line(a) == axis.line(b))
    }
}
