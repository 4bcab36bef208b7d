//! The first field of a FEN, with `x` for a hole and `#` for a wall.

use std::cmp::Reverse;
use std::io::{self, Write};

use standoff_core::Placement;

/// Visits only the squares that hold something, so that a board of millions a side is no trouble.
/// Only a rectangle has a FEN, so nothing is written for another board.
pub fn write(out: &mut impl Write, placement: &Placement) -> io::Result<()> {
    let board = placement.puzzle().board();
    if !board.is_rectangle() {
        return Ok(());
    }
    let pieces = placement.pieces().map(|(kind, square)| (square, kind.symbol()));
    let blocked =
        board.holes().map(|square| (square, 'x')).chain(board.walls().map(|square| (square, '#')));
    let mut marks: Vec<_> = pieces.chain(blocked).collect();
    marks.sort_unstable_by_key(|(square, _)| (Reverse(square.rank()), square.file()));

    let mut marks = marks.into_iter().peekable();
    for rank in (0..board.height()).rev() {
        let mut file = 0;
        while let Some((square, mark)) = marks.next_if(|(square, _)| square.rank() == rank) {
            skip(out, square.file() - file)?;
            out.write_all(mark.encode_utf8(&mut [0; 4]).as_bytes())?;
            file = square.file() + 1;
        }
        skip(out, board.width() - file)?;
        out.write_all(if rank == 0 { b"\n" } else { b"/" })?;
    }
    Ok(())
}

fn skip(out: &mut impl Write, empty_squares: u32) -> io::Result<()> {
    if empty_squares == 0 {
        return Ok(());
    }
    out.write_all(itoa::Buffer::new().format(empty_squares).as_bytes())
}
