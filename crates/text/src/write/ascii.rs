//! A bare grid. That of a rectangle is valid as a `layout`.

use std::io::{self, Write};

use crate::write::diagram::{Diagram, Stencil};

/// Writes the ranks, from the top.
pub fn write(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    write_through(out, diagram, &Stencil::bare(diagram.layout()))
}

/// The same through the diagram's [`Stencil::bare`], which a long listing makes only once.
pub fn write_through(out: &mut impl Write, diagram: &Diagram, stencil: &Stencil) -> io::Result<()> {
    let mut text = String::with_capacity(3 * diagram.cells().len());
    stencil.fill(&mut text, diagram.cells(), |text, cell| text.extend([diagram.symbol(cell), ' ']));
    out.write_all(text.as_bytes())
}
