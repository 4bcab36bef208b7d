//! The numbers above a grid that give its size, and perhaps its stars.

use super::grid::most_stars;
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

/// What the lines above a grid say of it.
#[derive(Default)]
pub(super) struct Heading<'a> {
    pub(super) stars: Option<u32>,
    /// Whether they give its size.
    pub(super) has_size: bool,
    /// The lines that say something else.
    pub(super) titles: Vec<&'a str>,
}

/// Fails if the lines give another size than the grid has.
pub(super) fn read<'a>(text: &Text, lines: &[&'a str], size: Size) -> Result<Heading<'a>> {
    let lines = Vec::from_iter(lines.iter().copied().filter(|line| !is_separator_line(line)));
    let (header, titles): (Vec<&str>, Vec<&str>) =
        lines.iter().partition(|line| numbers(line).is_some());
    let Size { width, height } = size;
    let is_side = |side: u32| side == width && side == height;
    let stars = match Vec::from_iter(header.iter().flat_map(|line| numbers(line)).flatten())[..] {
        [ranks, files] if (ranks, files) == (height, width) => None,
        [side] if is_side(side) => None,
        [ranks, files, regions] if [ranks, files, regions].into_iter().all(is_side) => None,
        [ranks, files, stars] if (ranks, files) == (height, width) => Some(stars),
        [stars, ranks, files] if (ranks, files) == (height, width) => Some(stars),
        [stars, side] | [side, stars] if is_side(side) && stars <= most_stars(size) => Some(stars),
        [ranks @ 2..100, files @ 2..100, 1..10] if ranks == files => {
            let message = format!("this header says {files}x{ranks}, but the grid below is {size}");
            return Err(text.part(header[0]).error(message));
        }
        // No number, or that of a level, or a date.
        _ => return Ok(Heading { titles: lines, ..Heading::default() }),
    };
    Ok(Heading { stars, has_size: true, titles })
}

/// The numbers of a line that has nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<u32>> {
    let fields = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty());
    fields.map(|field| field.trim_matches('"').parse().ok()).collect()
}

/// Whether it is the `sep=;` of a spreadsheet.
fn is_separator_line(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).to_lowercase().starts_with("sep=")
}
