//! Squares in colour.

use std::fmt::Write;

use anstyle::{Ansi256Color, RgbColor, Style};
use standoff_text::write::diagram::{Cell, Diagram, Ground};
use unicode_width::UnicodeWidthStr;

use super::Painter;

// Fixed colours of the 256, so that a board looks the same on light and dark terminals.
const LIGHT: Ansi256Color = Ansi256Color(223);
const MEDIUM: Ansi256Color = Ansi256Color(180);
const DARK: Ansi256Color = Ansi256Color(173);
pub const HOLE: Ansi256Color = Ansi256Color(244);
const WALL: Ansi256Color = Ansi256Color(239);
pub const MORTAR: Ansi256Color = Ansi256Color(248);
pub const CLUE: Ansi256Color = Ansi256Color(231);
pub const LABEL: Ansi256Color = Ansi256Color(241);
pub const PIECE: Ansi256Color = Ansi256Color(16);
pub const GIVEN: Ansi256Color = Ansi256Color(20);
pub const MARK: Ansi256Color = Ansi256Color(124);

/// The colour of a square itself. A hole has none.
pub fn background(diagram: &Diagram, cell: &Cell) -> Option<Ansi256Color> {
    Some(match (cell.ground, cell.region) {
        (Ground::Hole, _) => return None,
        (Ground::Wall, _) => WALL,
        (_, Some(region)) => shade(diagram, region),
        (Ground::Light, None) => LIGHT,
        (Ground::Medium, None) => MEDIUM,
        (Ground::Dark, None) => DARK,
    })
}

fn shade(diagram: &Diagram, region: usize) -> Ansi256Color {
    let [_, red, green, blue] = diagram.regions()[region].colour.to_be_bytes();
    // The palette is too coarse for pale colours, which would all turn grey, so they are deepened.
    let darkest = red.min(green).min(blue);
    let deepened = |channel: u8| match darkest {
        0xb0.. => u8::MAX - (u8::MAX - channel) / 2 * 3,
        _ => channel,
    };
    anstyle_lossy::rgb_to_xterm(RgbColor(deepened(red), deepened(green), deepened(blue)))
}

pub fn ground(diagram: &Diagram, cell: &Cell) -> Style {
    Style::new().bg_color(background(diagram, cell).map(Into::into))
}

/// The colour of a square's region, whatever is on the square.
pub fn of_region(diagram: &Diagram, cell: &Cell) -> Style {
    Style::new().bg_color(cell.region.map(|region| shade(diagram, region).into()))
}

/// The three characters of a square. A given piece stands in round brackets, and a marked one in
/// square brackets.
pub fn face(diagram: &Diagram, cell: &Cell) -> (Style, [char; 3]) {
    let figure = cell.piece.map(|kind| &diagram.figures()[kind]);
    let (ink, characters) =
        match (figure.map(|figure| figure.glyph.unwrap_or(figure.symbol)), cell.ground) {
            (Some(glyph), _) if cell.marked => (MARK, ['[', glyph, ']']),
            (Some(glyph), _) if cell.given => (GIVEN, ['(', glyph, ')']),
            (Some(glyph), _) => (PIECE, [' ', glyph, ' ']),
            (None, Ground::Hole) => (HOLE, [' ', '×', ' ']),
            (None, Ground::Wall) if cell.clue.is_some() => (CLUE, [' ', diagram.symbol(cell), ' ']),
            (None, Ground::Wall) => (MORTAR, ['#', '#', '#']),
            (None, _) if cell.marked => (MARK, [' ', '•', ' ']),
            (None, _) if cell.target => (LABEL, [' ', '○', ' ']),
            (None, _) => (PIECE, [' '; 3]),
        };
    (ground(diagram, cell).fg_color(Some(ink.into())).bold(), characters)
}

/// A square is its region's label, its face, and padding, as far as there is room.
pub fn paint(canvas: &mut String, painter: &Painter, diagram: &Diagram, cell: &Cell) {
    let (style, [open, middle, close]) = face(diagram, cell);
    let label_width = painter.labels.first().map_or(1, |label| label.width());
    let (before, before_ink) = match cell.region {
        Some(region) => (painter.labels[region].clone(), Some(LABEL.into())),
        None => (format!("{open:>label_width$}"), style.get_fg_color()),
    };
    let room = painter.pitch.saturating_sub(label_width + middle.to_string().width());
    // A label takes the place of the opening bracket.
    let close = if cell.region.is_some() && cell.piece.is_some() { ' ' } else { close };
    let after: String = [close, ' '].into_iter().take(room).collect();
    let label_style = ground(diagram, cell).fg_color(before_ink);
    // Writing to a string cannot fail.
    _ = write!(canvas, "{label_style}{before}{style}{middle}{after}{style:#}");
}
