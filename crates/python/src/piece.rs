//! A piece that is written in Python. It is asked once for each square of a board, and the engines
//! get its answers from a table.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use standoff_core::{self as core, Line, Piece, Side, Square};

use crate::error::exception;

/// A range goes from board to board, and Black sees each turned.
const MOST_TABLES: usize = 4;

/// A file and a rank, which may lie off the board.
type Place = (i64, i64);
/// The name of a constructor of [`Line`], and the squares.
type Path = (String, Vec<Place>);

/// The geometry that a piece is asked about.
#[pyclass(frozen, module = "standoff._native")]
pub struct Board(core::Board);

fn squares(places: impl IntoIterator<Item = Place>) -> impl Iterator<Item = Square> {
    places
        .into_iter()
        .filter_map(|(file, rank)| Some(Square::new(file.try_into().ok()?, rank.try_into().ok()?)))
}

fn places(squares: impl Iterator<Item = Square>) -> Vec<(u32, u32)> {
    squares.map(|square| (square.file(), square.rank())).collect()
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
        places(squares([start]).filter_map(|from| self.0.leap(from, step)))
    }

    fn ride(&self, start: Place, step: (i32, i32)) -> Vec<(u32, u32)> {
        places(squares([start]).flat_map(|from| self.0.ride(from, step)))
    }

    fn line(&self, start: Place, step: (i32, i32)) -> Vec<(u32, u32)> {
        places(squares([start]).flat_map(|from| self.0.line(from, step)))
    }
}

/// The attacks and the lines from each square, file by file.
struct Table {
    board: core::Board,
    rows: Vec<(Vec<Square>, Option<Vec<Line>>)>,
}

pub struct PythonPiece {
    object: Py<PyAny>,
    name: String,
    symbol: Option<char>,
    side: Option<Side>,
    rides: bool,
    tables: Mutex<VecDeque<Arc<Table>>>,
    /// The library takes no error from a piece, so it gets no attacks, and whatever it makes of
    /// that is void. This is never cleared, as work on another thread may be void too.
    error: Mutex<Option<PyErr>>,
}

/// Neither lock is held while Python runs, so none waits for the GIL.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl PythonPiece {
    pub fn new(object: &Bound<PyAny>) -> PyResult<Self> {
        let side: Option<String> = object.getattr("side")?.extract()?;
        Ok(Self {
            object: object.clone().unbind(),
            name: object.getattr("name")?.extract::<String>()?.trim().into(),
            symbol: object.getattr("symbol")?.extract()?,
            side: side.map(|side| side.parse::<Side>()).transpose().map_err(exception)?,
            rides: object.getattr("rides")?.is_truthy()?,
            tables: Mutex::default(),
            error: Mutex::default(),
        })
    }

    /// Raises what the piece has raised, if it has.
    pub fn check(&self, py: Python) -> PyResult<()> {
        lock(&self.error).as_ref().map_or(Ok(()), |error| Err(error.clone_ref(py)))
    }

    pub fn has_failed(&self) -> bool {
        lock(&self.error).is_some()
    }

    fn row<T: Default>(
        &self,
        board: &core::Board,
        from: Square,
        take: impl Fn(&(Vec<Square>, Option<Vec<Line>>)) -> T,
    ) -> T {
        let at = from.file() as usize * board.height() as usize + from.rank() as usize;
        self.table(board).and_then(|table| table.rows.get(at).map(take)).unwrap_or_default()
    }

    /// None once the piece has failed.
    fn table(&self, board: &core::Board) -> Option<Arc<Table>> {
        let known = lock(&self.tables).iter().find(|table| table.board == *board).cloned();
        if known.is_some() || self.has_failed() {
            return known;
        }
        match Python::attach(|py| self.tabulate(py, board)) {
            Ok(table) => {
                let mut tables = lock(&self.tables);
                tables.truncate(MOST_TABLES - 1);
                tables.push_front(table.into());
                tables.front().cloned()
            }
            Err(error) => {
                *lock(&self.error) = Some(error);
                None
            }
        }
    }

    /// Asks the piece now, so that what it raises has the caller's own traceback.
    pub fn prepare(&self, board: &core::Board) {
        self.table(board);
    }

    fn tabulate(&self, py: Python, board: &core::Board) -> PyResult<Table> {
        let line = |(sort, path): Path| {
            let mut path = Vec::from_iter(squares(path).filter(|&at| board.contains(at)));
            match sort.as_str() {
                "hop" => Line::hop(path),
                "cannon" => Line::cannon(path),
                "lame" if let Some(target) = path.pop() => Line::lame(path, target),
                _ => Line::ride(path),
            }
        };
        let answers = self.object.bind(py).call_method1("_tabulate", (Board(board.clone()),))?;
        let rows = answers.try_iter()?.map(|answer| {
            let (attacks, paths): (Vec<Place>, Option<Vec<Path>>) = answer?.extract()?;
            Ok((
                squares(attacks).collect(),
                paths.map(|paths| paths.into_iter().map(line).collect()),
            ))
        });
        Ok(Table { board: board.clone(), rows: rows.collect::<PyResult<_>>()? })
    }
}

impl Piece for PythonPiece {
    fn name(&self) -> &str {
        &self.name
    }

    fn attacks(&self, board: &core::Board, from: Square) -> Vec<Square> {
        self.row(board, from, |row| row.0.clone())
    }

    fn lines(&self, board: &core::Board, from: Square) -> Option<Vec<Line>> {
        self.row(board, from, |row| row.1.clone())
    }

    fn symbol(&self) -> char {
        let initial = self
            .name
            .chars()
            .map(|it| it.to_ascii_uppercase())
            .find(|&it| it.is_ascii_uppercase() && it != 'X');
        self.symbol.or(initial).unwrap_or('P')
    }

    fn side(&self) -> Option<Side> {
        self.side
    }

    fn rides(&self) -> bool {
        self.rides
    }
}
