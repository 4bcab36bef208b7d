//! White and black.

use super::{Line, Moves, Piece};
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;
use crate::model::{Board, Square};

keywords! {
    /// One of the two armies of chess.
    pub enum Side {
        /// Its forward is up the board.
        White,
        /// Its forward is down the board.
        Black,
    }
}

read_keywords!(Side);

impl Side {
    /// A piece on this side, with `white-` or `black-` before its name. Black's moves are turned by
    /// half a turn.
    ///
    /// ```
    /// use standoff_core::{AllowAttacks, Board, Puzzle, Side, Standard};
    ///
    /// let armies = Puzzle::builder(Board::square(3)?)
    ///     .piece(Side::White.of(Standard::Rook), 2)
    ///     .piece(Side::Black.of(Standard::Rook), 2)
    ///     .allow_attacks(AllowAttacks::SameSide);
    /// assert_eq!(armies.build()?.count()?, 18);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn of(self, piece: impl Piece + 'static) -> impl Piece + 'static {
        let is_turned = (self == Self::Black) != (piece.side() == Some(Self::Black));
        OnSide { name: format!("{self}-{}", piece.name()), side: self, piece, is_turned }
    }

    /// A letter in this side's case, as in a FEN.
    pub(crate) fn cased(self, symbol: char) -> char {
        let cased: String = match self {
            Self::White => symbol.to_uppercase().collect(),
            Self::Black => symbol.to_lowercase().collect(),
        };
        cased.parse().unwrap_or(symbol)
    }
}

struct OnSide<P> {
    name: String,
    side: Side,
    piece: P,
    is_turned: bool,
}

impl<P: Piece> Piece for OnSide<P> {
    fn name(&self) -> &str {
        &self.name
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        if !self.is_turned || !board.has_opposites() {
            return self.piece.attacks(board, from);
        }
        let attacked = self.piece.attacks(&board.turned(), board.opposite(from)).into_iter();
        attacked.map(|square| board.opposite(square)).collect()
    }

    fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
        if !self.is_turned || !board.has_opposites() {
            return self.piece.lines(board, from);
        }
        let mut lines = self.piece.lines(&board.turned(), board.opposite(from))?;
        let squares = lines.iter_mut().flat_map(|line| &mut line.squares);
        squares.for_each(|square| *square = board.opposite(*square));
        Some(lines)
    }

    fn symbol(&self) -> char {
        self.side.cased(self.piece.symbol())
    }

    fn side(&self) -> Option<Side> {
        Some(self.side)
    }

    fn rides(&self) -> bool {
        self.piece.rides()
    }

    fn moves(&self) -> Option<Moves> {
        self.piece.moves().map(|moves| if self.is_turned { moves.turned() } else { moves })
    }

    fn supports(&self, board: &Board) -> bool {
        // A triangle cannot be turned. Moves that suit it are the same in all directions, and need no turn.
        self.piece.supports(board)
            && (!self.is_turned || board.has_opposites() || self.moves().is_some())
    }
}
