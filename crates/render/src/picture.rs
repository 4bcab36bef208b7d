//! A picture that is ready to be written.

use std::fmt;

use super::drawing::Drawing;

/// A finished picture, to be written as SVG, PNG or PDF.
pub struct Picture {
    /// What it is called, for those who cannot see it. This and the description are raw text.
    pub(crate) title: String,
    /// What it shows, likewise.
    pub(crate) description: String,
    pub(crate) width: f32,
    pub(crate) height: f32,
    /// All of it, as one image.
    pub(crate) drawing: Drawing,
    /// The same content on A4 paper. With none, the image is fitted to one page.
    pub(crate) pages: Vec<Drawing>,
}

impl Picture {
    /// Whether some character is drawn as a box, since the built-in font lacks it.
    pub fn lacks_glyphs(&self) -> bool {
        self.drawing.lacks_glyphs()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}
