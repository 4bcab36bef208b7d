//! Where each square of a board is drawn. The terminal, the pictures and the page all go by this.
//!
//! Squares stand in rows, and a row may be shifted by half a cell. A box is cut into layers, which stand side by
//! side in one or more bands. Every other board is a single layer.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use standoff_core::{Board, Square};

use super::MOST_SQUARES;
use super::tile::{Point, Tile, Way};
use crate::failure::{Failure, Result};

/// The rows between two bands: one for the names of the files, and one for those of the layers.
const ROWS_BETWEEN: u32 = 2;
/// The height of those two in a drawing, where lettering is smaller than a cell.
const HEIGHT_BETWEEN: f32 = 1.5;
/// A band of up to so many cells is never broken, unless the caller has less room.
const LEAST_ROOM: u32 = 16;

/// The place of a cell, from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    /// Its row.
    pub row: u32,
    /// Its left edge, in half cells.
    pub column: u32,
}

impl Spot {
    /// The spot that lies this way, unless that is above or to the left of the drawing.
    pub fn towards(self, (right, down): Way) -> Option<Self> {
        let row = self.row.checked_add_signed(down)?;
        Some(Self { row, column: self.column.checked_add_signed(right)? })
    }
}

/// A part of a layout.
#[derive(Clone, Debug)]
pub struct Window {
    /// Its rows.
    pub rows: Range<u32>,
    /// Its columns, in half cells.
    pub columns: Range<u32>,
}

/// The places of a board's squares.
#[derive(Clone, Debug)]
pub struct Layout {
    tile: Tile,
    /// The files that each rank of a layer has, from the top.
    ranks: Vec<Range<u32>>,
    /// How many squares of a layer stand above each of those ranks, and then how many it has in all.
    above: Vec<usize>,
    /// The half cells that would be empty to the left of the board.
    indent: u32,
    /// The width of a layer, and the distance from one to the next, in half cells.
    layer_width: u32,
    stride: u32,
    /// The sides of a box after the first two.
    further: Vec<u32>,
    layers: u32,
    /// The layers in a full band.
    across: u32,
}

impl Layout {
    /// The layout that is somewhat wider than tall, unless the board has more than [`MOST_SQUARES`].
    pub fn new(board: &Board) -> Option<Self> {
        let layout = Self::within(board, LEAST_ROOM)?;
        let area = f64::from(layout.layers * layout.stride / 2) * f64::from(layout.band_rows());
        Some(layout.wrapped(LEAST_ROOM.max((1.6 * area).sqrt() as u32)))
    }

    /// The same with bands of at most `room` cells, or else of one layer.
    pub fn within(board: &Board, room: u32) -> Option<Self> {
        if board.area() > MOST_SQUARES {
            return None;
        }
        let extent = board.extent();
        let tile = if extent.shape().has_hexagonal_cells() { Tile::Hexagon } else { Tile::Square };
        let further = extent.sides().get(2..).unwrap_or_default().to_vec();
        let mut point = vec![0; board.dimensions()];
        let mut files_of = |rank| {
            let mut is_inside = |&file: &u32| {
                point[..2].copy_from_slice(&[file, rank]);
                Square::at(&point).is_some_and(|square| board.contains(square))
            };
            Some((0..board.width()).find(&mut is_inside)?..(0..board.width()).rfind(is_inside)? + 1)
        };
        let ranks: Vec<_> = (0..board.height()).rev().map(&mut files_of).collect::<Option<_>>()?;
        let edges = ranks.iter().rev().zip(0..).flat_map(|(files, rank): (_, u32)| {
            [files.start, files.end].map(|file| 2 * file + rank * tile.lean())
        });
        let (indent, right) = edges.minmax().into_option()?;
        let mut above = vec![0];
        ranks.iter().for_each(|files| above.push(above[above.len() - 1] + files.len()));
        // A letter of a layer's name takes up to half a cell.
        let longest_name: u32 = further.iter().map(|side| side.ilog10() + 2).sum();
        let (layer_width, layers) = (right - indent, further.iter().product());
        let stride = (layer_width + 2).max(longest_name + 2).next_multiple_of(2);
        let layout =
            Self { tile, ranks, above, indent, layer_width, stride, further, layers, across: 1 };
        Some(layout.wrapped(room))
    }

