//! A board without its pieces: squares, holes, walls, regions, edges and coordinates.

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use standoff_core::{Kind, Placement, Puzzle, Square, Wrap};
use standoff_text::failure::{Failure, Result};
use standoff_text::write::diagram::{Cell, Diagram, Ground, LONGEST_SIDE};

use super::drawing::{Anchor, Colour, Drawing, GREY, INK, Outline, PAPER, Point, Type, outline};
use super::font::{self, Line};
use super::numbers::{self, WALL, Weights};
use super::page::{ICON, Key};
use super::pieces::Figures;

const LIGHT: Colour = Colour(0xf2e6ce);
const DARK: Colour = Colour(0xc9a67c);
const GIVEN: Colour = Colour(0x14549c);
const TARGET: Colour = Colour(0x1d7044);
const SEAM: Colour = Colour(0xb5362a);

/// The diagram of a board that is small enough for a picture.
pub fn diagram(puzzle: &Puzzle) -> Result<Diagram> {
    let board = puzzle.board();
    let fits = board.width().max(board.height()) <= LONGEST_SIDE;
    fits.then(|| Diagram::new(puzzle)).flatten().ok_or_else(|| {
        Failure::limit(format!("{board} is past the limit of {LONGEST_SIDE} a side for a picture"))
            .help("<option format=json> holds any board")
    })
}

/// The side of a square, on a board that has a picture to itself.
pub fn side_alone(diagram: &Diagram) -> f32 {
    let longest = diagram.width().max(diagram.height()) as f32;
    (960.0 / longest).min(48.0).max(least_side(diagram)).floor()
}

/// The side of the smallest square on which all that it holds can be made out.
pub fn least_side(diagram: &Diagram) -> f32 {
    Weights::new(diagram).map_or(12.0, |weights| weights.legible_side())
}

/// The side of a square, on a board that fills a box as far as its shape allows.
pub fn side_within(diagram: &Diagram, width: f32, height: f32) -> f32 {
    (width / diagram.width() as f32).min(height / diagram.height() as f32)
}

/// Fails unless the pieces could be those of the puzzle.
pub fn check_pieces(puzzle: &Puzzle, pieces: &Placement) -> Result<()> {
    let shape = |of: &Puzzle| (of.board().width(), of.board().height(), of.kinds().len());
    match shape(puzzle) == shape(pieces.puzzle()) {
        true => Ok(()),
        false => Err(Failure::input("the pieces are those of another puzzle")),
    }
}

/// A board at a scale. Its top left corner is the origin.
pub struct Grid<'a> {
    diagram: &'a Diagram,
    rows: Vec<&'a [Cell]>,
    wrap: Wrap,
    /// The side of a square.
    pub side: f32,
    pub width: f32,
    pub height: f32,
    is_for_paper: bool,
    /// Set if the board has weights, and room to show them.
    weights: Option<Weights>,
}

impl<'a> Grid<'a> {
    pub fn new(diagram: &'a Diagram, wrap: Wrap, side: f32) -> Self {
        let (width, height) = (diagram.width() as f32 * side, diagram.height() as f32 * side);
        let rows = diagram.rows().collect();
        let weights = Weights::new(diagram).and_then(|weights| weights.on_squares(side));
        Self { diagram, rows, wrap, side, width, height, is_for_paper: false, weights }
    }

    /// The same with pale squares and thick borders, for a pencil and a printer without colour.
    pub fn for_paper(self) -> Self {
        Self { is_for_paper: true, ..self }
    }

    /// The top left corner of a square.
    pub fn corner(&self, square: Square) -> Point {
        let row = self.diagram.height() - 1 - square.rank();
        (square.file() as f32 * self.side, row as f32 * self.side)
    }

    /// The middle of a square.
    pub fn centre(&self, square: Square) -> Point {
        let (x, y) = self.corner(square);
        (x + self.side / 2.0, y + self.side / 2.0)
    }

    /// Paints an icon or a piece on a square.
    pub fn stamp(&self, drawing: &mut Drawing, icon: &Rc<Drawing>, square: Square) {
        drawing.stamp(icon, self.corner(square), self.side / ICON);
    }

