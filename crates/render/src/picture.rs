//! A picture that is ready to be written.

use std::fmt;

use standoff_text::failure::Result;

use super::drawing::Drawing;
use super::paper::Paper;
use super::print;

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
    /// The same content on pages. With none, the image is fitted to one page.
    pub(crate) pages: Vec<Drawing>,
    pub(crate) paper: Paper,
}

impl Picture {
    /// Whether some character is drawn as a box, since no font has it.
    pub fn lacks_glyphs(&self) -> bool {
        !self.drawing.missing().is_empty()
    }

    /// Fails if a letter of some script is drawn as a box. A missing emoji or other sign is let pass.
    pub fn require_letters(&self) -> Result<()> {
        print::refuse_missing(self.drawing.missing().into_iter())
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Picture").field("title", &self.title).finish_non_exhaustive()
    }
}
