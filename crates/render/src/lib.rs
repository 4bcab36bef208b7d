#![doc = include_str!("../README.md")]

// A sheet, a heat map or a chart is laid out once, as a `drawing` of outlines on a `page`, and `svg`
// and `png` only write that down. Letters are outlines too, so the two agree.
mod board;
mod chart;
mod drawing;
mod font;
mod heat;
mod magnitude;
mod page;
mod picture;
mod pieces;
mod png;
mod sheet;
mod svg;

#[doc(hidden)]
pub use chart::{Chart, Reading};
#[doc(hidden)]
pub use heat::{check_size, heat_map};
#[doc(hidden)]
pub use picture::Picture;
#[doc(hidden)]
pub use sheet::Sheet;
use standoff_core::Placement;
use standoff_format::Failure;

/// A diagram of the placement, as an SVG document. It fails past 256 squares a side.
pub fn svg(placement: &Placement) -> Result<String, Failure> {
    Ok(diagram(placement)?.svg())
}

/// The same diagram, as the bytes of a PNG file.
pub fn png(placement: &Placement) -> Result<Vec<u8>, Failure> {
    Ok(diagram(placement)?.png(u64::MAX)?)
}

fn diagram(placement: &Placement) -> Result<Picture, Failure> {
    let mut sheet = Sheet::new(placement.puzzle())?;
    sheet.add("1", placement);
    Ok(sheet.draw(None, ""))
}
