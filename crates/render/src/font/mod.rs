//! Turns text into outlines. DejaVu Sans is built into the program, and other fonts fill in what it lacks.

mod face;
#[cfg(not(target_family = "wasm"))]
mod shaping;
#[cfg(not(target_family = "wasm"))]
mod system;

use standoff_text::wording::printable;
use tiny_skia::Transform;
use unicode_segmentation::UnicodeSegmentation;

pub use self::face::{EM, Font, Glyph, HOST_FONT};

/// Half the height of a capital, in ems.
const HALF_CAPITAL: f32 = 0.365;

/// No line has room for more characters, so a longer text need not be measured.
const LONGEST: usize = 600;

/// One line of text, in units of which an em has [`EM`].
#[derive(Clone)]
pub struct Line {
    /// What it says.
    pub text: String,
    /// From the left, each with its distance from the start.
    pub glyphs: Vec<(Glyph, f32)>,
    advance: f32,
}

impl Line {
    pub fn new(text: &str) -> Self {
        let text = printable(text).into_owned();
        #[cfg(not(target_family = "wasm"))]
        if !is_built_in(&text) || Font::chosen().is_some() {
            let (glyphs, advance) = shaping::shape(&text);
            return Self { text, glyphs, advance };
        }
        let (mut glyphs, mut advance) = (Vec::<(Glyph, f32)>::new(), 0.0);
        for glyph in text.chars().filter(|&c| !is_invisible(c)).map(Glyph::built_in) {
            advance += glyphs.last().map_or(0.0, |(before, _)| before.kerning(&glyph));
            let start = advance;
            advance += glyph.advance();
            glyphs.push((glyph, start));
        }
        Self { text, glyphs, advance }
    }

    /// The characters that no font has.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        self.glyphs
            .iter()
            .filter(|(glyph, _)| glyph.is_box())
            .flat_map(|(glyph, _)| glyph.text.chars())
    }

    pub fn width(&self, size: f32) -> f32 {
        self.advance * size / EM
    }

    /// From the font's units to a line that starts at a point, level with its capitals' middle.
    pub fn placed((x, y): (f32, f32), size: f32) -> Transform {
        let scale = size / EM;
        Transform::from_row(scale, 0.0, 0.0, -scale, x, y + HALF_CAPITAL * size)
    }
}

/// Whether the built-in font can set the text letter by letter, so that it looks the same on every machine.
pub fn is_built_in(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii() || is_invisible(c) || !Glyph::built_in(c).is_box())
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

/// Joiners and variation selectors.
fn is_invisible(character: char) -> bool {
    matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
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
