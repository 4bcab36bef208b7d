//! A piece that is written in Python. It is asked once for each square of a board, and the engines
//! get its answers from a table.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use pyo3::prelude::*;
use standoff_core::{self as core, Extent, Line, Piece, Side, Square};
use standoff_text::Failure;
use standoff_text::read::values;
use standoff_text::source::{Text, VALUE};

use crate::board::{Board, Place, place};
use crate::error::exception;

/// In one table, at 12 bytes each.
const MOST_SQUARES: usize = 1 << 26;
/// So many squares show about how large a table will be.
const SAMPLE: usize = 64;

/// The name of a constructor of [`Line`], and the squares.
type Path = (String, Vec<Place>);

/// What a piece does from one square.
pub struct Row {
    from: Square,
    attacks: Vec<Square>,
    lines: Option<Vec<Line>>,
}

/// Pickles hold this hash. The place of a row tells its square.
impl Hash for Row {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.attacks, &self.lines).hash(state);
    }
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

    fn supports(&self, py: Python, board: core::Board) -> PyResult<bool> {
        self.object.bind(py).call_method1("_supports", (Board(board),))?.is_truthy()
    }

    /// A row for each square, in their order.
    fn tabulate(&self, py: Python, board: core::Board) -> PyResult<Vec<Row>> {
        let ask = self.object.bind(py).call_method1("_asker", (Board(board.clone()),))?;
        let squares = Vec::from_iter(board.all_squares());
        let (area, board) = (squares.len(), Board(board));
        // On a large board a scattered sample goes first, and shows at once what would not fit.
        let stride = if area.saturating_mul(area) > MOST_SQUARES { area / SAMPLE + 1 } else { 1 };
        let order = (0..stride).flat_map(|first| squares[first..].iter().step_by(stride));
        let (mut rows, mut size) = (Vec::with_capacity(area), 0);
        for (asked, &from) in (1..).zip(order) {
            let (attacks, paths): (Vec<Place>, Option<Vec<Path>>) =
                ask.call1((place(from),))?.extract()?;
            size += attacks.len() + paths.iter().flatten().map(|path| path.1.len()).sum::<usize>();
            if size > MOST_SQUARES || asked == SAMPLE && size / SAMPLE * area > 2 * MOST_SQUARES {
                let message = format!(
                    "{} attacks more than the limit of {MOST_SQUARES} squares in all",
                    self.name
                );
                return Err(exception(Failure::limit(message)));
            }
            rows.push(self.row(&board, from, attacks, paths).map_err(exception)?);
        }
        rows.sort_unstable_by_key(|row| row.from);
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
        Ok(Row { from, attacks: attacks.into_iter().collect(), lines })
    }
}

/// Work that needs Python.
pub type Errand = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// Has an errand run on a thread that may call Python, or drops it. The library takes no error from a
/// piece, so whoever drops an errand or sees it fail must throw away what the library makes of the piece.
pub type Courier = Box<dyn Fn(Errand) + Send + Sync>;

/// The piece as the library sees it, with its answers for the latest board.
pub struct Tabulated {
    piece: Arc<PythonPiece>,
    courier: Courier,
    /// The boards of one puzzle differ only by their extents, once the walls of its clues are up.
    support: Mutex<Option<(Extent, bool)>>,
    table: Mutex<Option<(core::Board, Arc<[Row]>)>>,
}

impl Tabulated {
    pub fn new(piece: Arc<PythonPiece>, courier: Courier) -> Self {
        Self { piece, courier, support: Mutex::default(), table: Mutex::default() }
    }

    pub fn rows(&self, board: &core::Board) -> Arc<[Row]> {
        let mut table = self.table.lock().unwrap_or_else(PoisonError::into_inner);
        table.take_if(|(other, _)| other != board);
        let rows = || self.ask(PythonPiece::tabulate, board).into();
        table.get_or_insert_with(|| (board.clone(), rows())).1.clone()
    }

    /// Gives the default if no answer comes.
    fn ask<T: Default + Send + 'static>(
        &self,
        question: fn(&PythonPiece, Python, core::Board) -> PyResult<T>,
        board: &core::Board,
    ) -> T {
        let (piece, board, (reply, answer)) = (self.piece.clone(), board.clone(), mpsc::channel());
        (self.courier)(Box::new(move |py| {
            _ = reply.send(question(&piece, py, board)?);
            Ok(())
        }));
        answer.recv().unwrap_or_default()
    }

    fn on<T>(&self, board: &core::Board, from: Square, take: impl Fn(&Row) -> T) -> Option<T> {
        let rows = self.rows(board);
        rows.binary_search_by_key(&from, |row| row.from).ok().map(|found| take(&rows[found]))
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

    fn supports(&self, board: &core::Board) -> bool {
        let mut support = self.support.lock().unwrap_or_else(PoisonError::into_inner);
        support.take_if(|(other, _)| *other != board.extent());
        support.get_or_insert_with(|| (board.extent(), self.ask(PythonPiece::supports, board))).1
    }
}
