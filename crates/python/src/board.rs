//! The geometry that a piece is asked about.

use pyo3::prelude::*;
use standoff_core::{self as core, Square};

/// A file and a rank, which may lie off the board.
pub type Place = (i64, i64);

#[pyclass(frozen, module = "standoff._native")]
pub struct Board(pub core::Board);

fn places(squares: impl Iterator<Item = Square>) -> Vec<(u32, u32)> {
    squares.map(|square| (square.file(), square.rank())).collect()
}

impl Board {
    /// Those of the places that are on the board.
    pub fn squares(&self, places: impl IntoIterator<Item = Place>) -> impl Iterator<Item = Square> {
        let square =
            |(file, rank): Place| Some(Square::new(file.try_into().ok()?, rank.try_into().ok()?));
        places.into_iter().filter_map(square).filter(|&square| self.0.contains(square))
    }
}

#[pymethods]
impl Board {
    fn size(&self) -> (u32, u32) {
        (self.0.width(), self.0.height())
    }

    fn wrap(&self) -> String {
        self.0.wrap().to_string()
    }

    fn holes(&self) -> Vec<(u32, u32)> {
        places(self.0.holes())
    }

    fn walls(&self) -> Vec<(u32, u32)> {
        places(self.0.walls())
    }

    fn leap(&self, start: Place, step: (i32, i32)) -> Vec<(u32, u32)> {
        places(self.squares([start]).filter_map(|from| self.0.leap(from, step)))
    }

    fn ride(&self, start: Place, step: (i32, i32)) -> Vec<(u32, u32)> {
        places(self.squares([start]).flat_map(|from| self.0.ride(from, step)))
    }

    fn line(&self, start: Place, step: (i32, i32)) -> Vec<(u32, u32)> {
        places(self.squares([start]).flat_map(|from| self.0.line(from, step)))
    }
}
