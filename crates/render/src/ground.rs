//! The icons that tell what a square is, each in the form of the board's cells.

use std::rc::Rc;

use standoff_text::write::diagram::Tile;

use super::drawing::{Colour, Drawing, GREY, Outline, PAPER, RED, outline};
use super::page::ICON;

pub const WALL: Colour = Colour(0x524b46);
const GIVEN: Colour = Colour(0x14549c);
const TARGET: Colour = Colour(0x1d7044);

/// The size of a piece whose base keeps clear of the lower sides of a hexagon.
const IN_HEXAGON: f32 = 0.86;

/// A cell of this width, in the middle of an icon.
pub fn cell(tile: Tile, width: f32) -> Outline {
    let corners =
        tile.corners().iter().map(|(x, y)| (ICON / 2.0 + x * width, ICON / 2.0 + y * width));
    outline().polygon(corners).clone()
}

/// A figure that fits a hexagon as wide as its icon.
pub fn within_hexagon(figure: &Rc<Drawing>) -> Rc<Drawing> {
    let (mut drawing, margin) = (Drawing::default(), ICON * (1.0 - IN_HEXAGON) / 2.0);
    drawing.stamp(figure, (margin, margin - 2.0), IN_HEXAGON);
    drawing.into()
}

pub fn given(tile: Tile) -> Drawing {
    let mut drawing = Drawing::default();
    // A frame leaves the square's colour to tell of its region or count.
    let frame = cell(tile, 90.0);
    drawing.stroke(&frame, PAPER, 10.0);
    drawing.stroke(&frame, GIVEN, 7.0);
    drawing
}

pub fn target() -> Drawing {
    let mut drawing = Drawing::default();
    // Wide enough to show round a piece.
    let ring = outline().circle((50.0, 50.0), 43.0).clone();
    drawing.stroke(&ring, PAPER, 9.0);
    drawing.stroke(&ring, TARGET, 5.0);
    drawing
}

pub fn hole(tile: Tile) -> Drawing {
    let (mut drawing, cell) = (Drawing::default(), cell(tile, ICON));
    drawing.fill(&cell, PAPER);
    drawing.stroke(&cell, GREY, 2.0);
    drawing.stroke(&Outline::traced("M34 34L66 66M66 34L34 66"), GREY, 4.5);
    drawing
}

pub fn wall(tile: Tile) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(&cell(tile, ICON), WALL);
    let mortar = match tile {
        Tile::Square => {
            "M1 25L99 25M1 50L99 50M1 75L99 75M50 1L50 25M25 25L25 50M75 25L75 50\
             M50 50L50 75M25 75L25 99M75 75L75 99"
        }
        Tile::Hexagon => {
            "M1 25L99 25M1 50L99 50M1 75L99 75M50 -6L50 25M25 25L25 50M75 25L75 50\
             M50 50L50 75M25 75L25 92M75 75L75 92"
        }
    };
    drawing.stroke(&Outline::traced(mortar), Colour(0xb3aaa0), 2.5);
    drawing
}

/// It goes behind a piece or a cross that is wrong.
pub fn fault() -> Drawing {
    let (mut drawing, ring) = (Drawing::default(), outline().circle((50.0, 50.0), 44.0).clone());
    drawing.fill(&ring, RED.towards(PAPER, 0.72));
    drawing.stroke(&ring, RED, 8.0);
    drawing
}
