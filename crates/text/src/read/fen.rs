//! Reads a FEN of any size. Its characters are those of a layout, and numbers skip empty squares.

use super::picture::{Picture, Rank, is_glyph_style};
use super::values;
use crate::failure::Result;
use crate::source::{Located, Text};

/// Reads the pieces of a FEN. The fields after them tell of a game, and mean nothing here.
pub fn parse(text: &Text) -> Result<Picture> {
    let mut fields = text.split_whitespace().map(|field| text.part(field));
    let board = fields.next().unwrap_or_else(|| text.clone());
    let mut rest = fields.enumerate();
    if let Some((_, stray)) = rest.find(|(index, field)| !is_game_field(*index, field)) {
        return Err(stray
            .error(format!("{} is no field of a FEN", stray.quoted()))
            .help("the ranks are joined by `/`, without spaces"));
    }
    let ranks = board.split('/').map(|row| rank(&board.part(row))).collect::<Result<_>>()?;
    Picture::from_ranks(board.place(), ranks)
}

/// The side to move, castling, en passant, and two counters.
fn is_game_field(index: usize, field: &str) -> bool {
    match index {
        0 => ["w", "b", "-"].contains(&field.to_lowercase().as_str()),
        1..=4 => field.chars().all(|c| c.is_ascii_alphanumeric() || c == '-'),
        _ => false,
    }
}

fn rank(row: &Text) -> Result<Located<Rank>> {
    let mut rank = Rank::default();
    let mut marks = row.char_indices().filter(|&(_, c)| !is_glyph_style(c)).peekable();
    while let Some((start, mark)) = marks.next() {
        if mark.is_ascii_digit() {
            let mut end = start + 1;
            while let Some((at, _)) = marks.next_if(|(_, c)| c.is_ascii_digit()) {
                end = at + 1;
            }
            rank.width =
                rank.width.saturating_add(values::number(&row.slice(start..end))? as usize);
        } else {
            // Fairy-Stockfish writes a wall so.
            rank.push(row, start, if mark == '*' { '#' } else { mark });
        }
    }
    Ok(row.place().holds(rank))
}
