//! Reads a grid of region labels, in the forms that setters and their tools write.

mod puzzlink;

use standoff_core::Square;
use unicode_segmentation::UnicodeSegmentation;

use super::picture::{grid_size, is_glyph_style, rows};
use super::size::Size;
use super::values;
use crate::failure::Result;
use crate::source::{Located, Place, Text};

pub use puzzlink::is_address;

/// The region of each square.
#[derive(Clone, Debug)]
pub struct Regions {
    /// The size of the grid.
    pub size: Located<Size>,
    /// The label of each square that has one, in reading order.
    pub labels: Vec<(Square, String)>,
    /// The squares drawn as `#`.
    pub holes: Vec<Square>,
    /// How many stars go in each region, where the source says.
    pub stars: Option<u32>,
}

impl Regions {
    /// Reads a grid with a row on each line, or an address.
    pub fn parse(text: &Text) -> Result<Self> {
        if puzzlink::is_address(text) {
            return puzzlink::decode(&text.trimmed());
        }
        // A spreadsheet saves a blank row as its commas.
        let rows = rows(text).filter(|row| !row.chars().all(values::separates));
        Self::from_rows(
            text.place(),
            rows.map(|row| row.place().holds(Self::labels(&row))).collect(),
        )
    }

    /// The labels of a row: between commas, or between spaces, or else one character each.
    pub(super) fn labels(row: &Text) -> Vec<Text> {
        let line = row.trim();
        let labels: Vec<_> =
            if let Some(comma) = [',', ';'].into_iter().find(|&comma| line.contains(comma)) {
                line.split_terminator(comma).map(|label| label.trim().trim_matches('"')).collect()
            } else if line.contains(char::is_whitespace) {
                line.split_whitespace().collect()
            } else {
                line.graphemes(true).collect()
            };
        labels.into_iter().map(|label| row.part(label)).collect()
    }

    pub(super) fn from_rows(whole: &Place, rows: Vec<Located<Vec<Text>>>) -> Result<Self> {
        let size = grid_size(whole, &rows, Vec::len)?;
        let mut regions = Self { size, labels: Vec::new(), holes: Vec::new(), stars: None };
        for (rank, row) in (0..regions.size.value.height).rev().zip(rows) {
            for (file, label) in (0..).zip(row.value) {
                let square = Square::new(file, rank);
                match label.trim().replace(is_glyph_style, "").as_str() {
                    "" => {
                        return Err(label
                            .error(format!("the square {square} has no label"))
                            .help("write `#` for a hole"));
                    }
                    "#" => regions.holes.push(square),
                    label => regions.labels.push((square, label.to_owned())),
                }
            }
        }
        Ok(regions)
    }
}
