//! The plain reading of a grid: a row on each line, and nothing else. Files rely on it, so it stays
//! exactly as it is.

use unicode_segmentation::UnicodeSegmentation;

use super::Grid;
use crate::failure::Result;
use crate::read::picture::{grid_size, is_glyph_style, rows};
use crate::read::values;
use crate::source::{Located, Place, Text};

pub(super) fn read(text: &Text) -> Result<Grid> {
    // A spreadsheet saves a blank row as its commas.
    let rows: Vec<_> = rows(text).filter(|row| !row.chars().all(values::separates)).collect();
    let rows: Vec<_> = rows.iter().map(|row| row.place().holds(labels(row))).collect();
    from_rows(text.place(), &rows)
}

/// The labels of a row: between commas, or between spaces, or else one character each.
pub fn labels(row: &str) -> Vec<&str> {
    let line = row.trim();
    if let Some(comma) = [',', ';'].into_iter().find(|&comma| line.contains(comma)) {
        line.split_terminator(comma).map(|label| label.trim().trim_matches('"')).collect()
    } else if line.contains(char::is_whitespace) {
        line.split_whitespace().collect()
    } else {
        line.graphemes(true).collect()
    }
}

/// The grid of these rows, which must be equally long, with a label on every square.
pub fn from_rows(whole: &Place, rows: &[Located<Vec<&str>>]) -> Result<Grid> {
    let size = grid_size(whole, rows, Vec::len)?.value;
    let labels = || rows.iter().flat_map(|row| row.value.iter().map(|&label| (label, &row.place)));
    let is_blank = |label: &str| label.trim().chars().all(is_glyph_style);
    match size.squares().zip(labels()).find(|(_, (label, _))| is_blank(label)) {
        Some((square, (_, row))) => {
            Err(row.error(format!("the square {square} has no label")).help("write `#` for a hole"))
        }
        None => Ok(Grid::new(size, labels().map(|(label, _)| label))),
    }
}