    /// As [`Self::new`], but it fails if that has more than `longest` cells a side. `purpose` ends the message.
    pub fn at_most(board: &Board, longest: u32, purpose: &str) -> Result<Self> {
        let limit = format!("past the limit of {longest} a side for {purpose}");
        match Self::new(board) {
            Some(layout) if layout.longest_side() <= longest => Ok(layout),
            Some(layout) if !layout.is_rectangle() => Err(Failure::limit(format!(
                "{board} is drawn {} squares wide and {} high, which is {limit}",
                layout.width(),
                layout.height()
            ))),
            _ => Err(Failure::limit(format!("{board} is {limit}"))),
        }
    }

    /// Half of the further coordinates change along a band, and the others from band to band. Where there is no
    /// room even for the third coordinate, its layers are shared out evenly.
    fn wrapped(self, room: u32) -> Self {
        let most = (room.saturating_mul(2).saturating_sub(self.layer_width) / self.stride) + 1;
        let sides = self.further.iter().filter(|&&side| side > 1).collect_vec();
        let whole =
            (1..=sides.len().div_ceil(2)).map(|axes| sides[..axes].iter().copied().product());
        let shared_out = || sides.first().map_or(1, |side| side.div_ceil(side.div_ceil(most)));
        let across = whole.take_while(|&layers| layers <= most).last().unwrap_or_else(shared_out);
        Self { across, ..self }
    }

    /// The form of the cells.
    pub fn tile(&self) -> Tile {
        self.tile
    }

    /// Whether it is that of a box.
    pub fn has_layers(&self) -> bool {
        !self.further.is_empty()
    }

    /// Whether it is that of a rectangle, whose rows and columns are its ranks and files.
    pub fn is_rectangle(&self) -> bool {
        self.tile == Tile::Square && !self.has_layers()
    }

    /// The number of ranks of a layer.
    pub fn ranks(&self) -> u32 {
        self.ranks.len() as u32
    }

    /// The number of files of a layer.
    pub fn files(&self) -> u32 {
        self.ranks.iter().map(|files| files.end).max().unwrap_or(0)
    }

    /// Whether each file has a square in the lowest rank.
    pub(super) fn files_reach_the_bottom(&self) -> bool {
        self.ranks.last() == Some(&(0..self.files()))
    }

    /// All of it.
    pub fn whole(&self) -> Window {
        let rows = self.layers.div_ceil(self.across) * self.band_rows() - ROWS_BETWEEN;
        Window { rows: 0..rows, columns: 0..(self.across - 1) * self.stride + self.layer_width }
    }

    /// How many cells wide it is, with the gaps between layers.
    pub fn width(&self) -> u32 {
        self.whole().columns.end.div_ceil(2)
    }

    /// How many rows it has, with those between bands.
    pub fn height(&self) -> u32 {
        self.whole().rows.end
    }

    /// The greater of those two.
    pub fn longest_side(&self) -> u32 {
        self.width().max(self.height())
    }

    fn band_rows(&self) -> u32 {
        self.ranks() + ROWS_BETWEEN
    }

    /// The band of a square's layer, and the place of the layer in it.
    #[inline]
    fn layer_of(&self, square: Square) -> (u32, u32) {
        if !self.has_layers() {
            return (0, 0);
        }
        let further = square.coordinates().skip(2).zip(&self.further);
        let (layer, _) =
            further.fold((0, 1), |(sum, unit), (at, side)| (sum + at * unit, unit * side));
        (layer / self.across, layer % self.across)
    }

    /// Where a square of the board stands.
    pub fn spot(&self, square: Square) -> Spot {
        let (band, place) = self.layer_of(square);
        let within = 2 * square.file() + square.rank() * self.tile.lean() - self.indent;
        let row = band * self.band_rows() + self.ranks() - 1 - square.rank();
        Spot { row, column: place * self.stride + within }
    }

    /// The place of a square of the board among [`Self::squares`].
    #[inline]
    pub fn index(&self, square: Square) -> usize {
        let ((band, place), row) =
            (self.layer_of(square), (self.ranks() - 1 - square.rank()) as usize);
        let (files, before) = (&self.ranks[row], band * self.across);
        before as usize * self.above[self.ranks.len()]
            + self.above[row] * self.across.min(self.layers - before) as usize
            + place as usize * files.len()
            + (square.file() - files.start) as usize
    }

