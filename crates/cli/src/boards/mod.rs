//! Writes the solutions of a puzzle in the format that was asked for.

mod look;
pub mod text;

use std::io::{self, Write};

use standoff_core::{Placement, Puzzle, Square};
use standoff_render::{Picture, Sheet};
use standoff_text::failure::{Failure, Result};
use standoff_text::question::Solution;
use standoff_text::write::diagram::{Diagram, MOST_SQUARES};
use standoff_text::write::{Format, ascii, fen, json, squares};

pub use look::Look;

/// A writer of solutions, with all that is the same for each worked out once.
pub struct Boards {
    style: Style,
    is_first: bool,
}

enum Style {
    Text(Diagram, text::Painter),
    /// Text, for a board too large to draw.
    Undrawn,
    Ascii(Diagram),
    Squares,
    Fen,
    Picture(Sheet),
    Json,
}

impl Boards {
    /// The formats that show a board.
    pub const FORMATS: &[Format] = &[
        Format::Text,
        Format::Ascii,
        Format::Squares,
        Format::Fen,
        Format::Json,
        Format::Svg,
        Format::Png,
        Format::Pdf,
    ];

    /// Fails if the format cannot hold the puzzle's board.
    pub fn new(puzzle: &Puzzle, format: Format, look: Look) -> Result<Self> {
        let style = match format {
            Format::Ascii => Style::Ascii(Diagram::new(puzzle).ok_or_else(|| {
                Failure::limit(format!(
                    "{} is past the limit of {MOST_SQUARES} squares for ascii",
                    puzzle.board()
                ))
                .help("--format squares and json hold any board")
            })?),
            Format::Squares => Style::Squares,
            Format::Fen => Style::Fen,
            _ if format.is_picture() => Style::Picture(Sheet::new(puzzle)?),
            Format::Json => Style::Json,
            _ => return Ok(Self::text(puzzle, look)),
        };
        Ok(Self { style, is_first: true })
    }

    /// Text, which lists the squares where the board is too large to draw.
    pub fn text(puzzle: &Puzzle, look: Look) -> Self {
        let is_small = puzzle.board().width().max(puzzle.board().height()) <= text::LONGEST_SIDE;
        let drawn = is_small
            .then(|| Diagram::new(puzzle))
            .flatten()
            .and_then(|diagram| Some((text::Painter::new(&diagram, look)?, diagram)));
        Self {
            style: drawn.map_or(Style::Undrawn, |(painter, diagram)| Style::Text(diagram, painter)),
            is_first: true,
        }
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

    /// Writes one solution.
    pub fn write(&mut self, out: &mut impl Write, solution: &Solution) -> io::Result<()> {
        let placement = solution.placement;
        match &mut self.style {
            Style::Text(..) | Style::Undrawn => {
                self.write_titled(out, &solution.title(), placement, &[])
            }
            Style::Ascii(diagram) => {
                if !std::mem::take(&mut self.is_first) {
                    writeln!(out)?;
                }
                diagram.show(placement);
                ascii::write(out, diagram)
            }
            Style::Squares => squares::write(out, placement),
            Style::Fen => fen::write(out, placement),
            Style::Picture(sheet) => {
                sheet.add(solution);
                Ok(())
            }
            Style::Json => json::write(out, solution),
        }
    }

    /// Fails if the format cannot hold another solution.
    pub fn check_room(&self) -> Result<()> {
        let Style::Picture(sheet) = &self.style else { return Ok(()) };
        sheet.check_room()
    }

    /// What had to wait for the last solution: a picture, under the puzzle's name. `selection` says
    /// which solutions it shows.
    pub fn picture(&self, name: Option<&str>, selection: &str) -> Option<Picture> {
        let Style::Picture(sheet) = &self.style else { return None };
        Some(sheet.draw(name, selection))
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
