//! A Star Battle as an address of puzz.link, in the form that `read/regions/puzzlink.rs` describes.

use standoff_core::{Puzzle, Square, Wrap};

use super::caption;

/// The address, if the puzzle is regions and stars, and no more. It holds only the borders, so it is
/// another puzzle's where a region is in several parts; `to_url` checks that.
pub fn address(puzzle: &Puzzle) -> Option<String> {
    let (board, stars) = (puzzle.board(), caption::stars(puzzle)?);
    let is_plain = board.is_rectangle()
        && !board.regions().is_empty()
        && board.wrap() == Wrap::None
        && board.squares().count() as u64 == board.area()
        && puzzle.kinds().iter().all(|kind| kind.given().is_empty())
        && puzzle.rules().allow_attacks() == Default::default();
    let digits = |step| {
        let differs =
            |from: Square| Some(board.region(board.leap(from, step)?) != board.region(from));
        let borders: Vec<bool> = board.rows().flatten().filter_map(differs).collect();
        let digit = |five: &[bool]| {
            let value = five
                .iter()
                .zip([16, 8, 4, 2, 1])
                .map(|(&is_border, bit)| u32::from(is_border) * bit);
            char::from_digit(value.sum(), 32)
        };
        borders.chunks(5).filter_map(digit).collect::<String>()
    };
    let (width, height) = (board.width(), board.height());
    let borders = || digits((1, 0)) + &digits((0, -1));
    is_plain
        .then(|| format!("https://puzz.link/p?starbattle/{width}/{height}/{stars}/{}", borders()))
}
