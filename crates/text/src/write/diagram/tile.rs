//! The form of a cell. Lengths are in widths of a cell, and y runs down.

/// A place in a drawing.
pub type Point = (f32, f32);

/// The way to a neighbour: half cells to the right, and rows down.
pub type Way = (i32, i32);

/// The height of a row of regular hexagons, which is half the root of 3.
const HEXAGON_ROW: f32 = 0.866_025_4;

/// The form that all cells of a board have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// A square.
    Square,
    /// A regular hexagon with a corner at the top.
    Hexagon,
}

impl Tile {
    /// Its corners as seen from its centre, clockwise from the upper left.
    pub fn corners(self) -> &'static [Point] {
        const LOW: f32 = HEXAGON_ROW / 3.0;
        const HIGH: f32 = 2.0 * LOW;
        match self {
            Self::Square => &[(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
            Self::Hexagon => {
                &[(-0.5, -LOW), (0.0, -HIGH), (0.5, -LOW), (0.5, LOW), (0.0, HIGH), (-0.5, LOW)]
            }
        }
    }

    /// For each corner, the way across the side that runs clockwise from it.
    pub fn ways(self) -> &'static [Way] {
        match self {
            Self::Square => &[(0, -1), (2, 0), (0, 1), (-2, 0)],
            Self::Hexagon => &[(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0)],
        }
    }

    /// Its sides on the left and at the top, each as the way across it and its two ends. Any side that two
    /// cells share is among these for just one of them.
    pub fn leading_sides(self) -> impl Iterator<Item = (Way, [Point; 2])> {
        let (corners, ways, last) = (self.corners(), self.ways(), self.ways().len() - 1);
        let top = (0..last / 2).map(move |side| (ways[side], [corners[side], corners[side + 1]]));
        [(ways[last], [corners[0], corners[last]])].into_iter().chain(top)
    }

    /// How many half cells a rank lies to the right of the one below it.
    pub fn lean(self) -> u32 {
        u32::from(self == Self::Hexagon)
    }

    /// The distance between two rows.
    pub fn row_height(self) -> f32 {
        if self == Self::Square { 1.0 } else { HEXAGON_ROW }
    }

    /// The distance from its top to its bottom.
    pub fn height(self) -> f32 {
        2.0 * self.corners().iter().fold(0.0, |most, corner| corner.1.max(most))
    }

    /// A way as a distance to the right and one down. That to a neighbour has length 1.
    pub fn offset(self, (right, down): Way) -> Point {
        (right as f32 / 2.0, down as f32 * self.row_height())
    }
}
