//! A Star Battle of puzz.link or pzv.jp, as an address or as a pzprv3 file. Either holds the whole
//! puzzle.
//!
//! An address ends in `starbattle/WIDTH/HEIGHT/STARS/BORDERS`. The borders are bits in reading order,
//! five to a base-32 digit, highest first: those between neighbours in a row, and then, from a
//! fresh digit, those between neighbours in a column.
//!
//! A file has a line each for `pzprv3`, the genre, the height, the width, the stars and the number of
//! regions; then the rows of regions, and those of a player's marks. A `/` may end the lines.

use percent_encoding::percent_decode_str;

use super::{Grid, borders};
use crate::failure::{Failure, Result};
use crate::read::akari;
use crate::read::picture::{Picture, grid_size};
use crate::read::size::{self, Size};
use crate::read::values;
use crate::source::Text;

const FORM: &str = "an address is like https://puzz.link/p?starbattle/WIDTH/HEIGHT/STARS/BORDERS";

/// A character stands for five borders, so a short address can describe millions of regions.
const MOST_SQUARES: u64 = 512 * 512;

/// Whether the text is an address, and so no grid and no name of a file.
pub fn is_address(text: &str) -> bool {
    let text = text.trim_start().trim_start_matches('<');
    let starts = ["http://", "https://", "puzz.link/", "pzv.jp/", "www.puzz.link/", "starbattle/"];
    starts.iter().any(|start| text.starts_with(start))
        && (!text.starts_with("starbattle/") || text.matches('/').count() >= 4)
}

/// The puzzle, if the text claims to be an address or a file.
pub(super) fn read(text: &Text) -> Option<Result<Grid>> {
    if is_address(text) {
        return Some(address(text));
    }
    text.starts_with("pzprv3").then(|| file(text))
}

/// The board of an Akari, if the text is the address of one.
pub(in crate::read) fn akari(text: &Text) -> Option<Result<Picture>> {
    let (address, query) = query(&Some(text.trimmed()).filter(|text| is_address(text))?);
    let fields = fields(&query);
    fields.first().filter(|genre| akari::is_genre(genre))?;
    Some(require_no_variant(&query).and_then(|()| akari::of_address(&address, &fields)))
}

/// An address, and the part of it that holds the puzzle.
fn query(whole: &Text) -> (Text, Text) {
    // Mail and chats put an address in angle brackets, and escape its signs.
    let address = whole.part(whole.trim_start_matches('<').trim_end_matches('>'));
    let address = address.spelling(&percent_decode_str(&address).decode_utf8_lossy());
    let query = match address.split_once('?') {
        Some((_, query)) => query,
        None if address.starts_with("starbattle/") => &address,
        None => &address[..0],
    };
    // Settings such as `type=editor` come before the puzzle, and those of trackers after it.
    let query = query.split(['&', '#']).find(|part| part.contains('/')).unwrap_or(query);
    let query = address.part(query.trim_end_matches('='));
    (address, query)
}

fn fields(query: &Text) -> Vec<Text> {
    let fields = query.split_terminator('/').filter(|field| !field.starts_with("v:"));
    fields.take(8).map(|field| query.part(field)).collect()
}

/// A bare `v:` only lets the player's site show the puzzle without checking it.
fn require_no_variant(query: &Text) -> Result<()> {
    match query.split('/').find(|field| field.len() > 2 && field.starts_with("v:")) {
        Some(variant) => Err(query
            .part(variant)
            .error("this names a variant, whose rules are not known")
            .help("take it out of the address to get the plain puzzle")),
        None => Ok(()),
    }
}

fn address(whole: &Text) -> Result<Grid> {
    let (address, query) = query(whole);
    let fields = fields(&query);
    if let Some(genre) = fields.first() {
        if genre.starts_with("pzprv3") {
            return file(&query.part(&query[query.find("pzprv3").unwrap_or(0)..]));
        }
        require_star_battle(genre, "an address")?;
    }
    let [_, width, height, stars, digits] = fields.as_slice() else {
        return Err(address.error("this is not a whole Star Battle address").help(FORM));
    };
    let size = Size { width: size::side(width)?, height: size::side(height)? };
    let grid = regions(digits, size)?.with_stars(Some(values::number(stars)?));
    require_no_variant(&query)?;
    let note = "the address marks a variant but names no rule, so the usual rules were applied";
    Ok(grid.with_note(query.contains("/v:/").then_some(note)))
}

fn require_star_battle(genre: &Text, source: &str) -> Result<()> {
    if ["starbattle", "starbattle_edit", "starbattle_play"].contains(&&**genre) {
        return Ok(());
    }
    let message = format!("this is {source} for {}, not for Star Battle", genre.quoted());
    Err(genre
        .error(message)
        .help(FORM)
        .help("an Akari is read from its address too, as the puzzle itself"))
}

fn regions(digits: &Text, size: Size) -> Result<Grid> {
    let (width, height) = (u64::from(size.width), u64::from(size.height));
    if width * height > MOST_SQUARES {
        let message =
            format!("this address is for a {size} board, and the limit is {MOST_SQUARES} squares");
        return Err(Failure::limit(message));
    }
    let first_part = ((width - 1) * height).div_ceil(5);
    let expected = first_part + (width * (height - 1)).div_ceil(5);
    let value = |(at, digit): (usize, char)| {
        let wrong =
            || digits.slice(at..at + 1).error(format!("`{digit}` is no digit of the borders"));
        digit.to_digit(32).map(|value| value as u8).ok_or_else(wrong)
    };
    let values: Vec<u8> = digits.char_indices().map(value).collect::<Result<_>>()?;
    if values.len() as u64 != expected {
        let message = format!(
            "the borders of a {size} board take {expected} characters, but here are {}",
            values.len()
        );
        return Err(digits.error(message).help("was the whole address copied?"));
    }
    let (width, second_part) = (width as usize, first_part as usize * 5);
    let bit = |at: usize| values[at / 5] >> (4 - at % 5) & 1 == 1;
    Ok(borders::regions(
        size,
        |row, column| bit(row * (width - 1) + column),
        |row, column| bit(second_part + row * width + column),
    ))
}

fn file(text: &Text) -> Result<Grid> {
    let mut lines = text.split(['\n', '/']).map(str::trim).filter(|line| !line.is_empty()).skip(1);
    let mut next = |what: &str| {
        let missing = || text.error(format!("this pzprv3 file ends before its {what}"));
        lines.next().map(|line| text.part(line)).ok_or_else(missing)
    };
    require_star_battle(&next("genre")?, "a pzprv3 file")?;
    let (height, width) = (size::side(&next("height")?)?, next("width")?);
    let stars = values::number(&next("stars")?)?;
    values::number(&next("number of regions")?)?;
    let rows: Vec<Text> = (0..height).map(|_| next("last row")).collect::<Result<_>>()?;
    let rows: Vec<_> =
        rows.iter().map(|row| row.place().holds(Vec::from_iter(row.split_whitespace()))).collect();
    let size = grid_size(text.place(), &rows, Vec::len)?.value;
    if size.width != size::side(&width)? {
        return Err(width.error(format!("the rows below are {} squares long", size.width)));
    }
    let label = |row: usize, column: usize| rows[row].value[column];
    let grid = borders::regions(
        size,
        |row, column| label(row, column) != label(row, column + 1),
        |row, column| label(row, column) != label(row + 1, column),
    );
    let has_marks = lines.take(height as usize).any(|line| line.contains(['#', '+']));
    let left_out = "the player's marks in the file were left out";
    Ok(grid.with_stars(Some(stars)).with_note(has_marks.then_some(left_out)))
}
