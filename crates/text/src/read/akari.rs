//! The puzzle Akari, also called Light Up: rooks that cover a board with numbered walls.
//!
//! An address of puzz.link ends in `akari/WIDTH/HEIGHT/SQUARES`, with the squares in reading order. A `.`
//! is a plain wall. A digit of base 15 is a clue, by its remainder by 5, and the quotient tells how many empty
//! squares follow it. The letters from `g` on stand for 1 to 20 empty squares.

use super::picture::Picture;
use super::size::{self, Size};
use super::values;
use crate::failure::{Failure, Result};
use crate::source::Text;

const FORM: &str = "an address is like https://puzz.link/p?akari/WIDTH/HEIGHT/SQUARES";
const MOST_SQUARES: u64 = 512 * 512;

/// Whether a genre of puzz.link is this puzzle.
pub(super) fn is_genre(genre: &str) -> bool {
    let genre = genre.strip_suffix("_edit").or(genre.strip_suffix("_play")).unwrap_or(genre);
    ["akari", "lightup", "bijutsukan"].contains(&genre)
}

/// The board of an address, from its fields: the genre, the width, the height and the squares.
pub(super) fn of_address(address: &Text, fields: &[Text]) -> Result<Picture> {
    let [_, width, height, squares] = fields else {
        return Err(address.error("this is not a whole Akari address").help(FORM));
    };
    let size = Size { width: size::side(width)?, height: size::side(height)? };
    if u64::from(size.width) * u64::from(size.height) > MOST_SQUARES {
        let message =
            format!("this address is for a {size} board, and the limit is {MOST_SQUARES} squares");
        return Err(Failure::limit(message));
    }
    let (mut picture, mut left) = (Picture::empty(address.place().holds(size)), size.squares());
    for (at, code) in squares.char_indices() {
        let typed = squares.slice(at..at + 1);
        let (mark, empty) = match code.to_digit(36) {
            Some(value @ ..=14) => (char::from_digit(value % 5, 10), value / 5),
            Some(value @ 16..) => (None, value - 16),
            _ if code == '.' => (Some('#'), 0),
            _ => return Err(typed.error(format!("`{code}` stands for no square")).help(FORM)),
        };
        let square = left.next().ok_or_else(|| {
            typed.error(format!("this is past the last square of a {size} board"))
        })?;
        mark.map_or(Ok(()), |mark| picture.add(square, typed.place().holds(mark)))?;
        left.by_ref().take(empty as usize).for_each(drop);
    }
    match left.count() {
        0 => Ok(picture),
        lacking => Err(squares
            .error(format!("this leaves out {lacking} of the squares of a {size} board"))
            .help("was the whole address copied?")),
    }
}

/// The board, if a text looks like the grid of an Akari, perhaps below a title or its size. Where it could as
/// well be regions, most of it must be `.`.
pub(super) fn of_grid(text: &Text, could_be_regions: impl Fn() -> bool) -> Option<Result<Picture>> {
    let mut heading = 0;
    for line in text.split_inclusive('\n').take(2) {
        let is_word = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count() > 2;
        let is_title = line.starts_with("# ") && line.split_whitespace().any(is_word);
        if !is_title && !line.trim().is_empty() && !is_size(line, &text[heading + line.len()..]) {
            break;
        }
        heading += line.len();
    }
    let grid = text.slice(heading..text.len());
    let marks = || grid.char_indices().filter(|&(_, mark)| !values::separates(mark));
    let count = |wanted: &str| marks().filter(|&(_, mark)| wanted.contains(mark)).count();
    let (all, is_alike) = (
        marks().count(),
        count("0123456789") > 0 && count(".-_#xXBR0123456789") == marks().count(),
    );
    if !is_alike || 2 * count(".") <= all && (4 * count(".-_") < all || could_be_regions()) {
        return None;
    }
    Some(match marks().find(|&(_, mark)| "-_xXB".contains(mark)) {
        Some((at, mark)) => Err(grid
            .slice(at..at + 1)
            .error(format!("this looks like an Akari, which has no `{mark}`"))
            .help(
                "write `.` for an empty square, `#` for a wall, and a clue as a digit from 0 to 4",
            )),
        None if grid.contains([',', ';']) => {
            Picture::parse(&grid.spelling(&grid.replace([',', ';'], " ")))
        }
        None => Picture::parse(&grid),
    })
}

/// Whether a line gives the size of the grid below it. Any other line of digits is a row of clues.
fn is_size(line: &str, below: &str) -> bool {
    let rows = below.lines().map(|row| row.chars().filter(|&c| !values::separates(c)).count());
    let widths = Vec::from_iter(rows.filter(|&width| width > 0));
    let (width, height) = (widths.last().copied().unwrap_or(0), widths.len());
    let numbers: Option<Vec<usize>> = line.split_whitespace().map(|it| it.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[side]) => [side; 2] == [width, height],
        Some(&[a, b] | &[a, b, _]) => [a, b] == [width, height] || [b, a] == [width, height],
        _ => false,
    }
}
