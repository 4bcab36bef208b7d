//! Squares in colour.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::Painter;
use crate::diagram::{Cell, Diagram, Ground, SHADES};

// Fixed colours of the 256, so that a board looks the same on light and dark terminals.
pub const LIGHT: Ansi256Color = Ansi256Color(223);
pub const DARK: Ansi256Color = Ansi256Color(173);
pub const REGIONS: [u8; SHADES] = [217, 153, 157, 229, 183, 215, 116, 252, 218, 149, 111, 180];
pub const HOLE: Ansi256Color = Ansi256Color(244);
pub const WALL: Ansi256Color = Ansi256Color(239);
pub const MORTAR: Ansi256Color = Ansi256Color(248);
pub const LABEL: Ansi256Color = Ansi256Color(241);
pub const PIECE: Ansi256Color = Ansi256Color(16);
pub const GIVEN: Ansi256Color = Ansi256Color(20);
pub const MARK: Ansi256Color = Ansi256Color(124);

/// A square is its region's label, its piece, and padding. A given piece stands in round brackets
/// and a marked one in square brackets, as far as there is room.
pub fn paint(canvas: &mut String, painter: &Painter, diagram: &Diagram, cell: &Cell) {
    let ground = match (cell.ground, cell.region) {
        (Ground::Hole, _) => Style::new(),
        (Ground::Wall, _) => Style::new().bg_color(Some(WALL.into())),
        (_, Some(region)) => Style::new()
            .bg_color(Some(Ansi256Color(REGIONS[diagram.regions()[region].shade]).into())),
        (Ground::Light, None) => Style::new().bg_color(Some(LIGHT.into())),
        (Ground::Dark, None) => Style::new().bg_color(Some(DARK.into())),
    };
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
