//! Arithmetic on coordinates: steps and lines.

use std::sync::Arc;

use itertools::{Either, Itertools, iproduct};

use super::frame::point;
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

    /// As [`Self::leap`], with a step that has a part for each coordinate. Parts that it lacks are 0.
    pub fn leap_by(&self, from: Square, step: &[i32]) -> Option<Square> {
        self.step_by(from, step).filter(|&square| !self.is_wall(square))
    }

    /// As [`Self::ride`], with such a step.
    pub fn ride_by(&self, from: Square, step: &[i32]) -> impl Iterator<Item = Square> {
        self.line_by(from, step).take_while(|&square| !self.is_wall(square))
    }

    /// As [`Self::line`], with such a step.
    pub fn line_by(&self, from: Square, step: &[i32]) -> impl Iterator<Item = Square> {
        if let Some(step) = self.planar(step) {
            return Either::Left(self.line(from, step));
        }
        let first = self.step_by(from, step).filter(|_| self.contains(from));
        let line = std::iter::successors(first, move |&here| self.step_by(here, step));
        Either::Right(line.take_while(move |&here| here != from))
    }

    /// The steps that a leap makes on this board: its images under the rotations and reflections of the cells.
    ///
    /// ```
    /// use standoff_core::{Board, Extent, Shape};
    ///
    /// let knights_leaps = |shape, sides| Ok(Board::of(Extent::new(shape, sides)?)?.steps(&[2, 1]).len());
    /// assert_eq!(knights_leaps(Shape::Rectangle, &[8, 8])?, 8);
    /// assert_eq!(knights_leaps(Shape::Hexagon, &[6])?, 12);
    /// assert_eq!(knights_leaps(Shape::Rectangle, &[5, 5, 5])?, 24);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn steps(&self, leap: &[i32]) -> Vec<Vec<i32>> {
        let (room, mut steps) = (vec![i32::MIN..=i32::MAX; self.dimensions()], Vec::new());
        self.frame.lattice.images(leap, &room, &mut |step| steps.push(step.to_vec()));
        steps
    }

    /// Visits those of [`Self::steps`] that may stay on the board. In many dimensions, few do.
    pub(crate) fn each_step(&self, leap: &[i32], from: Square, visit: &mut dyn FnMut(&[i32])) {
        let room = |(at, &side): (u32, &u32)| match self.wrap {
            Wrap::None => -(at as i32)..=side as i32 - 1 - at as i32,
            _ => i32::MIN..=i32::MAX,
        };
        self.frame.lattice.images(
            leap,
            &from.coordinates().zip(&self.frame.bounds).map(room).collect_vec(),
            visit,
        );
    }

    /// The step as `(right, forward)`, if the board is a rectangle and the step stays in its plane.
    fn planar(&self, step: &[i32]) -> Option<(i32, i32)> {
        let part = |axis: usize| step.get(axis).copied().unwrap_or(0);
        (self.is_rectangle() && step.iter().skip(2).all(|&part| part == 0))
            .then(|| (part(0), part(1)))
    }

    fn step_by(&self, from: Square, step: &[i32]) -> Option<Square> {
        if let Some(step) = self.planar(step) {
            return Some(self.step((from, step))?.0);
        }
        let (bounds, mut point) = (&self.frame.bounds, point(from));
        for (axis, &part) in step.iter().enumerate().filter(|&(_, &part)| part != 0) {
            let side = *bounds.get(axis)?;
            point[axis] = shift(point[axis], part, side, self.wrap == Wrap::Torus)?;
        }
        Square::at(&point[..bounds.len()]).filter(|&square| self.contains(square))
    }

    /// Where a step lands, and the step that goes on from there.
    fn step(&self, (from, (right, forward)): Heading) -> Option<Heading> {
        if !self.is_rectangle() {
            return Some((self.step_by(from, &[right, forward])?, (right, forward)));
        }
        let file = shift(from.file(), right, self.width(), self.wrap != Wrap::None)?;
        let rank = shift(from.rank(), forward, self.height(), self.wrap.joins_top_and_bottom())?;
        let laps = || (i64::from(from.file()) + i64::from(right)).div_euclid(self.width().into());
        Some(match self.wrap.twists() && laps() % 2 != 0 {
            true => (Square::new(file, self.height() - 1 - rank), (right, forward.wrapping_neg())),
            false => (Square::new(file, rank), (right, forward)),
        })
    }

    /// Whether reversing every coordinate takes the board onto itself. On a flat board that is half a turn.
    pub(crate) fn has_opposites(&self) -> bool {
        self.frame.sums.start() + self.frame.sums.end() == self.width() + self.height() - 2
    }

    /// Where that takes a square. One that is off the board stays off it.
    pub(crate) fn opposite(&self, square: Square) -> Square {
        if !self.contains(square) {
            return square;
        }
        let mut point = point(square);
        point.iter_mut().zip(&self.frame.bounds).for_each(|(at, side)| *at = side - 1 - *at);
        self.frame.square(&point)
    }

    /// The board as Black sees it.
    pub(crate) fn turned(&self) -> Self {
        let Self { holes, walls, regions, labels, frame, wrap } = self;
        let [holes, walls] =
            [holes, walls].map(|set| set.iter().map(|&at| self.opposite(at)).collect());
        let regions = regions.iter().rev().map(|&(at, region)| (self.opposite(at), region));
        let (regions, labels) = (regions.collect_vec().into(), labels.clone());
        Self { holes, walls, regions, labels, frame: Arc::clone(frame), wrap: *wrap }
    }

    /// A square of the board that is near one that may lie outside it. On a rectangle it is the nearest.
    pub fn nearest(&self, square: Square) -> Square {
        let mut point = point(square);
        point.iter_mut().zip(&self.frame.bounds).for_each(|(at, side)| *at = (side - 1).min(*at));
        let ranks = self.frame.ranks(point[0]);
        point[1] = point[1].clamp(ranks.start, ranks.end - 1);
        self.frame.square(&point)
    }

    /// Every square, usable or not, as a diagram shows them: rank by rank from the top. In a box, a rank runs
    /// through one layer after another.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Square> + use<>> + use<> {
        let frame = Arc::clone(&self.frame);
        (0..frame.height).rev().map(move |rank| {
            let frame = Arc::clone(&frame);
            iproduct!(0..frame.depth(), 0..frame.width)
                .filter_map(move |(layer, file)| frame.square_in(layer, file, rank))
        })
    }

    /// The number of the line through a square, below [`Self::most_lines`].
    pub(crate) fn line_number(&self, axis: Axis, square: Square) -> usize {
        let lowest = if axis == Axis::Rising { 1 - i64::from(self.height()) } else { 0 };
        (axis.line(square) - lowest) as usize
    }

    pub(crate) fn most_lines(&self) -> usize {
        (self.width() + self.height()) as usize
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
