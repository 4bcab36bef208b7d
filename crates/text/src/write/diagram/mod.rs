//! A board as it is seen: what is on each square. Every way of drawing a board starts from here.

mod labels;
mod layout;
mod stencil;
#[cfg(test)]
mod tests;
mod tile;

use std::collections::HashMap;

use standoff_core::{Kind, Placement, Puzzle, Side, Square, Standard};

pub use self::labels::{Label, Named};
pub use self::layout::{Layout, Spot, Window};
pub use self::stencil::Stencil;
pub use self::tile::{Point, Tile, Way};
use super::colour::{self, SHADES};
use crate::sides;

/// The most squares that are drawn one by one.
pub const MOST_SQUARES: u64 = 1 << 20;

/// The most squares along a side of a picture.
pub const LONGEST_SIDE: u32 = 256;

/// What a square is, apart from any piece on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// A light square.
    Light,
    /// The third colour, which hexagons need.
    Medium,
    /// A dark square, as a1 of a chessboard is.
    Dark,
    /// Nothing stands here, and attacks pass over.
    Hole,
    /// Nothing stands here, and rides end.
    Wall,
}

impl Ground {
    /// The colour of a square, which none of those that share a side with it has.
    fn of(square: Square, tile: Tile) -> Self {
        match tile {
            Tile::Square => {
                [Self::Dark, Self::Light][square.coordinates().sum::<u32>() as usize % 2]
            }
            Tile::Hexagon => [Self::Medium, Self::Light, Self::Dark]
                [(square.file() + 2 * square.rank()) as usize % 3],
        }
    }

    /// Whether a piece can stand on it.
    pub fn is_usable(self) -> bool {
        !matches!(self, Self::Hole | Self::Wall)
    }
}

/// One square of a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// What the square is.
    pub ground: Ground,
    /// Its region, as an index into [`Diagram::regions`].
    pub region: Option<usize>,
    /// Its piece, as an index into [`Diagram::figures`].
    pub piece: Option<usize>,
    /// Whether the puzzle itself puts a piece here.
    pub given: bool,
    /// Whether it is one of the only squares that need cover.
    pub target: bool,
    /// If it is a wall with a number, that number.
    pub clue: Option<u32>,
    /// What it is worth, if the puzzle has weights and a piece can stand here.
    pub weight: Option<i32>,
    /// Whether attention is drawn to it: it is attacked, at fault, or a difference.
    pub marked: bool,
}

/// How a kind of piece is drawn.
#[derive(Clone, Debug)]
pub struct Figure {
    /// The kind's name.
    pub name: String,
    /// Its character in plain text.
    pub symbol: char,
    /// Its chess glyph, where it has one.
    pub glyph: Option<char>,
}

impl From<&Kind> for Figure {
    fn from(kind: &Kind) -> Self {
        let piece = if kind.side().is_some() {
            sides::chess_piece(kind.piece())
        } else {
            Standard::named(kind.noun())
        };
        let glyphs = piece.and_then(|piece| match piece {
            Standard::Queen => Some(['♛', '♕']),
            Standard::Rook => Some(['♜', '♖']),
            Standard::Bishop => Some(['♝', '♗']),
            Standard::Knight => Some(['♞', '♘']),
            Standard::King => Some(['♚', '♔']),
            // Some terminals draw the black pawn as a wide emoji, so it is used only for Black.
            Standard::Pawn => Some([if kind.side().is_some() { '♟' } else { '♙' }, '♙']),
            Standard::Star => Some(['★'; 2]),
            _ => None,
        });
        let glyph = glyphs.map(|glyphs| glyphs[usize::from(kind.side() == Some(Side::White))]);
        Self { name: kind.noun().to_owned(), symbol: kind.symbol(), glyph }
    }
}

/// How a region is drawn.
#[derive(Clone, Debug)]
pub struct Region {
    /// The user's label.
    pub label: String,
    /// As `0xrrggbb`: the colour that its label names, or else one unlike those of its neighbours
    /// where that can be.
    pub colour: u32,
    /// Whether its label names that colour.
    pub is_named: bool,
}

impl Region {
    /// Whether its colour says all that its label does, so that the label need not be drawn. That is not so for an
    /// emoji, which a font may lack, nor for a code such as `#ffcc00`.
    pub fn is_told_by_colour(&self) -> bool {
        self.is_named && self.label.chars().all(|it| it.is_ascii_lowercase() || " -".contains(it))
    }
}

/// A puzzle's board, on which one placement after another can be shown.
#[derive(Clone, Debug)]
pub struct Diagram {
    layout: Layout,
    /// In the order of [`Layout::squares`].
    cells: Vec<Cell>,
    figures: Vec<Figure>,
    regions: Vec<Region>,
    /// The cells with a piece or a mark, so that showing the next placement costs only its pieces.
    touched: Vec<usize>,
}

impl Diagram {
    /// The empty board, unless it has more than [`MOST_SQUARES`].
    pub fn new(puzzle: &Puzzle) -> Option<Self> {
        Some(Self::laid_out(puzzle, Layout::new(puzzle.board())?))
    }

