//! Turns text into the outlines of DejaVu Sans, which is built into the program.

use std::sync::{LazyLock, OnceLock};

use standoff_text::wording::printable;
use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_segmentation::UnicodeSegmentation;

static FACE: LazyLock<Face> = LazyLock::new(|| Face::parse(file(), 0).expect("the font is valid"));

/// Gives the file of DejaVu Sans, where that is not built in.
pub static HOST_FONT: OnceLock<fn() -> Vec<u8>> = OnceLock::new();

fn file() -> &'static [u8] {
    match cfg!(all(feature = "host-font", target_arch = "wasm32")) {
        true => HOST_FONT.get().expect("the host has a font")().leak(),
        false => dejavu::sans::regular(),
    }
}

/// The font's picture of a missing character.
const BOX: GlyphId = GlyphId(0);

/// Half the height of a capital, in ems.
const HALF_CAPITAL: f32 = 0.365;

/// No line has room for more characters, so a longer text need not be measured.
const LONGEST: usize = 600;

/// One line of text, in the font's own units.
#[derive(Clone)]
pub struct Line {
    /// What it says.
    pub text: String,
    /// Each with its distance from the start.
    pub glyphs: Vec<(GlyphId, f32)>,
    /// Whether the font has every character.
    pub is_complete: bool,
    advance: f32,
}

impl Line {
    pub fn new(text: &str) -> Self {
        let text = printable(text).into_owned();
        let (mut glyphs, mut advance) = (Vec::new(), 0.0);
        for glyph in text.chars().filter(|&c| !is_invisible(c)).map(glyph) {
            advance += glyphs.last().map_or(0.0, |&(before, _)| kerning(before, glyph));
            glyphs.push((glyph, advance));
            advance += advance_of(glyph);
        }
        let is_complete = glyphs.iter().all(|&(glyph, _)| glyph != BOX);
        Self { text, glyphs, is_complete, advance }
    }

    /// The character of each of its glyphs.
    pub fn characters(&self) -> impl Iterator<Item = char> {
        self.text.chars().filter(|&c| !is_invisible(c))
    }

    pub fn width(&self, size: f32) -> f32 {
        self.advance * size / em()
    }

    /// From the font's units to a line that starts at a point, level with its capitals' middle.
    pub fn placed((x, y): (f32, f32), size: f32) -> Transform {
        let scale = size / em();
        Transform::from_row(scale, 0.0, 0.0, -scale, x, y + HALF_CAPITAL * size)
    }
}

/// The font's units in an em.
pub fn em() -> f32 {
    FACE.units_per_em().into()
}

/// The width of a glyph, in the font's units.
pub fn advance_of(glyph: GlyphId) -> f32 {
    FACE.glyph_hor_advance(glyph).unwrap_or(0).into()
}

pub fn width(text: &str, size: f32) -> f32 {
    Line::new(text).width(size)
}

/// Breaks text into lines no wider than `room`. What is past the last line becomes `…`.
pub fn wrap(text: &str, size: f32, room: f32, most_lines: usize) -> Vec<String> {
    let text: String = printable(text).chars().take(LONGEST).collect();
    let (mut rest, mut lines) = (text.trim(), Vec::new());
    while !rest.is_empty() {
        if width(rest, size) <= room {
            lines.push(rest.to_owned());
            break;
        }
        let cuts: Vec<_> = rest.grapheme_indices(true).map(|(at, _)| at).skip(1).collect();
        let fitting = cuts.partition_point(|&at| width(&rest[..at], size) + size <= room);
        let cut = cuts.get(fitting.saturating_sub(1)).copied().unwrap_or(rest.len());
        if lines.len() + 1 == most_lines {
            lines.push(format!("{}…", rest[..cut].trim_end()));
            break;
        }
        // A list reads best when it is broken between its items.
        let comma = rest[..cut].rfind(", ").map(|at| at + 1).filter(|&at| at > cut / 2);
        let cut = comma.or(rest[..cut].rfind(' ')).unwrap_or(cut);
        lines.push(rest[..cut].trim_end().to_owned());
        rest = rest[cut..].trim_start();
    }
    lines
}

/// Breaks text of any length into lines no wider than `room`, and leaves nothing out.
pub fn paragraph(text: &str, size: f32, room: f32) -> Vec<String> {
    let (mut lines, mut used) = (Vec::<String>::new(), f32::INFINITY);
    for word in printable(text).split_inclusive(' ') {
        let measured = |part| (part, width(part, size));
        let parts = match measured(word) {
            (_, needed) if needed > room => word.graphemes(true).map(measured).collect(),
            whole => vec![whole],
        };
        for (part, needed) in parts {
            used += needed;
            match lines.last_mut() {
                Some(line) if used <= room => line.push_str(part),
                _ => {
                    lines.push(part.to_owned());
                    used = needed;
                }
            }
        }
    }
    lines.iter().map(|line| line.trim().to_owned()).collect()
}

/// The outline of a glyph, unless it is blank.
pub fn outline(glyph: GlyphId) -> Option<Path> {
    let mut pen = Pen(PathBuilder::new());
    FACE.outline_glyph(glyph, &mut pen)?;
    pen.0.finish()
}

/// Scripts that run from the right count as missing: set from the left they would be nonsense.
fn glyph(character: char) -> GlyphId {
    match character {
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => BOX,
        _ => FACE.glyph_index(character).unwrap_or(BOX),
    }
}

/// Joiners and variation selectors.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
}

fn kerning(left: GlyphId, right: GlyphId) -> f32 {
    let mut tables = FACE.tables().kern.into_iter().flat_map(|kern| kern.subtables);
    tables.find_map(|table| table.glyphs_kerning(left, right)).map_or(0.0, f32::from)
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
        self.0.quad_to(a, b, x, y);
    }

    fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.0.cubic_to(a, b, c, d, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_breaks_at_spaces_and_ends_in_an_ellipsis() {
        let room = width("eight queens", 10.0) + 15.0;
        assert_eq!(wrap("eight queens puzzle", 10.0, room, 2), ["eight queens", "puzzle"]);
        let lines = wrap(&"W".repeat(5000), 10.0, room, 2);
        assert!(lines.len() == 2 && lines[1].ends_with('…'));
        assert!(lines.iter().all(|line| width(line, 10.0) <= room));
    }

    #[test]
    fn a_paragraph_keeps_every_letter() {
        let text = format!("{} {} end", "rank 3 is full, ".repeat(60), "W".repeat(70));
        let lines = paragraph(&text, 10.0, 200.0);
        assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
        assert!(lines.iter().all(|line| width(line, 10.0) <= 200.0));
    }
}
