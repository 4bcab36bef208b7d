//! Names and Betza terms.
#![no_main]

use standoff_core::{Board, Square, Wrap};
use standoff_text::read::Catalogue;
use standoff_text::source::Text;

libfuzzer_sys::fuzz_target!(|moves: &str| {
    let piece = Catalogue::default().piece(&Text::flag("--piece", moves));
    if let Some(piece) = standoff_fuzz::explained(piece) {
        for wrap in [Wrap::None, Wrap::Cylinder, Wrap::Torus] {
            let board = Board::new(5, 4).unwrap().with_wrap(wrap);
            let attacks = piece.attacks(&board, Square::new(1, 2));
            assert!(attacks.into_iter().all(|square| board.contains(square)));
        }
    }
});
