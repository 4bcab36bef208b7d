//! The numbers that a puzzle writes on its squares: clues on walls, and weights at the foot of a square.

use std::rc::Rc;

use itertools::{Itertools, chain};
use standoff_core::Puzzle;
use standoff_text::write::diagram::{Diagram, Tile};

use super::drawing::{Anchor, Drawing, INK, PAPER, Type, outline};
use super::font;
use super::ground::{self, WALL};
use super::page::{ICON, Key};

/// Weights are left out on a board with more files or ranks, and on squares with a shorter side.
const LONGEST_WITH_WEIGHTS: u32 = 64;
const SMALLEST_WITH_WEIGHTS: f32 = 19.0;

/// The type of a weight, and the width that it may take within the frame of a given.
const WEIGHT: Type = Type::new(23.0, INK, Anchor::Middle);
const ROOM: f32 = 78.0;
/// The smallest type that is read with ease, in pixels.
const LEGIBLE: f32 = 8.0;
/// The size of a piece that leaves the foot of its square to a weight.
const RAISED: f32 = 0.76;

/// A wall without bricks, which would cross its number.
pub fn clue(pieces: u32, tile: Tile) -> Rc<Drawing> {
    let mut drawing = Drawing::default();
    drawing.fill(&ground::cell(tile, ICON), WALL);
    // Struck twice, for a bold digit.
    for x in [48.5, 51.5] {
        drawing.text(&pieces.to_string(), (x, 50.0), Type::new(64.0, PAPER, Anchor::Middle));
    }
    drawing.into()
}

/// A weight at the foot of its square. A long one is in smaller type.
pub fn weight(weight: i32) -> Rc<Drawing> {
    let mut drawing = Drawing::default();
    drawing.text_within(&spelled(weight), (50.0, 80.0), WEIGHT, ROOM);
    drawing.into()
}

/// What the layout and the legend need to know of a board's weights.
pub struct Weights {
    /// The size of type of the longest.
    size: f32,
    first: i32,
}

impl Weights {
    /// `None` if the board has no weights, or is too large to show them.
    pub fn new(diagram: &Diagram) -> Option<Self> {
        let weights = || diagram.cells().iter().filter_map(|cell| cell.weight);
        let is_small = diagram.layout().longest_side() <= LONGEST_WITH_WEIGHTS;
        let first = weights().next().filter(|_| is_small)?;
        let widths = weights().unique().map(|weight| font::width(&spelled(weight), 1.0));
        Some(Self { size: widths.map(|width| ROOM / width).fold(WEIGHT.size, f32::min), first })
    }

    /// The side of a square on which they are read with ease.
    pub fn legible_side(&self) -> f32 {
        (LEGIBLE * ICON / self.size).ceil()
    }

    /// The same, unless squares with this side are too small for them.
    pub fn on_squares(self, side: f32) -> Option<Self> {
        (side >= SMALLEST_WITH_WEIGHTS).then_some(self)
    }

    pub fn key(&self) -> Key {
        let mut icon = Drawing::default();
        icon.stroke(outline().rectangle((0.0, 0.0), ICON, ICON), INK, 3.0);
        icon.text_within(&spelled(self.first), (50.0, 70.0), Type { size: 48.0, ..WEIGHT }, 90.0);
        Key::new(icon, "weight")
    }
}

/// A figure that stands above the weight of its square.
pub fn raised(figure: &Rc<Drawing>) -> Rc<Drawing> {
    let mut drawing = Drawing::default();
    drawing.stamp(figure, (ICON * (1.0 - RAISED) / 2.0, 1.0), RAISED);
    drawing.into()
}

/// The clues and the weights in words. Each sentence ends in a space.
pub fn description(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let clues = rules.clues().map(|(wall, pieces)| format!("{wall} {pieces}")).join(", ");
    let clues = (!clues.is_empty()).then(|| format!("Clues: {clues}. "));
    let weights = rules.has_weights().then(|| {
        let mut rows = puzzle.board().rows().map(|row| row.map(|at| rules.weight(at)).join(" "));
        format!("Weights, from the top rank: {}. ", rows.join(", "))
    });
    chain(clues, weights).collect()
}

/// With a true minus sign, as a hyphen is easily missed in small type.
fn spelled(weight: i32) -> String {
    weight.to_string().replace('-', "−")
}