    /// Paints the pieces, with a figure for each kind, on a board whose corner is at a point.
    pub fn place(
        &self,
        drawing: &mut Drawing,
        figures: &[Rc<Drawing>],
        pieces: &Placement,
        (x, y): Point,
    ) {
        for (kind, figure) in figures.iter().enumerate() {
            for (right, down) in pieces.squares(kind).iter().map(|&at| self.corner(at)) {
                drawing.stamp(figure, (x + right, y + down), self.side / ICON);
            }
        }
    }

    /// The board without pieces, labels or coordinates, the figures for it, and the legend of both.
    pub fn ground(&self, kinds: &[Kind]) -> (Drawing, Figures) {
        let (mut ground, mut figures) = (Drawing::default(), self.figures(kinds));
        self.paint_squares(&mut ground);
        figures.legend.extend(self.paint_features(&mut ground));
        figures.legend.extend(self.paint_weights(&mut ground, |_| true));
        (ground, figures)
    }

    /// The figures for this board, which keep clear of its weights.
    pub fn figures(&self, kinds: &[Kind]) -> Figures {
        let mut figures = Figures::new(kinds, self.side);
        if self.weights.is_some() {
            figures.figures = figures.figures.iter().map(numbers::raised).collect();
        }
        figures
    }

    /// Colours the squares by their regions, or else as a chessboard.
    pub fn paint_squares(&self, drawing: &mut Drawing) {
        drawing.tile(outline().rectangle((0.0, 0.0), self.width, self.height), self.tint(LIGHT));
        if self.diagram.regions().is_empty() {
            let dark = self.diagram.squares().filter(|(_, cell)| cell.ground == Ground::Dark);
            drawing.tile(&self.area(dark.map(|(square, _)| square)), self.tint(DARK));
        } else {
            self.paint_regions(drawing);
        }
    }

    fn paint_regions(&self, drawing: &mut Drawing) {
        let regions = self.diagram.regions();
        let coloured = |(square, cell): (_, &Cell)| Some((regions[cell.region?].colour, square));
        let by_colour = self.diagram.squares().filter_map(coloured).into_group_map();
        for (colour, squares) in by_colour.into_iter().sorted() {
            drawing.tile(&self.area(squares), self.tint(Colour(colour)));
        }
        if !self.is_for_paper {
            drawing.stroke(&self.borders(|_, _| true), Colour(0x9a958e), self.side / 70.0);
        }
    }

    fn tint(&self, colour: Colour) -> Colour {
        if self.is_for_paper { colour.towards(PAPER, 0.62) } else { colour }
    }

    /// Draws all that lies on the squares but the pieces and the weights, and returns the legend for it.
    pub fn paint_features(&self, drawing: &mut Drawing) -> Vec<Key> {
        type Test = fn(&Cell) -> bool;
        let features: [(&str, Drawing, Test); 4] = [
            ("target", target(), |cell| cell.target),
            ("given", given(), |cell| cell.given),
            ("hole", hole(), |cell| cell.ground == Ground::Hole),
            ("wall", wall(), |cell| cell.ground == Ground::Wall && cell.clue.is_none()),
        ];
        if self.is_for_paper {
            drawing.stroke(&self.borders(|_, _| true), Colour(0x85807a), 0.55);
        }
        let mut legend = Vec::new();
        for (meaning, icon, is_on) in features {
            let icon = Rc::new(icon);
            for (square, _) in self.diagram.squares().filter(|(_, cell)| is_on(cell)) {
                self.stamp(drawing, &icon, square);
            }
            if self.diagram.squares().any(|(_, cell)| is_on(cell)) {
                legend.push(Key::new(icon, meaning));
            }
        }
        self.stamp_numbers(drawing, |_, cell| cell.clue, numbers::clue);
        let least = self.diagram.squares().filter_map(|(_, cell)| cell.clue).min();
        legend.extend(
            least.map(|it| Key::new(numbers::clue(it), "wall with so many pieces beside it")),
        );
        drawing.stroke(&self.borders(|a, b| a.region != b.region), INK, self.pen());
        legend.extend(self.paint_edges(drawing));
        legend
    }

    /// Writes the weights of some squares, and returns the legend for them.
    pub fn paint_weights(
        &self,
        drawing: &mut Drawing,
        is_wanted: impl Fn(Square) -> bool,
    ) -> Option<Key> {
        let weights = self.weights.as_ref()?;
        let wanted = |square, cell: &Cell| cell.weight.filter(|_| is_wanted(square));
        self.stamp_numbers(drawing, wanted, numbers::weight);
        Some(weights.key())
    }

