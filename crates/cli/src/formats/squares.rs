//! A solution on one line: `a2 b4 c1 d3`, or `king=a1,c1 rook=b3` where there are several kinds.

use std::io::{self, Write};

use standoff_core::{Placement, Square};

use crate::output::wording::printable;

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
        out.write_all(Name::of(square).as_bytes())?;
    }
    Ok(())
}

/// The squares with spaces between.
pub fn listed(squares: &[Square]) -> String {
    squares.iter().map(Square::to_string).collect::<Vec<_>>().join(" ")
}

/// A square's name, spelled without `fmt`, which would be most of the cost of a long listing.
pub(super) struct Name {
    /// Filled from the end. Seven letters and ten digits hold any square.
    bytes: [u8; 17],
    start: usize,
}

impl Name {
    pub fn of(square: Square) -> Self {
        let mut name = Self { bytes: [0; 17], start: 17 };
        let (mut file, mut rank) = (u64::from(square.file()) + 1, u64::from(square.rank()) + 1);
        while rank > 0 {
            name.prepend(b'0' + (rank % 10) as u8);
            rank /= 10;
        }
        while file > 0 {
            name.prepend(b'a' + ((file - 1) % 26) as u8);
            file = (file - 1) / 26;
        }
        name
    }

    fn prepend(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    fn as_bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("letters and digits are UTF-8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_name_is_the_name() {
        for at in (0..800).chain([18_277, 18_278, 9_999_999]) {
            let square = Square::new(at, at);
            assert_eq!(Name::of(square).as_str(), square.to_string());
        }
    }
}
