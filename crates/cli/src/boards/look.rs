//! Colour and room.

/// What a destination can show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Whether to use colour and chess glyphs.
    pub colour: bool,
    /// The width of the terminal, if it is one.
    pub columns: Option<usize>,
}
