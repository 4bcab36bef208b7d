//! The edges of a board, and the signs on those that are joined.

use standoff_core::Wrap;

use super::Grid;
use crate::drawing::{Colour, Drawing, INK, Outline, outline};
use crate::ground;
use crate::page::Key;

const SEAM: Colour = Colour(0xb5362a);

/// Draws the edges, and returns the legend for them.
pub fn paint(grid: &Grid, drawing: &mut Drawing) -> Option<Key> {
    drawing.stroke(&grid.frames(), INK, grid.pen());
    match grid.wrap {
        Wrap::None => None,
        _ if grid.layout().is_rectangle() => Some(paint_arrows(grid, drawing)),
        // Any other board that wraps is a torus.
        _ => {
            drawing.stroke(&grid.frames(), SEAM, grid.pen() * 1.15);
            let mut icon = Drawing::default();
            icon.stroke(&ground::cell(grid.tile(), 75.0), SEAM, 11.0);
            Some(Key::new(icon, "opposite sides are joined"))
        }
    }
}

/// Edges of a rectangle that are joined carry like arrows, as topologists draw them.
fn paint_arrows(grid: &Grid, drawing: &mut Drawing) -> Key {
    let (width, height, wrap) = (grid.width, grid.height, grid.wrap);
    let (mut seams, mut arrows) = (outline(), outline());
    let reach = grid.coordinate_size() * 0.45;
    // On a line between squares, where no coordinate stands.
    let middle = |squares: u32| (squares as f32 / 2.0).floor().max(0.5) * grid.side;
    let (x, y) = (middle(grid.layout().files()), middle(grid.layout().ranks()));
    // Past a twist, up is down.
    for (x, up) in [(0.0, reach), (width, if wrap.twists() { -reach } else { reach })] {
        seams.line([(x, 0.0), (x, height)]);
        arrows.polygon([(x - reach, y + up), (x, y - up * 1.3), (x + reach, y + up)]);
    }
    for y in [0.0, height].into_iter().filter(|_| wrap.joins_top_and_bottom()) {
        seams.line([(0.0, y), (width, y)]);
        for x in [x - reach, x + reach] {
            arrows.polygon([(x - reach, y - reach), (x + reach * 1.3, y), (x - reach, y + reach)]);
        }
    }
    drawing.stroke(&seams, SEAM, grid.pen() * 1.15);
    drawing.fill(&arrows, SEAM);
    let mut icon = Drawing::default();
    icon.stroke(&Outline::traced("M50 5L50 95"), SEAM, 11.0);
    icon.fill(&Outline::traced("M24 72L50 16L76 72Z"), SEAM);
    let how = if wrap.twists() { ", tip to tip" } else { "" };
    Key::new(icon, &format!("edges with like arrows are joined{how}"))
}
