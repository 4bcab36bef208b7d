//! Colour and room.

use std::io::{self, Write};

use standoff_core::Board;
use standoff_text::wording::printable;
use standoff_text::write::diagram::Layout;

/// The width that is assumed of a file or a pipe, and the part of any width that the ranks' numbers take.
const USUAL_COLUMNS: usize = 80;
const MARGIN: usize = 4;

/// What a destination can show.
#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    /// Whether to use colour and chess glyphs.
    pub colour: bool,
    /// The width of the terminal, if it is one.
    pub columns: Option<usize>,
}

impl Look {
    /// The layout with as many layers side by side as there is room for, at `pitch` columns a square.
    pub fn layout(self, board: &Board, pitch: usize) -> Option<Layout> {
        let room = self.columns.unwrap_or(USUAL_COLUMNS).saturating_sub(MARGIN) / pitch;
        Layout::within(board, room as u32)
    }

    /// Writes sentences after a head. On a terminal they are broken into lines that keep clear of it.
    pub fn write_wrapped(self, out: &mut impl Write, head: &str, text: &str) -> io::Result<()> {
        let indent = " ".repeat(head.trim_start_matches('\n').len());
        let room = self.columns.map_or(usize::MAX, |all| all.min(100).saturating_sub(indent.len()));
        let lines = textwrap::fill(&printable(text), room.max(20));
        writeln!(out, "{head}{}", lines.replace('\n', &format!("\n{indent}")))
    }
}
