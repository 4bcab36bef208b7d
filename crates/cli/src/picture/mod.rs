//! Pictures: a [`Sheet`] of solutions, a [`heat_map`] and a [`Chart`].
//!
//! Each is laid out once, as a `drawing` of outlines on a `page`, and `svg` and `png` only write
//! that down. Letters are outlines too, so the two agree, and neither needs a font.

mod board;
mod chart;
mod drawing;
mod font;
mod heat;
mod magnitude;
mod page;
mod pieces;
mod png;
mod sheet;
mod svg;

use std::io::{self, Write};

pub use chart::{Chart, Reading};
pub use heat::{check_size, heat_map};
pub use sheet::Sheet;

use self::drawing::Drawing;
use crate::formats::Format;
use crate::output::console;

/// A finished picture.
pub struct Picture {
    /// What it is called, for those who cannot see it. This and the description are raw text.
    title: String,
    /// What it shows, likewise.
    description: String,
    width: f32,
    height: f32,
    drawing: Drawing,
}

impl Picture {
    /// Writes it as PNG if that is the format, and else as SVG.
    pub fn write(&self, out: &mut impl Write, format: Format) -> io::Result<()> {
        if self.drawing.lacks_glyphs() {
            console::hint("the picture's font lacks some characters, which are drawn as boxes");
        }
        match format {
            Format::Png => out.write_all(&png::encode(self)?),
            _ => out.write_all(svg::encode(self).as_bytes()),
        }
    }
}
