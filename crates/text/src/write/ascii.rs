//! A bare grid, which is valid as a `layout`.

use std::io::{self, Write};

use crate::write::diagram::Diagram;

/// Writes the ranks, from the top.
pub fn write(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    let mut line = String::new();
    for row in diagram.rows() {
        line.clear();
        line.extend(row.iter().flat_map(|cell| [diagram.symbol(cell), ' ']));
        line.pop();
        line.push('\n');
        out.write_all(line.as_bytes())?;
    }
    Ok(())
}
