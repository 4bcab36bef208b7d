//! A picture that is ready to be written.

use super::drawing::Drawing;

/// A finished picture.
pub struct Picture {
    /// What it is called, for those who cannot see it. This and the description are raw text.
    pub(crate) title: String,
    /// What it shows, likewise.
    pub(crate) description: String,
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) drawing: Drawing,
}

impl Picture {
    /// Whether some character is drawn as a box.
    pub fn lacks_glyphs(&self) -> bool {
        self.drawing.lacks_glyphs()
    }
}
