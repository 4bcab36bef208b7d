#![doc = include_str!("../README.md")]

// A picture is laid out once, as a `drawing` of outlines on a `page` or in a `document` of several,
// and `svg`, `png` and `pdf` only write that down. Letters are outlines too, so the three agree.
mod bars;
mod board;
mod booklet;
mod chart;
mod document;
mod drawing;
mod font;
mod ground;
mod heat;
mod magnitude;
mod numbers;
mod page;
mod paper;
mod pdf;
mod picture;
mod pieces;
mod png;
mod position;
mod print;
mod sheet;
mod steps;
mod svg;
mod tree;

pub use bars::{bar_chart, bar_chart_of};
pub use booklet::Booklet;
pub use chart::Chart;
pub use font::{Font, HOST_FONT};
pub use heat::{check_size, heat_map};
pub use paper::Paper;
pub use picture::Picture;
pub use position::Position;
pub use print::Print;
pub use sheet::Sheet;
use standoff_core::Placement;
use standoff_text::Failure;
pub use steps::{explanation, hint};
pub use svg::figures;
pub use tree::SearchTree;

/// A diagram of the placement, as an SVG document. It fails past 256 squares a side.
pub fn svg(placement: &Placement) -> Result<String, Failure> {
    Ok(diagram(placement)?.svg())
}

/// The same diagram, as the bytes of a PNG file.
pub fn png(placement: &Placement) -> Result<Vec<u8>, Failure> {
    diagram(placement)?.png()
}

fn diagram(placement: &Placement) -> Result<Picture, Failure> {
    let mut sheet = Sheet::new(placement.puzzle())?;
    sheet.add(None, placement)?;
    Ok(sheet.draw(None, ""))
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guides/programmers.md")]
struct GuideForProgrammers;
