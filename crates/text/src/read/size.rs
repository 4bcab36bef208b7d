//! The size of a grid, and of a board.

use std::fmt;
use std::ops::Deref;

use standoff_core::{Board, Extent, Square};

use super::values;
use crate::failure::{Failure, Result, Status};
use crate::source::Text;

/// The files and ranks of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// The number of files.
    pub width: u32,
    /// The number of ranks.
    pub height: u32,
}

impl Size {
    /// The squares in reading order, from the top left.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .rev()
            .flat_map(move |rank| (0..self.width).map(move |file| Square::new(file, rank)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        BoardSize::from(*self).fmt(f)
    }
}

/// The shape and size of a board. In JSON it is a string, such as `8x8` or `hexagon 6`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct BoardSize(pub Extent);

impl BoardSize {
    /// Whether it has no square, as the first board of a series may.
    pub fn is_empty(self) -> bool {
        self.n() == 0
    }

    /// The nearest size that has a square, on which the puzzle of an empty board can be built.
    pub fn at_least_one_square(self) -> Self {
        let sides = Vec::from_iter(self.sides().iter().map(|&side| side.max(1)));
        Self(Extent::new(self.shape(), &sides).expect("the number of sides is the same"))
    }

    /// Its files and ranks, if it is a rectangle.
    pub fn grid(self) -> Option<Size> {
        self.as_rectangle().map(|[width, height]| Size { width, height })
    }

    /// The length of its sides, if all have the same.
    pub fn side(self) -> Option<u32> {
        Some(self.n()).filter(|&n| self.sides().iter().all(|&side| side == n))
    }
}

impl Deref for BoardSize {
    type Target = Extent;

    fn deref(&self) -> &Extent {
        &self.0
    }
}

impl From<Size> for BoardSize {
    fn from(Size { width, height }: Size) -> Self {
        Self(Extent::rectangle(width, height))
    }
}

impl From<&Board> for BoardSize {
    fn from(board: &Board) -> Self {
        Self(board.extent())
    }
}

impl serde::Serialize for BoardSize {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Reads the length of one side of a board.
pub fn side(text: &Text) -> Result<u32> {
    let text = text.trimmed();
    match values::number(&text) {
        Ok(0) => Err(text.error("a board needs at least one file and one rank")),
        Ok(side) => Ok(side),
        Err(failure) if failure.status() == Status::Limit => Err(failure),
        Err(_) => Err(not_a_side(&text)),
    }
}

fn not_a_side(text: &Text) -> Failure {
    let message = match text.is_empty() {
        true => "a side of the board is missing".to_owned(),
        false => format!("{} is not a length for a side of the board", text.quoted()),
    };
    text.error(message).help(match text.contains(',') {
        true => "one board is written like 6x9, and two boards like 6x6,9x9",
        false => "a size is like 8, 6x9, 4x4x4 or 3^5, and a range like 1..12 or 3x1..20",
    })
}