    /// Paints an icon on each square that has a number. Equal numbers share theirs.
    fn stamp_numbers<N: Copy + Ord>(
        &self,
        drawing: &mut Drawing,
        number: impl Fn(Square, &Cell) -> Option<N>,
        icon: impl Fn(N) -> Rc<Drawing>,
    ) {
        let mut icons = BTreeMap::new();
        for (square, cell) in self.diagram.squares() {
            let Some(number) = number(square, cell) else { continue };
            self.stamp(drawing, icons.entry(number).or_insert_with(|| icon(number)), square);
        }
    }

    /// Whether the regions are numbered, since their labels do not fit a corner or are not in the font.
    pub fn numbers_regions(&self) -> bool {
        let fits = |line: Line| line.is_complete && (0.1..3.5).contains(&line.width(1.0));
        !self.diagram.regions().iter().all(|region| fits(Line::new(&region.label)))
    }

    /// The first square of each part of each region, with the region's label or number.
    pub fn labels(&self) -> impl Iterator<Item = (Square, &'a Cell, String)> {
        let (regions, is_numbered) = (self.diagram.regions(), self.numbers_regions());
        self.diagram.label_places().into_iter().map(move |(row, column, region)| {
            let square = Square::new(column as u32, (self.rows.len() - 1 - row) as u32);
            let label =
                if is_numbered { (region + 1).to_string() } else { regions[region].label.clone() };
            (square, &self.rows[row][column], label)
        })
    }

    /// Writes the [`Self::labels`] in the corners of their squares.
    pub fn label_regions(&self, drawing: &mut Drawing, colour: impl Fn(Square) -> Colour) {
        for (square, cell, label) in self.labels() {
            let (x, y) = self.corner(square);
            let colour = if cell.ground == Ground::Wall { PAPER } else { colour(square) };
            let style = Type::new(self.side * 0.22, colour, Anchor::Start);
            let inset = if self.is_for_paper { self.pen() / 3.0 } else { 0.0 };
            let at = (x + self.side * 0.08 + inset, y + self.side * 0.18 + inset);
            drawing.text_within(&label, at, style, self.side * 0.8);
        }
    }

    /// How far the coordinates reach to the left of the board, and below it.
    pub fn margins(&self) -> Point {
        let size = self.coordinate_size();
        ((font::width(&self.rows.len().to_string(), size) + size * 0.8).ceil(), (size * 2.0).ceil())
    }

    /// Names the files and ranks, or every few where all would touch.
    pub fn paint_coordinates(&self, drawing: &mut Drawing) {
        let (size, middle) = (self.coordinate_size(), self.side / 2.0);
        let names: Vec<_> = (0..self.diagram.width()).map(Square::file_name).collect();
        let widest = names.iter().map(|name| font::width(name, size)).fold(size, f32::max);
        let step = ((widest + 2.0) / self.side).ceil() as usize;
        for (file, name) in names.iter().enumerate().step_by(step) {
            let at = (file as f32 * self.side + middle, self.height + size * 1.15);
            drawing.text(name, at, Type::new(size, GREY, Anchor::Middle));
        }
        for rank in (0..self.rows.len()).step_by(step) {
            let at = (-size * 0.75, self.height - rank as f32 * self.side - middle);
            drawing.text(&(rank + 1).to_string(), at, Type::new(size, GREY, Anchor::End));
        }
    }

    pub fn area(&self, squares: impl IntoIterator<Item = Square>) -> Outline {
        let mut area = outline();
        squares
            .into_iter()
            .for_each(|at| _ = area.rectangle(self.corner(at), self.side, self.side));
        area
    }

    fn coordinate_size(&self) -> f32 {
        let share = if self.is_for_paper { 0.35 } else { 0.27 };
        (self.side * share).clamp(8.0, 12.5).max(self.width.min(self.height) / 90.0)
    }

    fn pen(&self) -> f32 {
        if self.is_for_paper { (self.side / 11.0).min(3.4) } else { (self.side / 20.0).max(1.0) }
    }

