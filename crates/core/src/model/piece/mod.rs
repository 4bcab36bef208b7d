//! Pieces: the trait, the built-in ones, and those written in Betza notation.

mod betza;
mod fairy;
mod line;
mod moves;
mod side;
mod standard;
mod sum;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::model::{Board, Square};

pub use fairy::Fairy;
pub use line::Line;
pub(crate) use line::Mode;
pub use moves::Moves;
pub use side::Side;
pub use standard::{Standard, name_stem, same_name};

/// Anything that attacks squares. Every engine takes a piece of your own as it takes a queen.
///
/// ```
/// use standoff_core::{Board, Piece, Puzzle, Square};
///
/// struct Lance;
///
/// impl Piece for Lance {
///     fn name(&self) -> &str {
///         "lance"
///     }
///
///     fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
///         board.ride(from, (0, 1)).collect()
///     }
/// }
///
/// let puzzle = Puzzle::builder(Board::square(3)?).piece(Lance, 3).build()?;
/// assert_eq!(puzzle.count()?, 27);
/// # Ok::<(), standoff_core::Error>(())
/// ```
pub trait Piece: Send + Sync {
    /// What the kind is called. Each kind of a puzzle has a name of its own.
    fn name(&self) -> &str;

    /// The squares attacked from `from` on `board`, with no other piece on it.
    ///
    /// Order and repeats do not matter; nor do `from` itself, holes, walls and squares off the
    /// board, which are passed over. The same question must always get the same answer.
    fn attacks(&self, board: &Board, from: Square) -> Vec<Square>;

    /// The symbol that the piece would like. A puzzle gives it another if this one is taken.
    fn symbol(&self) -> char {
        default_symbol(self.name())
    }

    /// Its lines from `from`, which say how other pieces change its attacks. With no other piece
    /// on the board they must give [`Self::attacks`]. Where that matters, a piece that
    /// [rides](Self::rides) and does not tell them is refused.
    ///
    /// ```
    /// use standoff_core::{Board, Line, Piece, Puzzle, Square};
    ///
    /// /// It jumps the first piece to its right, and lands just behind it.
    /// struct Frog;
    ///
    /// impl Piece for Frog {
    ///     fn name(&self) -> &str {
    ///         "frog"
    ///     }
    ///
    ///     fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
    ///         Line::hop(board.line(from, (1, 0))).attacks(|at| board.is_wall(at)).to_vec()
    ///     }
    ///
    ///     fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
    ///         Some(vec![Line::hop(board.line(from, (1, 0)))])
    ///     }
    /// }
    ///
    /// assert_eq!(Puzzle::builder(Board::new(4, 1)?).piece(Frog, 3).build()?.count()?, 1);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
        Some(self.moves()?.lines(board, from))
    }

    /// Its side, for `same-side`. Without one it is a side of its own. This turns no moves;
    /// [`Side::of`] does.
    fn side(&self) -> Option<Side> {
        None
    }

    /// Whether another piece could change its attacks in real chess. If unsure, it could.
    fn rides(&self) -> bool {
        self.moves().is_none_or(|moves| moves.rides())
    }

    /// The same attacks as moves, which lets a queen of your own onto boards too large to tabulate.
    fn moves(&self) -> Option<Moves> {
        None
    }

    /// Whether it was written for such a board. Unless it says so, a piece is refused on all but rectangles,
    /// where its steps would mean something else.
    ///
    /// ```
    /// use standoff_core::{Board, Extent, Piece, Puzzle, Shape, Square};
    ///
    /// /// It rides along the lines of a rook, but no further than two squares.
    /// struct ShortRook;
    ///
    /// impl Piece for ShortRook {
    ///     fn name(&self) -> &str {
    ///         "short rook"
    ///     }
    ///
    ///     fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
    ///         board.steps(&[1]).iter().flat_map(|step| board.ride_by(from, step).take(2)).collect()
    ///     }
    ///
    ///     fn supports(&self, _: &Board) -> bool {
    ///         true
    ///     }
    /// }
    ///
    /// let cube = Board::of(Extent::new(Shape::Rectangle, &[3, 3, 3])?)?;
    /// assert_eq!(Puzzle::builder(cube).piece(ShortRook, 9).build()?.count()?, 12);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    fn supports(&self, board: &Board) -> bool {
        board.is_rectangle()
    }
}

/// The letters of a name that could stand for it on a board, where `X` is a hole.
pub(crate) fn symbols_in(name: &str) -> impl Iterator<Item = char> {
    let capitals = name.chars().map(|letter| letter.to_ascii_uppercase());
    capitals.filter(|&letter| letter.is_ascii_uppercase() && letter != 'X')
}

/// The symbol of a piece that has this name and asks for no other: its first letter that may be one.
pub fn default_symbol(name: &str) -> char {
    symbols_in(name).next().unwrap_or('P')
}

macro_rules! piece_behind {
    ($($pointer:ident),*) => {$(
        impl<P: Piece + ?Sized> Piece for $pointer<P> {
            fn name(&self) -> &str {
                (**self).name()
            }

            fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
                (**self).attacks(board, from)
            }

            fn symbol(&self) -> char {
                (**self).symbol()
            }

            fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
                (**self).lines(board, from)
            }

            fn side(&self) -> Option<Side> {
                (**self).side()
            }

            fn rides(&self) -> bool {
                (**self).rides()
            }

            fn moves(&self) -> Option<Moves> {
                (**self).moves()
            }

            fn supports(&self, board: &Board) -> bool {
                (**self).supports(board)
            }
        }
    )*};
}
piece_behind!(Arc, Box);
