//! The shapes of boards. A new shape is a variant here, with its lines in [`Shape::lattice`] and
//! [`Extent::outline`].

use std::fmt;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::lattice::Lattice;
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::square::MOST_DIMENSIONS;
use crate::model::{Error, Result};

keywords! {
    /// The outline of a board, and the form of its cells.
    #[derive(Default)]
    pub enum Shape {
        /// Squares in files and ranks. With more than two sides, a box of cubes.
        #[default]
        Rectangle,
        /// Hexagonal cells in files and ranks, each rank half a cell to the right of the one below.
        Rhombus,
        /// The cells of a rhombus whose file and rank, from 0, add up to less than the side.
        Triangle,
        /// A regular hexagon of such cells. With a side of 6, it is the board of Gliński's chess.
        Hexagon,
    }
}

read_keywords!(Shape);

impl Shape {
    /// Whether its cells are hexagons.
    pub fn has_hexagonal_cells(self) -> bool {
        self.lattice() == Lattice::Hexagonal
    }

    fn lattice(self) -> Lattice {
        match self {
            Self::Rectangle => Lattice::Cubic,
            Self::Rhombus | Self::Triangle | Self::Hexagon => Lattice::Hexagonal,
        }
    }

    /// Whether one number gives its size.
    pub fn has_one_side(self) -> bool {
        matches!(self, Self::Triangle | Self::Hexagon)
    }
}

/// The shape and size of a board. A side may be 0, as on the first board of a series. It displays as `8x8`,
/// `4x4x4`, `rhombus 5x4` or `hexagon 6`.
///
/// ```
/// use standoff_core::{Board, Extent, Shape};
///
/// assert_eq!(Board::of(Extent::new(Shape::Hexagon, &[6])?)?.area(), 91);
/// assert_eq!(Extent::new(Shape::Rectangle, &[3; 4])?.to_string(), "3x3x3x3");
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Extent {
    shape: Shape,
    length: u8,
    sides: [u32; MOST_DIMENSIONS],
}

/// The cells of a lattice that lie in a box, and whose file and rank add up to one of some sums.
pub(super) struct Outline {
    pub(super) lattice: Lattice,
    pub(super) bounds: Vec<u32>,
    pub(super) sums: RangeInclusive<u32>,
}

impl Extent {
    /// The most sides that a box can have.
    pub const MOST_DIMENSIONS: usize = MOST_DIMENSIONS;

    /// One side stands for two equal ones, except in a triangle or a hexagon, which take just one.
    pub fn new(shape: Shape, sides: &[u32]) -> Result<Self> {
        let sides = match (shape, sides) {
            (_, [_]) if shape.has_one_side() => sides,
            (_, &[side]) => &[side; 2],
            (Shape::Rectangle, [_, ..]) | (Shape::Rhombus, [_, _]) => sides,
            _ => return Err(Error::WrongSides { shape: shape.to_string(), sides: sides.len() }),
        };
        let mut extent = Self { shape, length: sides.len() as u8, sides: [0; MOST_DIMENSIONS] };
        let room = extent.sides.get_mut(..sides.len()).ok_or_else(|| Error::TooLarge {
            what: "the number of dimensions".into(),
            size: sides.len() as u64,
            limit: MOST_DIMENSIONS as u64,
        });
        room?.copy_from_slice(sides);
        Ok(extent)
    }

    /// So many files by so many ranks.
    pub fn rectangle(width: u32, height: u32) -> Self {
        Self::new(Shape::Rectangle, &[width, height]).expect("a rectangle has two sides")
    }

    /// Its shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The lengths of its sides, as they are written.
    pub fn sides(&self) -> &[u32] {
        &self.sides[..self.length.into()]
    }

    /// Its shortest side, which amounts call n.
    pub fn n(&self) -> u32 {
        self.sides().iter().copied().min().unwrap_or(0)
    }

    /// Its files and ranks, if it is a rectangle, and no box.
    pub fn as_rectangle(&self) -> Option<[u32; 2]> {
        self.sides().try_into().ok().filter(|_| self.shape == Shape::Rectangle)
    }

    /// No side may be 0, or near the largest number.
    pub(super) fn outline(&self) -> Outline {
        let [width, height, ..] = self.sides;
        let (bounds, sums) = match self.shape {
            Shape::Rectangle | Shape::Rhombus => (self.sides().to_vec(), 0..=width + height - 2),
            Shape::Triangle => (vec![width; 2], 0..=width - 1),
            Shape::Hexagon => (vec![2 * width - 1; 2], width - 1..=3 * (width - 1)),
        };
        Outline { lattice: self.shape.lattice(), bounds, sums }
    }
}

impl Default for Extent {
    fn default() -> Self {
        Self::rectangle(0, 0)
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides().iter().join("x");
        f.pad(&if self.shape == Shape::Rectangle {
            sides
        } else {
            format!("{} {sides}", self.shape)
        })
    }
}

impl fmt::Debug for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