    /// The lines between those neighbours that are to be kept apart.
    pub fn borders(&self, apart: impl Fn(&Cell, &Cell) -> bool) -> Outline {
        let mut lines = outline();
        let point = |x: usize, y: usize| (x as f32 * self.side, y as f32 * self.side);
        for (y, row) in self.rows.iter().enumerate() {
            for (x, cell) in row.iter().enumerate() {
                if x > 0 && apart(cell, &row[x - 1]) {
                    lines.line([point(x, y), point(x, y + 1)]);
                }
                if y > 0 && apart(cell, &self.rows[y - 1][x]) {
                    lines.line([point(x, y), point(x + 1, y)]);
                }
            }
        }
        lines
    }

    /// Edges that are joined carry like arrows, as topologists draw them.
    fn paint_edges(&self, drawing: &mut Drawing) -> Option<Key> {
        let (width, height, pen) = (self.width, self.height, self.pen());
        drawing.stroke(outline().rectangle((0.0, 0.0), width, height), INK, pen);
        if self.wrap == Wrap::None {
            return None;
        }
        let (mut seams, mut arrows) = (outline(), outline());
        let reach = self.coordinate_size() * 0.45;
        // On a line between squares, where no coordinate stands.
        let middle = |squares: u32| (squares as f32 / 2.0).floor().max(0.5) * self.side;
        let (x, y) = (middle(self.diagram.width()), middle(self.diagram.height()));
        // Past a twist, up is down.
        for (x, up) in [(0.0, reach), (width, if self.wrap.twists() { -reach } else { reach })] {
            seams.line([(x, 0.0), (x, height)]);
            arrows.polygon([(x - reach, y + up), (x, y - up * 1.3), (x + reach, y + up)]);
        }
        for y in [0.0, height].into_iter().filter(|_| self.wrap.joins_top_and_bottom()) {
            seams.line([(0.0, y), (width, y)]);
            for x in [x - reach, x + reach] {
                arrows.polygon([
                    (x - reach, y - reach),
                    (x + reach * 1.3, y),
                    (x - reach, y + reach),
                ]);
            }
        }
        drawing.stroke(&seams, SEAM, pen * 1.15);
        drawing.fill(&arrows, SEAM);
        let mut icon = Drawing::default();
        icon.stroke(&Outline::traced("M50 5L50 95"), SEAM, 11.0);
        icon.fill(&Outline::traced("M24 72L50 16L76 72Z"), SEAM);
        let how = if self.wrap.twists() { ", tip to tip" } else { "" };
        Some(Key::new(icon, &format!("edges with like arrows are joined{how}")))
    }
}

/// A region's label, white on a tab in the upper left corner, so that it shows over any sign.
pub fn label_tab(text: &str) -> Rc<Drawing> {
    const SIZE: f32 = 35.0;
    let (mut tab, room) = (Drawing::default(), font::width(text, SIZE).min(80.0));
    tab.fill(outline().rectangle((0.0, 0.0), room + 16.0, 41.0), INK);
    tab.text_within(text, (room / 2.0 + 9.5, 22.0), Type::new(SIZE, PAPER, Anchor::Middle), room);
    tab.into()
}

fn given() -> Drawing {
    let mut drawing = Drawing::default();
    // A frame leaves the square's colour to tell of its region or count.
    let frame = outline().rectangle((5.0, 5.0), 90.0, 90.0).clone();
    drawing.stroke(&frame, PAPER, 10.0);
    drawing.stroke(&frame, GIVEN, 7.0);
    drawing
}

fn target() -> Drawing {
    let mut drawing = Drawing::default();
    // Wide enough to show round a piece.
    let ring = outline().circle((50.0, 50.0), 43.0).clone();
    drawing.stroke(&ring, PAPER, 9.0);
    drawing.stroke(&ring, TARGET, 5.0);
    drawing
}

fn hole() -> Drawing {
    let mut drawing = Drawing::default();
    let square = outline().rectangle((0.0, 0.0), ICON, ICON).clone();
    drawing.fill(&square, PAPER);
    drawing.stroke(&square, GREY, 2.0);
    drawing.stroke(&Outline::traced("M34 34L66 66M66 34L34 66"), GREY, 4.5);
    drawing
}

fn wall() -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(outline().rectangle((0.0, 0.0), ICON, ICON), WALL);
    let mortar = "M1 25L99 25M1 50L99 50M1 75L99 75M50 1L50 25M25 25L25 50M75 25L75 50\
                  M50 50L50 75M25 75L25 99M75 75L75 99";
    drawing.stroke(&Outline::traced(mortar), Colour(0xb3aaa0), 2.5);
    drawing
}