    /// The square that stands at a spot, if one does.
    pub fn square_at(&self, Spot { row, column }: Spot) -> Option<Square> {
        let (band, row, place) =
            (row / self.band_rows(), row % self.band_rows(), column / self.stride);
        let (files, mut layer) = (self.ranks.get(row as usize)?, band * self.across + place);
        let rank = self.ranks() - 1 - row;
        let halves = (column % self.stride + self.indent).checked_sub(rank * self.tile.lean())?;
        let is_in_layer = halves % 2 == 0 && files.contains(&(halves / 2));
        if !is_in_layer || place >= self.across || layer >= self.layers {
            return None;
        }
        if !self.has_layers() {
            return Some(Square::new(halves / 2, rank));
        }
        let mut point = vec![halves / 2, rank];
        for side in &self.further {
            point.push(layer % side);
            layer /= side;
        }
        Square::at(&point)
    }

    /// The square that is drawn next to one, across a side.
    pub fn beside(&self, square: Square, way: Way) -> Option<Square> {
        self.square_at(self.spot(square).towards(way)?)
    }

    /// Every square, in reading order. In a box, a row runs through all the layers of its band.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        self.squares_in(self.whole())
    }

    /// Those of them that are in a window.
    pub fn squares_in(&self, Window { rows, columns }: Window) -> impl Iterator<Item = Square> {
        let step = 2 - self.tile.lean() as usize;
        iproduct!(rows, (columns.start..columns.end.saturating_sub(1)).step_by(step))
            .filter_map(|(row, column)| self.square_at(Spot { row, column }))
    }

    /// Where an arrow key leads from a square: to the next in its row, or to the nearest in the next row. Between
    /// two that are equally near, it keeps to its file.
    pub fn moved(&self, square: Square, right: i32, down: i32) -> Square {
        let (from, Window { rows, columns }) = (self.spot(square), self.whole());
        let row_of =
            |row: u32| self.squares_in(Window { rows: row..row + 1, columns: columns.clone() });
        let column = |square| self.spot(square).column;
        let ahead = (1..).map_while(|steps| from.row.checked_add_signed(steps * down));
        let target = match down {
            0 if right < 0 => row_of(from.row).take_while(|&it| it != square).last(),
            0 => row_of(from.row).find(|&it| column(it) > from.column),
            _ => ahead.take_while(|row| rows.contains(row)).find_map(|row| {
                row_of(row).min_by_key(|&it| {
                    (column(it).abs_diff(from.column), it.file() != square.file())
                })
            }),
        };
        target.unwrap_or(square)
    }

    /// The centre of a square in a drawing.
    pub fn centre(&self, square: Square) -> Point {
        let spot = self.spot(square);
        (spot.column as f32 / 2.0 + 0.5, self.top(spot.row) + self.tile.height() / 2.0)
    }

    /// The width and height of a drawing.
    pub fn size(&self) -> Point {
        let Window { rows, columns } = self.whole();
        (columns.end as f32 / 2.0, self.top(rows.end - 1) + self.tile.height())
    }

    fn top(&self, row: u32) -> f32 {
        let saved = (row / self.band_rows()) as f32 * (ROWS_BETWEEN as f32 - HEIGHT_BETWEEN);
        row as f32 * self.tile.row_height() - saved
    }

    /// The outline of each layer in a drawing, clockwise from its upper left corner.
    pub fn frames(&self) -> Vec<Vec<Point>> {
        let is_first =
            |it: &Square| it.rank() + 1 == self.ranks() && it.file() == self.ranks[0].start;
        self.squares().filter(is_first).map(|first| self.frame(first)).collect()
    }

    /// Walks round a layer with one hand on its edge.
    fn frame(&self, first: Square) -> Vec<Point> {
        let (corners, ways) = (self.tile.corners(), self.tile.ways());
        let (mut frame, mut square, mut side, mut latest) = (Vec::new(), first, 0, None);
        while frame.is_empty() || (square, side) != (first, 0) {
            if let Some(next) = self.beside(square, ways[side]) {
                (square, side) = (next, side + ways.len() / 2);
            } else if latest.replace(side) != Some(side) {
                let ((x, y), (right, down)) = (self.centre(square), corners[side]);
                frame.push((x + right, y + down));
            }
            side = (side + 1) % ways.len();
        }
        frame
    }
}
