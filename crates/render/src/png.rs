//! Paints a picture into pixels.

use std::io::{self, Write};

use standoff_text::Failure;
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, Transform};

use super::Picture;
use super::drawing::{Colour, Drawing, Mark};

/// Pixels to a unit, for print and for dense screens.
const DENSITY: f32 = 2.0;

/// Below this many, the smallest lettering cannot be read.
const BLURRED: f32 = 0.8;

/// A larger picture is painted less densely.
const MOST_PIXELS: f32 = 16e6;

impl Picture {
    /// The picture as the bytes of a PNG file, of at most 16 million pixels.
    pub fn png(&self) -> Result<Vec<u8>, Failure> {
        Ok(self.png_within(u64::MAX)?)
    }

    /// Whether it is so large that a PNG blurs its small print.
    pub fn is_blurred_as_png(&self) -> bool {
        self.density() < BLURRED
    }

    fn density(&self) -> f32 {
        DENSITY.min((MOST_PIXELS / (self.width * self.height)).sqrt())
    }

    /// As [`Self::png`], painted in bands of at most `memory` bytes.
    pub fn png_within(&self, memory: u64) -> io::Result<Vec<u8>> {
        let density = self.density();
        let [width, height] = [self.width, self.height].map(|side| (side * density) as u32);
        let rows = (memory / (4 * u64::from(width))).max(16).min(height.into()) as u32;
        let mut band = Pixmap::new(width, rows).ok_or(io::ErrorKind::OutOfMemory)?;

        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        for top in (0..height).step_by(rows as usize) {
            band.fill(Color::WHITE);
            let view = Transform::from_scale(density, density).post_translate(0.0, -(top as f32));
            paint(&mut band, &self.drawing, view);
            // Every pixel is opaque, so its channels need no scaling back.
            stream.write_all(&band.data()[..(4 * width * rows.min(height - top)) as usize])?;
        }
        stream.finish()?;
        writer.finish()?;
        Ok(file)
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
                for (glyph, x) in &line.glyphs {
                    let Some(path) = glyph.outline() else { continue };
                    let view = view.pre_concat(*place).pre_translate(*x, 0.0);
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
