//! All arithmetic on files and ranks: steps, lines, rotations, reflections and turns.

use itertools::{Itertools, iproduct};

use super::{Board, Wrap};
use crate::model::Square;

impl Board {
    /// Where a leap of `(right, forward)` lands; `None` off the board or on a wall.
    pub fn leap(&self, from: Square, step: (i32, i32)) -> Option<Square> {
        self.step(from, step).filter(|&square| !self.is_wall(square))
    }

    /// Where a leap lands again and again, until an edge, a wall, or its own start.
    pub fn ride(&self, from: Square, step: (i32, i32)) -> impl Iterator<Item = Square> {
        self.line(from, step).take_while(|&square| !self.is_wall(square))
    }

    /// As [`Self::ride`], but on through walls, which a hopper can jump.
    pub fn line(&self, from: Square, step: (i32, i32)) -> impl Iterator<Item = Square> {
        let first = self.step(from, step).filter(|_| self.contains(from));
        std::iter::successors(first, move |&square| self.step(square, step))
            .take_while(move |&square| square != from)
    }

    fn step(&self, from: Square, (right, forward): (i32, i32)) -> Option<Square> {
        let file = shift(from.file(), right, self.width, self.wrap != Wrap::None)?;
        let rank = shift(from.rank(), forward, self.height, self.wrap == Wrap::Torus)?;
        Some(Square::new(file, rank))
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

    /// The rotations and reflections of the rectangle, but for the identity. On a board one square
    /// wide some of them move nothing. Their order is part of the fingerprint in saved counts.
    pub(crate) fn rotations_and_reflections(&self) -> impl Iterator<Item = Transform> {
        let both = [false, true];
        let all = iproduct!(both, both, both).skip(1).map(|(files, ranks, transposes)| Transform {
            mirrors: [files, ranks],
            shift: (0, 0),
            transposes,
        });
        all.filter(|transform| !transform.transposes || self.width == self.height)
    }

    /// The way round a wrapped board; on a torus, the shorter one.
    pub(crate) fn turn(&self) -> Option<Turn> {
        let (along, length) = match self.wrap {
            Wrap::None => return None,
            Wrap::Torus if self.height < self.width => (Axis::File, self.height),
            Wrap::Cylinder | Wrap::Torus => (Axis::Rank, self.width),
        };
        Some(Turn { along, length })
    }

    /// Where a transform takes a square.
    pub(crate) fn image(&self, transform: Transform, square: Square) -> Square {
        let Transform { mirrors, shift, transposes } = transform;
        let moved = |line: u32, lines: u32, mirrors: bool, shift: u32| {
            (if mirrors { lines - 1 - line } else { line } + shift) % lines
        };
        let file = moved(square.file(), self.width, mirrors[0], shift.0);
        let rank = moved(square.rank(), self.height, mirrors[1], shift.1);
        if transposes { Square::new(rank, file) } else { Square::new(file, rank) }
    }

    /// Whether a transform takes holes to holes, walls to walls and regions to regions.
    pub(crate) fn is_kept_by(&self, transform: Transform) -> bool {
        // Whether it suits the wrap shows in the attacks, which the caller compares.
        let Self { width: _, height: _, wrap: _, holes, walls, labels: _, regions: _ } = self;
        let to = |square| self.image(transform, square);
        // Labels may change, but squares that share a region must go on sharing one.
        let pairs = self
            .rectangle()
            .map(|square| (self.region_number(square), self.region_number(to(square))));
        let pairs = pairs.unique().collect_vec();
        [holes, walls].iter().all(|set| set.iter().all(|&square| set.contains(&to(square))))
            && pairs.iter().all(|(from, to)| from.is_some() == to.is_some())
            && pairs.iter().map(|(from, _)| from).all_unique()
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A map of a board onto itself: it mirrors, then shifts, then swaps files and ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    /// Whether the order of the files is reversed, and that of the ranks.
    mirrors: [bool; 2],
    shift: (u32, u32),
    pub(crate) transposes: bool,
}

/// The way in which a wrapped board can be turned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    /// The lines along which squares move.
    along: Axis,
    /// The steps that bring them back.
    pub(crate) length: u32,
}

impl Turn {
    pub(crate) fn one_step(self) -> Transform {
        let shift = if self.along == Axis::File { (0, 1) } else { (1, 0) };
        Transform { mirrors: [false; 2], shift, transposes: false }
    }

    /// The number of the ring of squares that a square moves in, from 0.
    pub(crate) fn ring(self, square: Square) -> u32 {
        self.along.line(square) as u32
    }
}
