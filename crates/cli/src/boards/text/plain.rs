//! Squares as the characters of a layout, with `*` for an empty one that is marked.

use standoff_text::write::diagram::{Cell, Diagram, Stencil};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Painter;

pub fn symbol(diagram: &Diagram, cell: &Cell) -> char {
    match diagram.symbol(cell) {
        '.' if cell.marked => '*',
        symbol => symbol,
    }
}

pub fn paint(canvas: &mut String, painter: &Painter, diagram: &Diagram, cell: &Cell) {
    let symbol = symbol(diagram, cell);
    canvas.push(symbol);
    for _ in symbol.width().unwrap_or(1)..painter.pitch {
        canvas.push(' ');
    }
}

/// The labels as a grid of their own, since beside the pieces both would be letters.
pub fn regions(painter: &Painter, diagram: &Diagram, pitch: usize) -> String {
    let mut grid = String::new();
    Stencil::new(diagram.layout(), pitch, 0).fill(&mut grid, diagram.cells(), |grid, cell| {
        let label = cell.region.map_or("#", |region| &painter.labels[region]);
        grid.push_str(label);
        grid.push_str(&" ".repeat(pitch.saturating_sub(label.width())));
    });
    grid
}
