//! Which squares a board has, usable or not, and their numbers.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::lattice::Lattice;
use super::shape::{Extent, Outline};
use crate::model::square::MOST_DIMENSIONS;
use crate::model::{Error, Result, Square};

const LONGEST_SIDE: u32 = 10_000_000;
/// Any board but a rectangle needs a table of its attacks, and no table is larger.
const MOST_SQUARES_OF_A_SHAPE: u64 = 1 << 20;

/// The squares of an [`Extent`]. They are numbered in their order, from 0.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Frame {
    pub(super) extent: Extent,
    pub(super) lattice: Lattice,
    /// The sides of the box around it.
    pub(super) bounds: Vec<u32>,
    /// What a square's file and rank add up to.
    pub(super) sums: RangeInclusive<u32>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) is_rectangle: bool,
    /// How many squares share a file and a rank.
    depth: usize,
    /// Unless it is a rectangle, the number of the first square of each file, and of the one past the last.
    starts: Vec<usize>,
}

impl Frame {
    pub(super) fn new(extent: Extent) -> Result<Self> {
        let at_most = |what: &str, size: u64, limit: u64| match size <= limit {
            true => Ok(()),
            false => Err(Error::TooLarge { what: what.into(), size, limit }),
        };
        if extent.n() == 0 {
            return Err(Error::EmptyBoard);
        }
        let longest = |sides: &[u32]| sides.iter().copied().max().unwrap_or(0).into();
        at_most("a side of the board", longest(extent.sides()), LONGEST_SIDE.into())?;
        let Outline { lattice, bounds, sums } = extent.outline();
        let (width, height, is_rectangle) = (bounds[0], bounds[1], extent.as_rectangle().is_some());
        let mut frame = Self {
            extent,
            lattice,
            bounds,
            sums,
            width,
            height,
            is_rectangle,
            depth: 1,
            starts: Vec::new(),
        };
        if !is_rectangle {
            let (further, lengths) =
                (&frame.bounds[2..], (0..width).map(|file| frame.ranks(file).len()));
            let layer = lengths.clone().map(|length| length as u64).sum();
            let area =
                further.iter().fold(layer, |area: u64, &side| area.saturating_mul(side.into()));
            at_most(
                "the number of squares of a board that is no rectangle",
                area,
                MOST_SQUARES_OF_A_SHAPE,
            )?;
            let what = format!("a side after the first two, in {} dimensions,", frame.bounds.len());
            at_most(&what, longest(further), 1 << Square::bits_of_further(further.len()))?;
            let (depth, mut starts) = ((area / layer) as usize, vec![0]);
            lengths.for_each(|length| starts.push(starts[starts.len() - 1] + length * depth));
            (frame.depth, frame.starts) = (depth, starts);
        }
        Ok(frame)
    }

    pub(super) fn area(&self) -> u64 {
        self.starts
            .last()
            .map_or(u64::from(self.width) * u64::from(self.height), |&area| area as u64)
    }

    /// The ranks that a file has.
    pub(super) fn ranks(&self, file: u32) -> Range<u32> {
        self.sums.start().saturating_sub(file)..(self.sums.end() + 1 - file).min(self.height)
    }

    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        let is_inside = square.file() < self.width && square.rank() < self.height;
        if self.is_rectangle {
            return is_inside && square.is_planar();
        }
        is_inside
            && self.sums.contains(&(square.file() + square.rank()))
            && square.further().len() + 2 == self.bounds.len()
            && square.further().zip(&self.bounds[2..]).all(|(coordinate, &side)| coordinate < side)
    }

    /// The number of one of its squares.
    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        if self.is_rectangle {
            return square.file() as usize * self.height as usize + square.rank() as usize;
        }
        let (rank, further) = (
            square.rank() - self.ranks(square.file()).start,
            square.further().zip(&self.bounds[2..]),
        );
        self.starts[square.file() as usize]
            + further.fold(rank, |index, (coordinate, side)| index * side + coordinate) as usize
    }

    /// The square with a number.
    #[inline]
    pub(super) fn square_at(&self, index: usize) -> Square {
        if self.is_rectangle {
            let height = self.height as usize;
            return Square::new((index / height) as u32, (index % height) as u32);
        }
        let file = self.starts.partition_point(|&start| start <= index) - 1;
        let (mut rest, mut point) =
            ((index - self.starts[file]) as u32, [file as u32; MOST_DIMENSIONS]);
        for axis in (2..self.bounds.len()).rev() {
            (rest, point[axis]) = (rest / self.bounds[axis], rest % self.bounds[axis]);
        }
        point[1] = self.ranks(file as u32).start + rest;
        self.square(&point)
    }

    /// The square at a point within the bounds, which may have spare coordinates.
    #[inline]
    pub(super) fn square(&self, point: &[u32; MOST_DIMENSIONS]) -> Square {
        Square::at(&point[..self.bounds.len()]).expect("the bounds fit a square")
    }

    /// The square on a file and a rank of a layer, by its place, if the outline has it.
    pub(super) fn square_in(&self, layer: usize, file: u32, rank: u32) -> Option<Square> {
        if self.is_rectangle {
            return Some(Square::new(file, rank));
        }
        let ranks = self.ranks(file);
        let place = ranks.contains(&rank).then(|| rank - ranks.start)? as usize;
        Some(self.square_at(self.starts[file as usize] + place * self.depth + layer))
    }

    /// The number of layers.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }
}

/// A square's coordinates, and zeros after them.
#[inline]
pub(super) fn point(square: Square) -> [u32; MOST_DIMENSIONS] {
    let mut point = [0; MOST_DIMENSIONS];
    (point[0], point[1]) = (square.file(), square.rank());
    point[2..].iter_mut().zip(square.further()).for_each(|(place, coordinate)| *place = coordinate);
    point
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.extent.fmt(f)
    }
}
