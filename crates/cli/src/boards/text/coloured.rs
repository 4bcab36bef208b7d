//! Squares in colour.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use standoff_format::write::diagram::{Cell, Diagram, Ground, SHADES};
use unicode_width::UnicodeWidthStr;

use super::Painter;

// Fixed colours of the 256, so that a board looks the same on light and dark terminals.
const LIGHT: Ansi256Color = Ansi256Color(223);
const DARK: Ansi256Color = Ansi256Color(173);
const REGIONS: [u8; SHADES] = [217, 153, 157, 229, 183, 215, 116, 252, 218, 149, 111, 180];
pub const HOLE: Ansi256Color = Ansi256Color(244);
const WALL: Ansi256Color = Ansi256Color(239);
pub const MORTAR: Ansi256Color = Ansi256Color(248);
pub const LABEL: Ansi256Color = Ansi256Color(241);
pub const PIECE: Ansi256Color = Ansi256Color(16);
pub const GIVEN: Ansi256Color = Ansi256Color(20);
pub const MARK: Ansi256Color = Ansi256Color(124);

/// The colour of a square itself. A hole has none.
pub fn background(diagram: &Diagram, cell: &Cell) -> Option<Ansi256Color> {
    Some(match (cell.ground, cell.region) {
        (Ground::Hole, _) => return None,
        (Ground::Wall, _) => WALL,
        (_, Some(region)) => Ansi256Color(REGIONS[diagram.regions()[region].shade]),
        (Ground::Light, None) => LIGHT,
        (Ground::Dark, None) => DARK,
    })
}

/// A square is its region's label, its piece, and padding. A given piece stands in round brackets
/// and a marked one in square brackets, as far as there is room.
pub fn paint(canvas: &mut String, painter: &Painter, diagram: &Diagram, cell: &Cell) {
    let ground = Style::new().bg_color(background(diagram, cell).map(Into::into));
    let figure = cell.piece.map(|kind| &diagram.figures()[kind]);
    let (ink, [open, middle, close]) =
        match (figure.map(|figure| figure.glyph.unwrap_or(figure.symbol)), cell.ground) {
            (Some(glyph), _) if cell.marked => (MARK, ['[', glyph, ']']),
            (Some(glyph), _) if cell.given => (GIVEN, ['(', glyph, ')']),
            (Some(glyph), _) => (PIECE, [' ', glyph, ' ']),
            (None, Ground::Hole) => (HOLE, [' ', '×', ' ']),
            (None, Ground::Wall) => (MORTAR, ['#', '#', '#']),
            (None, _) if cell.marked => (MARK, [' ', '•', ' ']),
            (None, _) => (PIECE, [' '; 3]),
        };

    let label_width = painter.labels.first().map_or(1, |label| label.width());
    let (before, before_ink) = match cell.region {
        Some(region) => (painter.labels[region].clone(), LABEL),
        None => (format!("{open:>label_width$}"), ink),
    };
    let room = painter.pitch.saturating_sub(label_width + middle.to_string().width());
    // A label takes the place of the opening bracket.
    let close = if cell.region.is_some() && cell.piece.is_some() { ' ' } else { close };
    let after: String = [close, ' '].into_iter().take(room).collect();
    let (label_style, style) =
        (ground.fg_color(Some(before_ink.into())), ground.fg_color(Some(ink.into())).bold());
    // Writing to a string cannot fail.
    _ = write!(canvas, "{label_style}{before}{style}{middle}{after}{style:#}");
}
