//! The weights as a grid of their own, since a square has room for only one character.

use std::io::{self, Write};

use standoff_core::Square;
use standoff_text::write::diagram::{Cell, Diagram};

/// Writes them under a heading, if the board has any. A hole or a wall keeps its symbol.
pub fn write_weights(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    if diagram.rows().flatten().all(|cell| cell.weight.is_none()) {
        return Ok(());
    }
    // The digit of a clue would pass for a weight.
    let gap = |cell: &Cell| diagram.symbol(&Cell { clue: None, piece: None, ..*cell }).to_string();
    let entry = |cell: &Cell| cell.weight.map_or_else(|| gap(cell), |weight| weight.to_string());
    let ranks = (1..=diagram.height()).rev().zip(diagram.rows());
    let lines: Vec<(String, Vec<String>)> = ranks
        .map(|(rank, row)| (rank.to_string(), row.iter().map(entry).collect()))
        .chain([(String::new(), (0..diagram.width()).map(Square::file_name).collect())])
        .collect();
    let digits = diagram.height().to_string().len();
    let width = lines.iter().flat_map(|(_, row)| row).map(String::len).max().unwrap_or(0);
    writeln!(out, "Weights")?;
    lines.iter().try_for_each(|(margin, row)| {
        let entries = String::from_iter(row.iter().map(|entry| format!(" {entry:>width$}")));
        writeln!(out, "{margin:>digits$}{entries}")
    })
}
