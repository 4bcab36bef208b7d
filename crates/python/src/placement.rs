//! Pieces on the board of a puzzle.

use pyo3::prelude::*;
use standoff_core::{self as core, Square};
use standoff_request::Attempt;
use standoff_text::failure::Result;

use standoff_text::read::given::Who;
use standoff_text::source::{Text, VALUE};
use standoff_text::write::position;

use crate::error::exception;
use crate::puzzle::Puzzle;

#[pyclass(frozen, from_py_object, module = "standoff._native")]
#[derive(Clone)]
pub struct Placement(pub core::Placement);

fn names(squares: &[Square]) -> Vec<String> {
    squares.iter().map(Square::to_string).collect()
}

#[pymethods]
impl Placement {
    /// From any text that `--placement` takes.
    #[staticmethod]
    fn parse(puzzle: &Puzzle, text: &str) -> PyResult<Self> {
        let subject = puzzle.subject().map_err(exception)?;
        let placement = match text.trim() {
            "" => Ok(position::givens(&subject.puzzle)),
            _ => Attempt::Text(Text::new("the placement", text)).read(subject),
        };
        placement.map(Self).map_err(exception)
    }

    /// From the squares of each kind, by its name.
    #[staticmethod]
    fn of(puzzle: &Puzzle, squares: Vec<(String, Vec<String>)>) -> PyResult<Self> {
        let build = || -> Result<Self> {
            let (subject, mut pieces) = (puzzle.subject()?, Vec::new());
            for (name, squares) in &squares {
                let who = Who::Name(Text::new(VALUE, name));
                let kind = subject.description.catalogue.kind(&who, &subject.puzzle)?;
                for square in squares {
                    pieces.push((kind, square.parse()?));
                }
            }
            Ok(Self(core::Placement::new(&subject.puzzle, pieces)?))
        };
        build().map_err(exception)
    }

    fn squares(&self) -> Vec<(&str, Vec<String>)> {
        let kinds = self.0.puzzle().kinds().iter().enumerate();
        kinds.map(|(number, kind)| (kind.name(), names(self.0.squares(number)))).collect()
    }

    /// Each piece with its kind's name and its coordinates, in the order by which solutions are sorted.
    fn pieces(&self, py: Python) -> Vec<(&str, Vec<u32>)> {
        let pieces = py.detach(|| self.0.sorted_pieces());
        pieces
            .into_iter()
            .map(|(kind, square)| (kind.name(), square.coordinates().collect()))
            .collect()
    }

    fn attacked(&self, py: Python) -> PyResult<Vec<String>> {
        // On any other board, the limit for a table of attacks bounds the work.
        if self.0.puzzle().board().is_rectangle() {
            standoff_render::check_size(self.0.puzzle()).map_err(exception)?;
        }
        Ok(py.detach(|| names(&position::attacked(&self.0))))
    }

    fn fen(&self) -> PyResult<String> {
        self.0.puzzle().board().require_rectangle("a FEN").map_err(exception)?;
        Ok(standoff_format::to_fen(&self.0))
    }

    /// The board, unless it is too large to be read.
    fn diagram(&self) -> Option<String> {
        standoff_render::check_size(self.0.puzzle())
            .ok()
            .map(|()| self.0.with_coordinates().to_string())
    }
}
