//! The geometry that a piece is asked about.

use pyo3::prelude::*;
use standoff_core::{self as core, Extent, Square};

use crate::error::exception;

/// A file, a rank and any further coordinates, which may lie off the board.
pub type Place = Vec<i64>;

/// The shape, the sides, and the numbers of files and of ranks.
pub type Measures = (String, Vec<u32>, u32, u32);

#[pyclass(frozen, module = "standoff._native")]
pub struct Board(pub core::Board);

pub fn place(square: Square) -> Place {
    square.coordinates().map(i64::from).collect()
}

fn places(squares: impl Iterator<Item = Square>) -> Vec<Place> {
    squares.map(place).collect()
}

pub fn measures(board: &core::Board) -> Measures {
    let extent = board.extent();
    (extent.shape().to_string(), extent.sides().to_vec(), board.width(), board.height())
}

impl Board {
    /// Those of the places that are on the board.
    pub fn squares(&self, places: impl IntoIterator<Item = Place>) -> impl Iterator<Item = Square> {
        let square = |place: Place| {
            let coordinates = place.into_iter().map(|coordinate| coordinate.try_into().ok());
            Square::at(&coordinates.collect::<Option<Vec<_>>>()?)
        };
        places.into_iter().filter_map(square).filter(|&square| self.0.contains(square))
    }
}

#[pymethods]
impl Board {
    /// The files and ranks of the board of a row, which may have no square, or too many to be made.
    #[staticmethod]
    fn files_and_ranks(shape: &str, sides: Vec<u32>) -> PyResult<(u32, u32)> {
        let extent = Extent::new(shape.parse().map_err(exception)?, &sides).map_err(exception)?;
        let as_written = (sides[0], *sides.get(1).unwrap_or(&sides[0]));
        Ok(core::Board::of(extent).map_or(as_written, |board| (board.width(), board.height())))
    }

    fn measures(&self) -> Measures {
        measures(&self.0)
    }

    fn dimensions(&self) -> usize {
        self.0.dimensions()
    }

    fn is_rectangle(&self) -> bool {
        self.0.is_rectangle()
    }

    fn wrap(&self) -> String {
        self.0.wrap().to_string()
    }

    fn holes(&self) -> Vec<Place> {
        places(self.0.holes())
    }

    fn walls(&self) -> Vec<Place> {
        places(self.0.walls())
    }

    fn contains(&self, square: Place) -> bool {
        self.squares([square]).next().is_some()
    }

    fn steps(&self, leap: Vec<i32>) -> Vec<Vec<i32>> {
        self.0.steps(&leap)
    }

    fn leap(&self, start: Place, step: Vec<i32>) -> Vec<Place> {
        places(self.squares([start]).filter_map(|from| self.0.leap_by(from, &step)))
    }

    fn ride(&self, start: Place, step: Vec<i32>) -> Vec<Place> {
        places(self.squares([start]).flat_map(|from| self.0.ride_by(from, &step)))
    }

    fn line(&self, start: Place, step: Vec<i32>) -> Vec<Place> {
        places(self.squares([start]).flat_map(|from| self.0.line_by(from, &step)))
    }
}
