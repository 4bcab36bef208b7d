//! A piece made from moves.

use std::str::FromStr;

use super::{Moves, Piece, Side, default_symbol};
use crate::model::{Board, Error, Square};

/// A piece with a name and [`Moves`].
///
/// ```
/// use standoff_core::{Board, Fairy, Puzzle};
///
/// let dragon = Fairy::new("dragon", "rook + king".parse()?);
/// assert_eq!(Puzzle::builder(Board::square(5)?).piece(dragon, 5).build()?.count()?, 14);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fairy {
    name: String,
    symbol: char,
    moves: Moves,
    side: Option<Side>,
}

impl Fairy {
    /// A piece whose symbol is the first letter of its name.
    pub fn new(name: impl Into<String>, moves: Moves) -> Self {
        let name = name.into();
        let symbol = default_symbol(&name);
        Self { name, symbol, moves, side: None }
    }

    /// Sets the symbol.
    #[must_use]
    pub fn with_symbol(self, symbol: char) -> Self {
        Self { symbol, ..self }
    }

    /// Puts it on a side, as [`Side::of`] does, but keeps its name.
    #[must_use]
    pub fn with_side(self, side: Side) -> Self {
        let on_side = side.of(self.clone());
        let moves = on_side.moves().unwrap_or(self.moves);
        Self { symbol: on_side.symbol(), moves, side: Some(side), name: self.name }
    }
}

/// Reads moves, and names the piece by them.
impl FromStr for Fairy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self::new(text.trim(), text.parse()?))
    }
}

impl Piece for Fairy {
    fn name(&self) -> &str {
        &self.name
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        self.moves.attacks(board, from)
    }

    fn symbol(&self) -> char {
        self.symbol
    }

    fn side(&self) -> Option<Side> {
        self.side
    }

    fn moves(&self) -> Option<Moves> {
        Some(self.moves.clone())
    }

    fn supports(&self, board: &Board) -> bool {
        self.moves.objection(board).is_none()
    }
}
