//! Writes the solutions of a puzzle in the format that was asked for.

mod look;
pub mod text;

use std::io::{self, Write};

use standoff_core::{Placement, Puzzle, Square};
use standoff_request::questions::solve::Solution;
use standoff_text::write::diagram::{Diagram, Stencil};
use standoff_text::write::{Format, ascii, fen, squares};

pub use look::Look;

/// A writer of solutions, with all that is the same for each worked out once.
pub struct Boards {
    style: Style,
    is_first: bool,
}

enum Style {
    Text(Diagram, Box<text::Painter>),
    /// Text, for a board too large to draw.
    Undrawn,
    Ascii(Diagram, Stencil),
    Squares,
    Fen,
}

impl Boards {
    pub fn new(puzzle: &Puzzle, format: Format, look: Look) -> Self {
        let style = match format {
            Format::Ascii => Diagram::new(puzzle).map_or(Style::Undrawn, |diagram| {
                let stencil = Stencil::bare(diagram.layout());
                Style::Ascii(diagram, stencil)
            }),
            Format::Squares => Style::Squares,
            Format::Fen => Style::Fen,
            _ => return Self::text(puzzle, look),
        };
        Self { style, is_first: true }
    }

    /// Text, which lists the squares where the board is too large to draw.
    pub fn text(puzzle: &Puzzle, look: Look) -> Self {
        let layout = look.layout(puzzle.board(), if look.colour { 3 } else { 2 });
        let layout = layout.filter(|layout| layout.longest_side() <= text::LONGEST_SIDE);
        let diagram = layout.map(|layout| Diagram::laid_out(puzzle, layout));
        let drawn =
            |diagram| text::Painter::new(&diagram, look).map(|it| Style::Text(diagram, it.into()));
        Self { style: diagram.and_then(drawn).unwrap_or(Style::Undrawn), is_first: true }
    }

    /// The same, with a player's crosses.
    pub fn with_crosses(mut self, squares: &[Square]) -> Self {
        if let Style::Text(diagram, _) = &mut self.style {
            diagram.cross(squares);
        }
        self
    }

    /// Whether text falls back on a list of squares.
    pub fn is_undrawn(&self) -> bool {
        matches!(self.style, Style::Undrawn)
    }

    /// Writes the weights of the squares, if the board has any and is drawn as text.
    pub fn write_weights(&self, out: &mut impl Write) -> io::Result<()> {
        let Style::Text(diagram, _) = &self.style else { return Ok(()) };
        text::write_weights(out, diagram)
    }

    /// Writes one solution.
    pub fn write(&mut self, out: &mut impl Write, solution: &Solution) -> io::Result<()> {
        let placement = solution.placement.0;
        match &mut self.style {
            Style::Text(..) | Style::Undrawn => {
                self.write_titled(out, &solution.title(), placement, &[])
            }
            Style::Ascii(diagram, stencil) => {
                if !std::mem::take(&mut self.is_first) {
                    writeln!(out)?;
                }
                diagram.show(placement);
                ascii::write_through(out, diagram, stencil)
            }
            Style::Squares => squares::write(out, placement),
            Style::Fen => fen::write(out, placement),
        }
    }

    /// Writes a placement as text under a title, with some squares marked.
    pub fn write_titled(
        &mut self,
        out: &mut impl Write,
        title: &str,
        placement: &Placement,
        marked: &[Square],
    ) -> io::Result<()> {
        let gap = if std::mem::take(&mut self.is_first) { "" } else { "\n" };
        writeln!(out, "{gap}{title}")?;
        let Style::Text(diagram, painter) = &mut self.style else {
            return squares::write(out, placement);
        };
        diagram.show(placement);
        diagram.mark(marked);
        painter.write(out, diagram)
    }
}
