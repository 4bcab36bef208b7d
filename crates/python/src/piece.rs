//! A piece that is written in Python. It is asked once for each square of a board, and the engines
//! get its answers from a table.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use standoff_core::{self as core, Line, Piece, Side, Square};
use standoff_text::Failure;
use standoff_text::read::values;
use standoff_text::source::{Text, VALUE};

use crate::board::{Board, Place};
use crate::error::exception;

/// In one table, at 8 bytes each.
const MOST_SQUARES: usize = 1 << 26;
/// So many squares show about how large a table will be.
const SAMPLE: usize = 64;

/// The name of a constructor of [`Line`], and the squares.
type Path = (String, Vec<Place>);

/// What a piece does from one square.
#[derive(Default, Hash)]
pub struct Row {
    attacks: Vec<Square>,
    lines: Option<Vec<Line>>,
}

/// The object, and what it says of itself.
pub struct PythonPiece {
    object: Py<PyAny>,
    name: String,
    symbol: char,
    side: Option<Side>,
    rides: bool,
}

impl PythonPiece {
    pub fn new(object: &Bound<PyAny>) -> PyResult<Self> {
        let side: Option<String> = object.getattr("side")?.extract()?;
        let side = side.map(|side| values::keyword(Side::ALL)(&Text::new(VALUE, side)));
        let name = object.getattr("name")?.extract::<String>()?.trim().to_owned();
        let symbol: Option<char> = object.getattr("symbol")?.extract()?;
        Ok(Self {
            object: object.clone().unbind(),
            symbol: symbol.unwrap_or_else(|| core::default_symbol(&name)),
            name,
            side: side.transpose().map_err(exception)?,
            rides: object.getattr("rides")?.is_truthy()?,
        })
    }

    /// A row for each square, file by file.
    pub fn tabulate(&self, py: Python, board: &core::Board) -> PyResult<Vec<Row>> {
        let ask = self.object.bind(py).call_method1("_asker", (Board(board.clone()),))?;
        let (area, height, board) =
            (board.area() as usize, board.height() as usize, Board(board.clone()));
        // On a large board a scattered sample goes first, and shows at once what would not fit.
        let stride = if area.saturating_mul(area) > MOST_SQUARES { area / SAMPLE + 1 } else { 1 };
        let order = (0..stride).flat_map(|first| (first..area).step_by(stride));
        let (mut rows, mut size) = (Vec::from_iter((0..area).map(|_| Row::default())), 0);
        for (asked, at) in (1..).zip(order) {
            let from = Square::new((at / height) as u32, (at % height) as u32);
            let (attacks, paths): (Vec<Place>, Option<Vec<Path>>) =
                ask.call1((from.file(), from.rank()))?.extract()?;
            size += attacks.len() + paths.iter().flatten().map(|path| path.1.len()).sum::<usize>();
            if size > MOST_SQUARES || asked == SAMPLE && size / SAMPLE * area > 2 * MOST_SQUARES {
                let message = format!(
                    "{} attacks more than the limit of {MOST_SQUARES} squares in all",
                    self.name
                );
                return Err(exception(Failure::limit(message)));
            }
            rows[at] = self.row(&board, from, attacks, paths).map_err(exception)?;
        }
        Ok(rows)
    }

    fn row(
        &self,
        board: &Board,
        from: Square,
        attacks: Vec<Place>,
        paths: Option<Vec<Path>>,
    ) -> Result<Row, Failure> {
        let line = |(mode, mut path): Path| match mode.as_str() {
            "ride" => Ok(Line::ride(board.squares(path))),
            "hop" => Ok(Line::hop(board.squares(path))),
            "cannon" => Ok(Line::cannon(board.squares(path))),
            "lame" => Ok(match board.squares(path.pop()).next() {
                Some(target) => Line::lame(board.squares(path), target),
                None => Line::ride([]),
            }),
            _ => Err(Failure::input("a line comes from `Line.ride`, `hop`, `cannon` or `lame`")),
        };
        let lines: Option<Vec<_>> =
            paths.map(|paths| paths.into_iter().map(line).collect()).transpose()?;
        let matters = |&square: &Square| square != from && board.0.is_usable(square);
        let attacks: BTreeSet<_> = board.squares(attacks).filter(matters).collect();
        if let Some(lines) = lines.as_ref().filter(|_| board.0.is_usable(from)) {
            let along =
                lines.iter().flat_map(|line| line.attacks(|square| board.0.is_wall(square)));
            if let Some(square) =
                attacks.symmetric_difference(&along.copied().filter(matters).collect()).next()
            {
                let message = format!(
                    "the `attacks` and the `lines` of {} on {from} differ about {square}",
                    self.name
                );
                return Err(Failure::input(message)
                    .help("with no other piece on the board, they must agree"));
            }
        }
        Ok(Row { attacks: attacks.into_iter().collect(), lines })
    }
}

/// Has a piece tabulated, on a thread that may call Python. The library takes no error from a piece, so
/// whoever gives None must throw away what the library then makes of a piece without attacks.
pub type Tabulator = Box<dyn Fn(&Arc<PythonPiece>, &core::Board) -> Option<Vec<Row>> + Send + Sync>;

/// The piece as the library sees it, with its table for the latest board.
pub struct Tabulated {
    piece: Arc<PythonPiece>,
    tabulator: Tabulator,
    table: Mutex<Option<(core::Board, Arc<[Row]>)>>,
}

impl Tabulated {
    pub fn new(piece: Arc<PythonPiece>, tabulator: Tabulator) -> Self {
        Self { piece, tabulator, table: Mutex::default() }
    }

    pub fn rows(&self, board: &core::Board) -> Arc<[Row]> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        table.take_if(|(other, _)| other != board);
        let rows = || (self.tabulator)(&self.piece, board).unwrap_or_default().into();
        table.get_or_insert_with(|| (board.clone(), rows())).1.clone()
    }

    fn on<T>(&self, board: &core::Board, from: Square, take: impl Fn(&Row) -> T) -> Option<T> {
        self.rows(board)
            .get(from.file() as usize * board.height() as usize + from.rank() as usize)
            .map(take)
    }
}

impl Piece for Tabulated {
    fn name(&self) -> &str {
        &self.piece.name
    }

    fn attacks(&self, board: &core::Board, from: Square) -> Vec<Square> {
        self.on(board, from, |row| row.attacks.clone()).unwrap_or_default()
    }

    fn lines(&self, board: &core::Board, from: Square) -> Option<Vec<Line>> {
        self.on(board, from, |row| row.lines.clone())?
    }

    fn symbol(&self) -> char {
        self.piece.symbol
    }

    fn side(&self) -> Option<Side> {
        self.piece.side
    }

    fn rides(&self) -> bool {
        self.piece.rides
    }
}
