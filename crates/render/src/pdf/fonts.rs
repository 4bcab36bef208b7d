//! Lettering as real text: Type 3 fonts made of the outlines that are used, each with a map back to
//! Unicode for searching and copying. A character that is drawn as a box still maps to itself.

use std::collections::HashMap;

use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Finish, Name, Rect, Ref, Str};
use tiny_skia::Transform;

use super::objects::{Objects, name, trace};
use crate::font::{EM, Glyph, Line};

/// A code is one byte.
const CODES: usize = 256;

#[derive(Default)]
pub struct Fonts {
    /// Each with its glyphs, in the order of their codes.
    fonts: Vec<(Ref, Vec<Glyph>)>,
    codes: HashMap<Glyph, (Ref, u8)>,
}

impl Fonts {
    /// Sets a line of text, and returns the fonts that it took.
    pub fn show(
        &mut self,
        content: &mut Content,
        line: &Line,
        place: &Transform,
        objects: &mut Objects,
    ) -> Vec<Ref> {
        let (em, mut end, mut letters) = (EM, 0.0, Vec::new());
        for (glyph, x) in &line.glyphs {
            let (font, code) = self.code(glyph, objects);
            letters.push((font, code, end - x));
            end = x + glyph.advance();
        }
        content.begin_text();
        content.set_text_matrix([place.sx * em, 0.0, 0.0, place.sy * em, place.tx, place.ty]);
        for run in letters.chunk_by(|a, b| a.0 == b.0) {
            let mut shown = content.set_font(Name(&name(run[0].0)), 1.0).show_positioned();
            let mut items = shown.items();
            for unkerned in run.chunk_by(|_, &(.., kerning)| kerning == 0.0) {
                let codes: Vec<_> = unkerned.iter().map(|&(_, code, _)| code).collect();
                items.adjust(unkerned[0].2 * 1000.0 / em).show(Str(&codes));
            }
        }
        content.end_text();
        letters.into_iter().map(|(font, ..)| font).collect()
    }

    fn code(&mut self, glyph: &Glyph, objects: &mut Objects) -> (Ref, u8) {
        let number = self.codes.len() / CODES;
        *self.codes.entry(glyph.clone()).or_insert_with(|| {
            if number == self.fonts.len() {
                self.fonts.push((objects.reserve(), Vec::new()));
            }
            let (font, glyphs) = &mut self.fonts[number];
            glyphs.push(glyph.clone());
            (*font, (glyphs.len() - 1) as u8)
        })
    }

    pub fn write(&self, objects: &mut Objects) {
        self.fonts.iter().for_each(|(id, glyphs)| write_font(objects, *id, glyphs));
    }
}

fn write_font(objects: &mut Objects, id: Ref, glyphs: &[Glyph]) {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut unicode = UnicodeCmap::<u8>::new(Name(b"Adobe-Identity-UCS"), system);
    for (code, glyph) in (0..=u8::MAX).zip(glyphs) {
        // A reader would take the code of a glyph that is not listed for its character.
        let text = if glyph.text.is_empty() { "\u{200b}" } else { &glyph.text };
        unicode.pair_with_multiple(code, text.chars());
    }
    let unicode = objects.stream(&unicode.finish());
    let shapes: Vec<_> = glyphs.iter().map(|glyph| objects.stream(&shape(glyph))).collect();
    let names: Vec<_> = (0..glyphs.len()).map(|code| glyph_name(glyphs, code)).collect();
    let names = || names.iter().map(|name| Name(name.as_bytes()));

    let (em, mut font) = (EM, objects.file.type3_font(id));
    font.bbox(Rect::new(-em, -em / 2.0, 2.0 * em, 1.25 * em))
        .matrix([1.0 / em, 0.0, 0.0, 1.0 / em, 0.0, 0.0])
        .first_char(0)
        .last_char((glyphs.len() - 1) as u8)
        .widths(glyphs.iter().map(Glyph::advance))
        .to_unicode(unicode);
    font.encoding_custom().differences().consecutive(0, names());
    font.char_procs().pairs(names().zip(shapes));
    font.finish();
}

/// Poppler judges the size of a Type 3 font by the width of a glyph that is named as a letter.
fn glyph_name(glyphs: &[Glyph], code: usize) -> String {
    let text = &glyphs[code].text;
    let is_first = glyphs[..code].iter().all(|other| other.text != *text);
    match text.parse::<char>() {
        Ok(letter) if letter.is_ascii_alphabetic() && is_first => letter.into(),
        _ => format!("g{code}"),
    }
}

/// The stream that paints a glyph in the colour of the text.
fn shape(glyph: &Glyph) -> Vec<u8> {
    let (mut content, advance) = (Content::new(), glyph.advance());
    match glyph.outline() {
        Some(path) => {
            let edge = path.bounds();
            content.start_shape_glyph(
                advance,
                edge.left(),
                edge.top(),
                edge.right(),
                edge.bottom(),
            );
            trace(&mut content, &path).fill_nonzero()
        }
        None => content.start_shape_glyph(advance, 0.0, 0.0, 0.0, 0.0),
    };
    content.finish().into_vec()
}
