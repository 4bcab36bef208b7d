//! A diagram as the page draws it. Lengths are in widths of a square, from the top left.

use serde::Serialize;
use standoff_text::write::diagram::{self, Diagram, Ground, Layout, Point};
use standoff_text::write::json::Named;
use ts_rs::TS;

/// The squares in reading order.
#[derive(Serialize, TS)]
#[ts(rename = "Diagram")]
pub struct Grid {
    squares: Vec<Named>,
    layout: Places,
    #[ts(type = r#"("light" | "medium" | "dark" | "hole" | "wall")[]"#)]
    grounds: Vec<&'static str>,
    region_of: Vec<Option<usize>>,
    targets: Vec<bool>,
    clues: Vec<Option<u32>>,
    weights: Vec<Option<i32>>,
    labelled: Vec<usize>,
    regions: Vec<Region>,
}

#[derive(Serialize, TS)]
struct Region {
    label: String,
    colour: Option<String>,
}

/// Where the squares and their coordinates are drawn.
#[derive(Serialize, TS)]
#[ts(rename = "Layout")]
struct Places {
    size: Point,
    /// The corners of a cell, as seen from its centre.
    corners: Vec<Point>,
    centres: Vec<Point>,
    /// The outline of the board, or those of its layers.
    frames: Vec<Vec<Point>>,
    labels: Vec<Label>,
}

#[derive(Serialize, TS)]
struct Label {
    text: String,
    #[ts(type = r#""rank" | "file" | "layer""#)]
    named: &'static str,
    /// The centre of the square that it stands beside.
    beside: Point,
    /// The way from there to it, of length 1.
    way: Point,
}

impl Grid {
    pub fn new(diagram: &Diagram) -> Self {
        let (layout, cells) = (diagram.layout(), || diagram.cells().iter());
        let grounds = cells().map(|cell| match cell.ground {
            Ground::Light => "light",
            Ground::Medium => "medium",
            Ground::Dark => "dark",
            Ground::Hole => "hole",
            Ground::Wall => "wall",
        });
        let regions = diagram.regions().iter().map(|region| Region {
            label: region.label.clone(),
            colour: region.is_named.then(|| format!("#{:06x}", region.colour)),
        });
        let labelled = diagram
            .label_places()
            .into_iter()
            .filter(|&(_, region)| !diagram.regions()[region].is_told_by_colour());
        Self {
            squares: layout.squares().map(Named).collect(),
            layout: Places::new(layout),
            grounds: grounds.collect(),
            region_of: cells().map(|cell| cell.region).collect(),
            targets: cells().map(|cell| cell.target).collect(),
            clues: cells().map(|cell| cell.clue).collect(),
            weights: cells().map(|cell| cell.weight).collect(),
            labelled: labelled.map(|(at, _)| layout.index(at)).collect(),
            regions: regions.collect(),
        }
    }
}

impl Places {
    fn new(layout: &Layout) -> Self {
        let label = |diagram::Label { text, named, square, way }| Label {
            text,
            named: match named {
                diagram::Named::Rank => "rank",
                diagram::Named::File => "file",
                diagram::Named::Layer => "layer",
            },
            beside: layout.centre(square),
            way: layout.tile().offset(way),
        };
        Self {
            size: layout.size(),
            corners: layout.tile().corners().to_vec(),
            centres: layout.squares().map(|square| layout.centre(square)).collect(),
            frames: layout.frames(),
            labels: layout.labels(&layout.whole()).into_iter().map(label).collect(),
        }
    }
}
