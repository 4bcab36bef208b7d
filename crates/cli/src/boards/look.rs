//! Colour and room.

use std::io::{self, Write};

use standoff_text::wording::printable;

/// What a destination can show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Whether to use colour and chess glyphs.
    pub colour: bool,
    /// The width of the terminal, if it is one.
    pub columns: Option<usize>,
}

impl Look {
    /// Writes sentences after a head. On a terminal they are broken into lines that keep clear of it.
    pub fn write_wrapped(self, out: &mut impl Write, head: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(head.trim_start_matches('\n').len());
        let room = self.columns.map_or(usize::MAX, |all| all.min(100).saturating_sub(indent.len()));
        let lines = textwrap::fill(&printable(text), room.max(20));
        writeln!(out, "{head}{}", lines.replace('\n', &format!("\n{indent}")))
    }
}
