//! A puzzle as its author states it, and the values that answers are made of. Nothing here searches.

mod board;
pub(crate) mod checker;
mod count;
mod engine;
pub(crate) mod error;
mod fault;
pub(crate) mod keyword;
mod piece;
mod placement;
mod puzzle;
mod square;
mod square_set;

pub(crate) use board::{Axis, Division, Frame, Transform, Turn};
pub use board::{Board, Extent, Shape, Wrap};
pub use count::Count;
pub use engine::Engine;
pub use error::{Error, Result};
pub use fault::{Fault, FaultKind};
pub(crate) use piece::Mode;
pub use piece::{Fairy, Line, Moves, Piece, Side, Standard, default_symbol, name_stem, same_name};
pub use placement::Placement;
pub use puzzle::{AllowAttacks, Amount, Kind, Linear, Puzzle, PuzzleBuilder, Rules, Symmetric};
pub(crate) use puzzle::{Complement, GroupOrigin};
pub use puzzle::{Group, Objective};
pub(crate) use puzzle::{MOST_CHOICES, MOST_FEW_PIECES};
pub use square::Square;
pub use square_set::SquareSet;
