//! Star Battle Notation, as Star Battle Lab writes it.
//!
//! The side comes twice and the stars once, each as a digit of base 64. Then comes `W`, or `e` if a
//! player's marks follow the borders. Those are bits, six to a digit, with the padding first: the
//! ones between neighbours in a row, row by row, and then between neighbours in a column, column by
//! column.

use super::{Grid, borders};
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

const DIGITS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/// The puzzle, if the text begins as the notation does.
pub(super) fn read(text: &Text) -> Option<Result<Grid>> {
    // A `~` is followed by the history of a game.
    let code = text.split('~').next()?;
    let value = |digit: u8| DIGITS.iter().position(|&known| known == digit);
    let values: Vec<usize> = code.bytes().map(value).collect::<Option<_>>()?;
    let (&[side @ 4..=35, again, stars @ 1..=9, _], body) = values.split_first_chunk()? else {
        return None;
    };
    let has_marks = code.as_bytes()[3] == b'e';
    if side != again || !(has_marks || code.as_bytes()[3] == b'W') {
        return None;
    }
    let (size, each_way) = (Size { width: side as u32, height: side as u32 }, side * (side - 1));
    let expected = (2 * each_way).div_ceil(6);
    if body.len() < expected || (body.len() > expected && !has_marks) {
        let message = format!(
            "in Star Battle Notation, the borders of a {size} board take {expected} characters, but here are {}",
            body.len()
        );
        return Some(Err(text.error(message).help("was the whole code copied?")));
    }
    let padding = 6 * expected - 2 * each_way;
    let bit = |at: usize| body[(padding + at) / 6] >> (5 - (padding + at) % 6) & 1 == 1;
    let grid = borders::regions(
        size,
        |row, column| bit(row * (side - 1) + column),
        |row, column| bit(each_way + column * (side - 1) + row),
    );
    let left_out = "the player's marks after the borders were left out";
    Some(Ok(grid
        .with_stars(Some(stars as u32))
        .with_note((body.len() > expected).then_some(left_out))))
}
