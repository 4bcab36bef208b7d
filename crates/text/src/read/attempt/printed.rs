//! A placement as programs print it: a grid with any of several signs for an empty square.

use standoff_core::{Puzzle, Square};

use crate::failure::Result;
use crate::read::given::{Given, Who};
use crate::read::picture::{grid_size, is_glyph_style};
use crate::read::size::Size;
use crate::source::{Located, Text};

/// Crosses, holes and walls have no piece either.
const EMPTY: &str = "._-·□⬜⬛xX×#0";

/// The size of the grid and its pieces, if the text has several rows.
pub(super) fn read(text: &Text, puzzle: &Puzzle) -> Option<Result<(Located<Size>, Vec<Given>)>> {
    // A list of strings, or of lists, has a row in each.
    let is_list = text.trim_start().starts_with('[');
    let is_row = |word: &str| word.chars().count() == puzzle.board().width() as usize;
    let row_ends: &[char] =
        match (is_list, text.split(']').filter(|list| list.contains('[')).count()) {
            (false, _) if text.split_whitespace().all(is_row) => &['\n', ' '],
            (true, 1) => &['\n', ','],
            (true, _) => &['\n', ']'],
            _ => &['\n', '/'],
        };
    let has_bars = text.contains('|');
    let rows = text.split(row_ends).filter(|row| !has_bars || row.contains('|'));
    let rows = Vec::from_iter(rows.filter(|row| !is_caption(row)));
    // Under numbered columns, each row begins with its own number.
    let is_numbered = rows.iter().any(|row| numbers_files(row));
    let row = |row: &str| {
        let marks = if is_numbered {
            row.trim().trim_start_matches(|c: char| c.is_ascii_digit())
        } else {
            row
        };
        text.part(row.trim()).place().holds(squares(text, marks.trim()))
    };
    let rows = rows.into_iter().filter(|row| !names_files(row) && !numbers_files(row));
    let rows = Vec::from_iter(rows.map(row).filter(|row| !row.value.is_empty()));
    (rows.len() > 1 || has_bars).then(|| pieces(text, rows, puzzle))
}

/// The mark on each square of a row.
fn squares(text: &Text, row: &str) -> Vec<Located<char>> {
    let is_mark = |c: char| !c.is_whitespace() && !is_glyph_style(c) && !"[]\"',".contains(c);
    let mark = |(at, mark): (usize, char), within: &str| {
        text.part(&within[at..at + mark.len_utf8()]).place().holds(mark)
    };
    // The number of the rank may come first, unless the squares are noughts and ones.
    let is_binary = row.chars().filter(|&c| is_mark(c)).all(|c| "01|".contains(c));
    let row =
        if is_binary { row } else { row.trim_start_matches(|c: char| c.is_ascii_digit()).trim() };
    if !row.contains('|') {
        return row.char_indices().filter(|&(_, c)| is_mark(c)).map(|c| mark(c, row)).collect();
    }
    let row = row.strip_prefix('|').unwrap_or(row);
    let cell = |cell: &str| match cell.char_indices().find(|&(_, c)| is_mark(c) && c != '_') {
        Some(found) => mark(found, cell),
        None => text.part(cell).place().holds('.'),
    };
    row.strip_suffix('|').unwrap_or(row).split('|').map(cell).collect()
}

/// Whether the row is the title or the legend that `solve` prints with a board.
fn is_caption(row: &str) -> bool {
    row.to_lowercase().contains("solution") || row.contains(" = ")
}

/// Whether the row is `a b c …`, as under a diagram.
fn names_files(row: &str) -> bool {
    let names: Vec<_> = row.split([' ', '|']).filter(|name| !name.is_empty()).collect();
    names.len() > 1 && (0..).zip(names).all(|(file, name)| name == Square::file_name(file))
}

/// Whether the row is `0 1 2 …` or `1 2 3 …`.
fn numbers_files(row: &str) -> bool {
    let numbers = Vec::from_iter(row.split([' ', '\t', '|']).filter(|word| !word.is_empty()));
    let counts_from =
        |first: u32| (first..).zip(&numbers).all(|(file, word)| word.parse() == Ok(file));
    numbers.len() > 2 && (counts_from(0) || counts_from(1))
}

fn pieces(
    text: &Text,
    rows: Vec<Located<Vec<Located<char>>>>,
    puzzle: &Puzzle,
) -> Result<(Located<Size>, Vec<Given>)> {
    let size = grid_size(text.place(), &rows, Vec::len)?;
    let marks = || rows.iter().flat_map(|row| &row.value);
    let is_empty = |mark: char| {
        EMPTY.contains(mark) && puzzle.kinds().iter().all(|kind| kind.symbol() != mark)
    };
    // A `*` is a star where the other squares are plainly empty, and else an empty square itself.
    let star_is_piece = marks().all(|mark| mark.value == '*' || is_empty(mark.value))
        && marks().any(|mark| mark.value != '*');
    let piece = |(square, mark): (Square, &Located<char>)| {
        let who = match mark.value {
            '*' if !star_is_piece => return None,
            '*' | '1' | '👑' | '⭐' => Who::Unsaid(mark.place.clone()),
            symbol if is_empty(symbol) => return None,
            _ => Who::Symbol(mark.clone()),
        };
        Some(Given { who, squares: vec![mark.place.holds(square)] })
    };
    let pieces: Vec<_> = size.value.squares().zip(marks()).filter_map(piece).collect();
    if let Some(cross) = marks().find(|mark| mark.value == 'X').filter(|_| pieces.is_empty()) {
        return Err(cross
            .place
            .error("an `X` may be a piece, or a square that is crossed out")
            .help("write a piece as its symbol, or as `1`"));
    }
    Ok((size, pieces))
}
