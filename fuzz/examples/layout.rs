//! Layouts, FENs and lists of squares, in a file and as an attempt.
#![no_main]

use standoff_core::{Board, Puzzle, Solver, Standard};
use standoff_fuzz::{explained, try_value};
use standoff_text::read::{Catalogue, attempt};
use standoff_text::source::Text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    try_value("pieces = { queen = 1, king = 2 }\nboard.layout", text);
    try_value("board.fen", text);

    let builder = Puzzle::builder(Board::square(3).unwrap()).piece(Standard::Queen, 1);
    let puzzle = builder.piece(Standard::King, 2).build().unwrap();
    let attempt = attempt::parse(&Text::flag("--placement", text), &puzzle, &Catalogue::default());
    if let Some(attempt) = explained(attempt) {
        Solver::new(&puzzle).judge(&attempt).unwrap();
    }
});
