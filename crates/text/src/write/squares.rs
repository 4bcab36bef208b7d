//! A solution on one line: `a2 b4 c1 d3`, or `king=a1,c1 rook=b3` where there are several kinds.

use std::io::{self, Write};

use standoff_core::{Placement, Square};

use crate::wording::printable;

/// Writes the line.
pub fn write(out: &mut impl Write, placement: &Placement) -> io::Result<()> {
    let kinds = placement.puzzle().kinds();
    if kinds.len() == 1 {
        write_joined(out, placement.squares(0), b" ")?;
    } else {
        let present = (0..kinds.len()).filter(|&kind| !placement.squares(kind).is_empty());
        for (position, kind) in present.enumerate() {
            let gap = if position == 0 { "" } else { " " };
            for part in [gap, &printable(kinds[kind].name()), "="] {
                out.write_all(part.as_bytes())?;
            }
            write_joined(out, placement.squares(kind), b",")?;
        }
    }
    out.write_all(b"\n")
}

fn write_joined(out: &mut impl Write, squares: &[Square], separator: &[u8; 1]) -> io::Result<()> {
    for (position, &square) in squares.iter().enumerate() {
        if position > 0 {
            out.write_all(separator)?;
        }
        out.write_all(square.name().as_ref())?;
    }
    Ok(())
}

/// The squares with spaces between.
pub fn listed(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}
