//! A board that is drawn, top rank first, with one character a square.

use std::collections::HashSet;

use standoff_core::Square;

use super::clue::Clue;
use super::given::{Given, Who};
use super::size::Size;
use crate::failure::{Failure, Result};
use crate::source::{Located, Place, Text};

/// What a layout or a FEN shows.
#[derive(Debug)]
pub struct Picture {
    /// Its size, and the place of the whole picture.
    pub size: Located<Size>,
    /// The squares drawn as `x`.
    pub holes: Vec<Located<Square>>,
    /// The squares drawn as `#`.
    pub walls: Vec<Located<Square>>,
    /// The walls drawn as a digit.
    pub clues: Vec<Clue>,
    /// The pieces, by their symbols.
    pub pieces: Vec<Given>,
}

/// A rank of a picture: how long it is, and the file of each character.
#[derive(Default)]
pub(super) struct Rank {
    pub width: usize,
    pub marks: Vec<(usize, Located<char>)>,
}

impl Rank {
    /// Adds the square that is drawn at byte `at` of `row`.
    pub fn push(&mut self, row: &Text, at: usize, mark: char) {
        if mark != '.' {
            self.marks.push((self.width, row.slice(at..at + mark.len_utf8()).place().holds(mark)));
        }
        self.width += 1;
    }
}

impl Picture {
    /// Reads a layout. Indents, blank lines and spaces between squares mean nothing.
    pub fn parse(text: &Text) -> Result<Self> {
        let rank = |row: Text| {
            let mut rank = Rank::default();
            for (at, mark) in
                row.char_indices().filter(|&(_, c)| !c.is_whitespace() && !is_glyph_style(c))
            {
                rank.push(&row, at, mark);
            }
            row.place().holds(rank)
        };
        Self::from_ranks(text.place(), rows(text).map(rank).collect())
    }

    pub(super) fn empty(size: Located<Size>) -> Self {
        Self { size, holes: Vec::new(), walls: Vec::new(), clues: Vec::new(), pieces: Vec::new() }
    }

    pub(super) fn from_ranks(whole: &Place, ranks: Vec<Located<Rank>>) -> Result<Self> {
        let size = grid_size(whole, &ranks, |rank| rank.width)?;
        let mut picture = Self::empty(size);
        for (rank, row) in (0..picture.size.value.height).rev().zip(ranks) {
            for (file, mark) in row.value.marks {
                picture.add(Square::new(file as u32, rank), mark)?;
            }
        }
        Ok(picture)
    }

    pub(super) fn add(&mut self, square: Square, mark: Located<char>) -> Result<()> {
        let square = mark.place.holds(square);
        match (mark.value, self.pieces.last_mut()) {
            ('x' | 'X', _) => self.holes.push(square),
            ('#', _) => self.walls.push(square),
            (digit @ '0'..='4', _) => {
                self.clues.push(Clue { wall: square, pieces: digit as u32 - '0' as u32 })
            }
            ('5'..='9', _) => {
                return Err(mark
                    .place
                    .error("a clue counts the four squares beside it, so it is from 0 to 4"));
            }
            ('*', _) => {
                let message =
                    "`*` means an empty square to some people and a blocked one to others";
                let advice = "write `.` for an empty square, `x` for a hole or `#` for a wall";
                return Err(mark.place.error(message).help(advice));
            }
            (symbol, Some(Given { who: Who::Symbol(last), squares })) if last.value == symbol => {
                squares.push(square)
            }
            _ => self.pieces.push(Given { who: Who::Symbol(mark), squares: vec![square] }),
        }
        Ok(())
    }
}

/// Whether a character only asks for the one before it to be drawn as text or as emoji. Keyboards
/// add these unseen.
pub(super) fn is_glyph_style(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

/// The lines of a grid that have something on them.
pub(super) fn rows(text: &Text) -> impl Iterator<Item = Text> {
    text.lines().map(str::trim).filter(|row| !row.is_empty()).map(|row| text.part(row))
}

/// The size of a grid, whose rows must be equally long. The row to blame is unlike most others.
pub(super) fn grid_size<T>(
    whole: &Place,
    rows: &[Located<T>],
    length: impl Fn(&T) -> usize,
) -> Result<Located<Size>> {
    let Some(first) = rows.first().filter(|row| length(&row.value) > 0) else {
        return Err(whole.error("this picture of the board has no squares"));
    };
    let mut lengths = Vec::from_iter(rows.iter().map(|row| length(&row.value)));
    lengths.sort_unstable();
    let usual = lengths
        .chunk_by(PartialEq::eq)
        .max_by_key(|alike| (alike.len(), alike[0] == length(&first.value)));
    let width = usual.map_or(0, |alike| alike[0]);
    if let Some(row) = rows.iter().find(|row| length(&row.value) != width) {
        let others =
            rows.iter().filter(|other| length(&other.value) == width).map(|other| &other.place);
        let stray = stray_character(&row.place, others);
        let message =
            format!("this row is {} squares long, but others are {width}", length(&row.value));
        return Err(stray.as_ref().unwrap_or(&row.place).error(message));
    }
    match (width.try_into(), rows.len().try_into()) {
        (Ok(width), Ok(height)) => Ok(first.place.holds(Size { width, height })),
        _ => {
            Err(Failure::limit("this picture is past the limit for a side of the board").at(whole))
        }
    }
}

/// The character of a row that is most likely a slip, as no other row has it.
fn stray_character<'a>(row: &Place, others: impl Iterator<Item = &'a Place>) -> Option<Place> {
    let known: HashSet<char> =
        others.flat_map(|other| Vec::from_iter(other.text().chars())).collect();
    let row = row.text();
    let strays = Vec::from_iter(row.char_indices().filter(|(_, c)| !known.contains(c)));
    // A region may lie in one row, so a letter or digit is to blame only where nothing else is.
    let sign = strays.iter().find(|(_, c)| !c.is_alphanumeric() && c.is_ascii());
    let &(at, _) = sign.or(strays.first().filter(|_| strays.len() == 1))?;
    Some(row.slice(at..at + 1).place().clone())
}
