//! Solves a puzzle with a piece that no notation describes.
//!
//! Run it with `cargo run -p standoff-core --example own_piece`.

use standoff_core::{Board, Error, Piece, Puzzle, Square};

/// Rides as a rook from a dark square, and as a bishop from a light one.
struct Chameleon;

impl Piece for Chameleon {
    fn name(&self) -> &str {
        "chameleon"
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        let steps = match (from.file() + from.rank()) % 2 {
            0 => [(1, 0), (0, 1), (-1, 0), (0, -1)],
            _ => [(1, 1), (1, -1), (-1, 1), (-1, -1)],
        };
        steps.into_iter().flat_map(|step| board.ride(from, step)).collect()
    }
}

fn main() -> Result<(), Error> {
    let puzzle = Puzzle::builder(Board::square(6)?).piece(Chameleon, 6).build()?;
    println!("{} solutions; the first:", puzzle.count()?);
    for solution in puzzle.solutions().take(1) {
        print!("{}", solution?);
    }
    Ok(())
}
