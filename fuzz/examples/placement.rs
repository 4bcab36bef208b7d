//! An attempt in any of its forms. What is read must read back from its FEN.
#![no_main]

use standoff_format::{read_placement, read_puzzle, to_fen};
use standoff_fuzz::explained;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for puzzle in ["board = 4", "board = '3x1'", "board = '2x3'\npieces = { king = 1, rook = 1 }"] {
        let puzzle = read_puzzle(puzzle).unwrap();
        if let Some(attempt) = explained(read_placement(text, &puzzle)) {
            assert_eq!(read_placement(&to_fen(&attempt), &puzzle).unwrap(), attempt);
        }
    }
});