    /// The empty board, in a layout that was made for it.
    pub fn laid_out(puzzle: &Puzzle, layout: Layout) -> Self {
        let board = puzzle.board();
        let numbers: HashMap<&str, usize> =
            board.regions().iter().map(String::as_str).zip(0..).collect();
        let targets = puzzle.rules().targets().unwrap_or_default();
        let (rules, clues) = (puzzle.rules(), HashMap::<_, _>::from_iter(puzzle.rules().clues()));
        let cell = |square: Square| Cell {
            ground: match square {
                _ if board.is_hole(square) => Ground::Hole,
                _ if board.is_wall(square) => Ground::Wall,
                _ => Ground::of(square, layout.tile()),
            },
            region: board.region(square).and_then(|label| numbers.get(label).copied()),
            piece: None,
            given: puzzle.kinds().iter().any(|kind| kind.given().binary_search(&square).is_ok()),
            target: targets.binary_search(&square).is_ok(),
            clue: clues.get(&square).copied(),
            weight: (rules.has_weights() && board.is_usable(square)).then(|| rules.weight(square)),
            marked: false,
        };
        let cells: Vec<_> = layout.squares().map(cell).collect();
        let shades = shades(&layout, &cells, board.regions().len());
        let region = |(label, shade): (String, usize)| {
            let named = colour::named(&label);
            Region { label, colour: named.unwrap_or(SHADES[shade]), is_named: named.is_some() }
        };
        let regions = board.regions().iter().cloned().zip(shades).map(region).collect();
        // Beside White and Black, a glyph would claim one of the two.
        let has_sides = puzzle.kinds().iter().any(|kind| kind.side().is_some());
        let figure = |kind: &Kind| match Figure::from(kind) {
            figure if has_sides && kind.side().is_none() => Figure { glyph: None, ..figure },
            figure => figure,
        };
        let figures = puzzle.kinds().iter().map(figure).collect();
        Self { layout, cells, figures, regions, touched: Vec::new() }
    }

    /// Replaces the pieces, and clears the marks.
    pub fn show(&mut self, placement: &Placement) {
        for index in self.touched.drain(..) {
            self.cells[index] = Cell { piece: None, marked: false, ..self.cells[index] };
        }
        for kind in 0..self.figures.len() {
            for &square in placement.squares(kind) {
                self.touch(square).piece = Some(kind);
            }
        }
    }

    /// Draws attention to squares of the board.
    pub fn mark(&mut self, squares: &[Square]) {
        for &square in squares {
            self.touch(square).marked = true;
        }
    }

    /// Shows squares as a player crosses them out, which is as holes. It lasts.
    pub fn cross(&mut self, squares: &[Square]) {
        for &square in squares {
            self.touch(square).ground = Ground::Hole;
        }
    }

    fn touch(&mut self, square: Square) -> &mut Cell {
        let index = self.layout.index(square);
        self.touched.push(index);
        &mut self.cells[index]
    }

    /// Where its squares are drawn.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The cells, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Each square with its cell, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = (Square, &Cell)> {
        self.layout.squares().zip(&self.cells)
    }

    /// A figure for each of the puzzle's kinds.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// The board's regions.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The cell of a square of the board.
    pub fn cell(&self, square: Square) -> &Cell {
        &self.cells[self.layout.index(square)]
    }

    /// The cell that is drawn next to a square, across a side.
    pub fn beside(&self, square: Square, way: Way) -> Option<&Cell> {
        Some(self.cell(self.layout.beside(square, way)?))
    }

    /// Where regions are labelled: for each connected part of one, its first square and the region.
    pub fn label_places(&self) -> Vec<(Square, usize)> {
        let (mut places, mut is_seen) = (Vec::new(), vec![false; self.cells.len()]);
        for (first, cell) in self.squares() {
            let Some(region) = cell.region.filter(|_| !is_seen[self.layout.index(first)]) else {
                continue;
            };
            places.push((first, region));
            let mut waiting = vec![first];
            while let Some(square) = waiting.pop() {
                let at = self.layout.index(square);
                if self.cells[at].region == Some(region)
                    && !std::mem::replace(&mut is_seen[at], true)
                {
                    let ways = self.layout.tile().ways().iter();
                    waiting.extend(ways.filter_map(|&way| self.layout.beside(square, way)));
                }
            }
        }
        places
    }

    /// The cell's character in a layout.
    pub fn symbol(&self, cell: &Cell) -> char {
        match (cell.piece, cell.ground) {
            (Some(kind), _) => self.figures[kind].symbol,
            (None, Ground::Hole) => 'x',
            (None, Ground::Wall) => {
                cell.clue.and_then(|clue| char::from_digit(clue, 10)).unwrap_or('#')
            }
            (None, Ground::Light | Ground::Medium | Ground::Dark) => '.',
        }
    }
}

/// Gives the regions their shades in turn, skipping those that a neighbour has already.
fn shades(layout: &Layout, cells: &[Cell], regions: usize) -> Vec<usize> {
    let mut earlier_neighbours = vec![Vec::new(); regions];
    for (square, cell) in layout.squares().zip(cells).take_while(|_| regions > 0) {
        for other in layout.tile().leading_sides().filter_map(|(way, _)| layout.beside(square, way))
        {
            let other = &cells[layout.index(other)];
            if let Some((a, b)) = cell.region.zip(other.region).filter(|(a, b)| a != b) {
                earlier_neighbours[a.max(b)].push(a.min(b));
            }
        }
    }
    let mut shades: Vec<usize> = Vec::new();
    for (region, neighbours) in earlier_neighbours.iter().enumerate() {
        let mut in_turn = (region..region + SHADES.len()).map(|shade| shade % SHADES.len());
        let free = in_turn.find(|&shade| neighbours.iter().all(|&other| shades[other] != shade));
        shades.push(free.unwrap_or(region % SHADES.len()));
    }
    shades
}
