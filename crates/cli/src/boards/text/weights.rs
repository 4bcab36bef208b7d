//! The weights as a grid of their own, since a square has room for only one character.

use std::io::{self, Write};

use standoff_text::write::diagram::{Cell, Diagram, Stencil};

/// Writes them under a heading, if the board has any. A hole or a wall keeps its symbol.
pub fn write_weights(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    if diagram.cells().iter().all(|cell| cell.weight.is_none()) {
        return Ok(());
    }
    // The digit of a clue would pass for a weight.
    let gap = |cell: &Cell| diagram.symbol(&Cell { clue: None, piece: None, ..*cell }).to_string();
    let entry = |cell: &Cell| cell.weight.map_or_else(|| gap(cell), |weight| weight.to_string());
    let entries = Vec::from_iter(diagram.cells().iter().map(entry));
    write!(out, "Weights\n{}", Stencil::of_entries(diagram.layout(), &entries))
}
