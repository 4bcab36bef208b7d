//! Paints a picture into pixels.

use std::io;

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::drawing::{Colour, Drawing, Mark};
use super::{Picture, font};

/// Pixels to a unit, for print and for dense screens.
const DENSITY: f32 = 2.0;

/// A larger picture is painted less densely. This many pixels take 64 MB.
const MOST_PIXELS: f32 = 16e6;

impl Picture {
    /// The picture as the bytes of a PNG file.
    pub fn png(&self) -> io::Result<Vec<u8>> {
        let density = DENSITY.min((MOST_PIXELS / (self.width * self.height)).sqrt());
        let [width, height] = [self.width, self.height].map(|side| (side * density) as u32);
        let mut pixels = Pixmap::new(width, height).ok_or(io::ErrorKind::OutOfMemory)?;
        pixels.fill(Color::WHITE);
        paint(&mut pixels, &self.drawing, Transform::from_scale(density, density));
        pixels.encode_png().map_err(io::Error::other)
    }
}

fn paint(pixels: &mut Pixmap, drawing: &Drawing, view: Transform) {
    for mark in &drawing.marks {
        match mark {
            Mark::Fill(path, colour) => {
                pixels.fill_path(path, &ink(*colour), FillRule::Winding, view, None);
            }
            Mark::Tiles(path, colour) => {
                let ink = Paint { anti_alias: false, ..ink(*colour) };
                pixels.fill_path(path, &ink, FillRule::Winding, view, None);
            }
            Mark::Stroke(path, colour, width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: *width, line_cap, line_join, ..Stroke::default() };
                pixels.stroke_path(path, &ink(*colour), &stroke, view, None);
            }
            Mark::Stamp(other, place) => paint(pixels, other, view.pre_concat(*place)),
            Mark::Words(line, colour, place) => {
                for &(glyph, x) in &line.glyphs {
                    let Some(path) = font::outline(glyph) else { continue };
                    let view = view.pre_concat(*place).pre_translate(x, 0.0);
                    pixels.fill_path(&path, &ink(*colour), FillRule::Winding, view, None);
                }
            }
        }
    }
}

fn ink(colour: Colour) -> Paint<'static> {
    let ([red, green, blue], mut paint) = (colour.channels(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
