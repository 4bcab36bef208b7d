//! Sets text whose letters join, change places or run from the right, each part in a font that has it.

use itertools::Itertools;
use rustybuzz::{Direction, UnicodeBuffer};
use ttf_parser::GlyphId;
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;

use super::face::{Font, Glyph};
use super::system;

/// The glyphs from the left, each with its distance from the start, and the width of them all.
pub(super) fn shape(text: &str) -> (Vec<(Glyph, f32)>, f32) {
    let (mut glyphs, mut pen) = (Vec::new(), 0.0);
    if text.is_empty() {
        return (glyphs, pen);
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    for run in runs {
        let is_leftward = levels[run.start].is_rtl();
        // Each word is shaped alone, so that it can have a script of its own.
        let letters =
            text[run].graphemes(true).chunk_by(|letter| (font_for(letter), *letter == " "));
        let mut words = letters
            .into_iter()
            .map(|((font, _), word)| (font, word.collect::<String>()))
            .collect_vec();
        if is_leftward {
            words.reverse();
        }
        for (font, word) in words {
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(&word);
            buffer.set_direction(if is_leftward {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            let shaped = rustybuzz::shape(&rustybuzz::Face::from_face(font.0.clone()), &[], buffer);
            let starts =
                shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect_vec();
            for (at, (info, position)) in
                shaped.glyph_infos().iter().zip(shaped.glyph_positions()).enumerate()
            {
                let end = starts
                    .iter()
                    .copied()
                    .filter(|&start| start > starts[at])
                    .min()
                    .unwrap_or(word.len());
                let text =
                    if starts[..at].contains(&starts[at]) { "" } else { &word[starts[at]..end] };
                let glyph = Glyph {
                    font,
                    id: GlyphId(info.glyph_id as u16),
                    rise: position.y_offset,
                    text: text.into(),
                };
                glyphs.push((glyph, pen + position.x_offset as f32 * font.scale()));
                pen += position.x_advance as f32 * font.scale();
            }
        }
    }
    (glyphs, pen)
}

/// Where no font has a letter, the built-in one draws a box.
fn font_for(letter: &str) -> Font {
    let mut preferred = Font::chosen().into_iter().chain([Font::built_in()]);
    let found = preferred.find(|font| system::covers(font.0, letter));
    found.or_else(|| system::covering(letter)).unwrap_or_else(Font::built_in)
}
