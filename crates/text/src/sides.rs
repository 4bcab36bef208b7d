//! How a side shows in the name of a piece.

use standoff_core::{Piece, Side, Standard};

/// The side that a name begins with, as `white-queen` and `Black Rooks` do, and the rest of it.
pub fn split(name: &str) -> Option<(Side, &str)> {
    let (side, rest) = name.trim().split_once(['-', ' ', '_'])?;
    Some((side.parse().ok()?, rest.trim()))
}

/// A piece's name without the side that it has.
pub fn bare_name(piece: &dyn Piece) -> &str {
    let rest = split(piece.name()).filter(|&(side, _)| Some(side) == piece.side());
    rest.map_or(piece.name(), |(_, rest)| rest)
}

/// The chess piece that moves as a piece with a side does.
pub fn chess_piece(piece: &dyn Piece) -> Option<Standard> {
    let (side, moves) = (piece.side()?, piece.moves());
    let mut pieces = Standard::CHESS.into_iter().chain([Standard::Pawn]);
    pieces.find(|&chess| side.of(chess).moves() == moves)
}
