//! A4 paper, in CSS pixels. The margins leave room to print on US Letter, which is 67 shorter.

use super::drawing::Point;

pub const SIZE: Point = (793.7, 1122.5);

/// The top left corner of what is printed.
pub const CORNER: Point = (56.85, 56.0);
pub const WIDTH: f32 = 680.0;
/// With the page number.
pub const HEIGHT: f32 = 976.0;

/// How far a small picture is enlarged.
const LARGEST_SCALE: f32 = 1.5;

/// Where a drawing of this size goes on a page of its own, which is turned if that suits it better.
pub struct Fit {
    pub paper: Point,
    pub corner: Point,
    pub scale: f32,
}

impl Fit {
    pub fn new((width, height): Point) -> Self {
        let scale = |across: f32, down: f32| (across / width).min(down / height).min(LARGEST_SCALE);
        let (upright, turned) = (scale(WIDTH, HEIGHT), scale(HEIGHT - 20.0, WIDTH));
        let (paper, scale) =
            if turned > upright * 1.15 { ((SIZE.1, SIZE.0), turned) } else { (SIZE, upright) };
        Self { paper, corner: ((paper.0 - width * scale) / 2.0, CORNER.1), scale }
    }
}
