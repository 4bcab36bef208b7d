//! A board without its pieces: squares, holes, walls, regions, edges and coordinates.

mod coordinates;
mod edges;

use std::collections::BTreeMap;
use std::rc::Rc;

use itertools::Itertools;
use standoff_core::{Kind, Placement, Puzzle, Square, Wrap};
use standoff_text::failure::{Failure, Result};
use standoff_text::write::diagram::{Cell, Diagram, Ground, LONGEST_SIDE, Layout, Tile};

use super::drawing::{Anchor, Colour, Drawing, INK, Outline, PAPER, Point, Type, outline};
use super::font;
use super::ground;
use super::numbers::{self, Weights};
use super::page::{ICON, Key};
use super::pieces::Figures;

const LIGHT: Colour = Colour(0xf2e6ce);
const MEDIUM: Colour = Colour(0xdfc49c);
const DARK: Colour = Colour(0xc9a67c);
/// Beside two other colours, the darkest needs more depth.
const DARKEST: Colour = Colour(0xbf9868);

/// The diagram of a board that is small enough for a picture.
pub fn diagram(puzzle: &Puzzle) -> Result<Diagram> {
    let layout = Layout::at_most(puzzle.board(), LONGEST_SIDE, "a picture")
        .map_err(|failure| failure.help("<option format=json> holds any board"))?;
    Ok(Diagram::laid_out(puzzle, layout))
}

/// The side of a square, on a board that has a picture to itself.
pub fn side_alone(diagram: &Diagram) -> f32 {
    let longest = diagram.layout().longest_side() as f32;
    (960.0 / longest).min(48.0).max(least_side(diagram)).floor()
}

/// The side of the smallest square on which all that it holds can be made out.
pub fn least_side(diagram: &Diagram) -> f32 {
    Weights::new(diagram).map_or(12.0, |weights| weights.legible_side())
}

/// The side of a square, on a board that fills a box as far as its shape allows.
pub fn side_within(diagram: &Diagram, width: f32, height: f32) -> f32 {
    let (across, down) = diagram.layout().size();
    // Labels above the board take up to a square.
    (width / across).min(height / (down + f32::from(diagram.layout().has_labels_above())))
}

/// Fails unless the pieces could be those of the puzzle.
pub fn check_pieces(puzzle: &Puzzle, pieces: &Placement) -> Result<()> {
    let shape = |of: &Puzzle| (of.board().extent(), of.kinds().len());
    match shape(puzzle) == shape(pieces.puzzle()) {
        true => Ok(()),
        false => Err(Failure::input("the pieces are those of another puzzle")),
    }
}

/// A board at a scale. The origin is its top left corner, above any labels that stand over it.
pub struct Grid<'a> {
    diagram: &'a Diagram,
    wrap: Wrap,
    /// The side of a square, or the width of a hexagon.
    pub side: f32,
    pub width: f32,
    pub height: f32,
    /// The part of the height that is kept for labels above the board.
    top: f32,
    is_for_paper: bool,
    /// Set if the board has weights, and room to show them.
    weights: Option<Weights>,
}

impl<'a> Grid<'a> {
    pub fn new(diagram: &'a Diagram, wrap: Wrap, side: f32) -> Self {
        let (across, down) = diagram.layout().size();
        let top =
            if diagram.layout().has_labels_above() { coordinates::room_above(side) } else { 0.0 };
        let (width, height) = (across * side, down * side + top);
        let weights = Weights::new(diagram).and_then(|weights| weights.on_squares(side));
        Self { diagram, wrap, side, width, height, top, is_for_paper: false, weights }
    }

    /// The same with pale squares and thick borders, for a pencil and a printer without colour.
    pub fn for_paper(self) -> Self {
        Self { is_for_paper: true, ..self }
    }

    /// The same without room for labels, for a board that gets no coordinates.
    pub fn unlabelled(self) -> Self {
        Self { height: self.height - self.top, top: 0.0, ..self }
    }

    pub fn layout(&self) -> &'a Layout {
        self.diagram.layout()
    }

    pub fn tile(&self) -> Tile {
        self.layout().tile()
    }

    /// Where a point of the layout is drawn.
    fn scaled(&self, (x, y): Point) -> Point {
        (x * self.side, y * self.side + self.top)
    }

    /// The point that lies so many squares to the right of the middle of a square, and so many below it.
    fn near(&self, square: Square, (right, down): Point) -> Point {
        let (x, y) = self.layout().centre(square);
        self.scaled((x + right, y + down))
    }

    /// The top left corner of the icons of a square.
    pub fn corner(&self, square: Square) -> Point {
        self.near(square, (-0.5, -0.5))
    }

    /// The middle of a square.
    pub fn centre(&self, square: Square) -> Point {
        self.near(square, (0.0, 0.0))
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
        if self.tile() == Tile::Hexagon {
            figures.figures = figures.figures.iter().map(ground::within_hexagon).collect();
        }
        if self.weights.is_some() {
            figures.figures = figures.figures.iter().map(numbers::raised).collect();
        }
        figures
    }

    /// Colours the squares by their regions, or else as a chessboard.
    pub fn paint_squares(&self, drawing: &mut Drawing) {
        self.cover(drawing, &self.frames(), self.tint(LIGHT));
        if !self.diagram.regions().is_empty() {
            return self.paint_regions(drawing);
        }
        let dark = if self.tile() == Tile::Square { DARK } else { DARKEST };
        for (ground, colour) in [(Ground::Medium, MEDIUM), (Ground::Dark, dark)] {
            let cells = self.diagram.squares().filter(|(_, cell)| cell.ground == ground);
            self.colour(drawing, cells.map(|(square, _)| square), self.tint(colour));
        }
    }

    fn paint_regions(&self, drawing: &mut Drawing) {
        let regions = self.diagram.regions();
        let coloured = |(square, cell): (_, &Cell)| Some((regions[cell.region?].colour, square));
        let by_colour = self.diagram.squares().filter_map(coloured).into_group_map();
        for (colour, squares) in by_colour.into_iter().sorted() {
            self.colour(drawing, squares, self.tint(Colour(colour)));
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
        let tile = self.tile();
        let features: [(&str, Drawing, Test); 4] = [
            ("target", ground::target(), |cell| cell.target),
            ("given", ground::given(tile), |cell| cell.given),
            ("hole", ground::hole(tile), |cell| cell.ground == Ground::Hole),
            ("wall", ground::wall(tile), |cell| cell.ground == Ground::Wall && cell.clue.is_none()),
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
        self.stamp_numbers(drawing, |_, cell| cell.clue, |clue| numbers::clue(clue, tile));
        let least = self.diagram.squares().filter_map(|(_, cell)| cell.clue).min();
        legend.extend(
            least.map(|it| Key::new(numbers::clue(it, tile), "wall with so many pieces beside it")),
        );
        drawing.stroke(&self.borders(|a, b| a.region != b.region), INK, self.pen());
        legend.extend(edges::paint(self, drawing));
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
        let fits =
            |label: &str| font::is_built_in(label) && (0.1..3.5).contains(&font::width(label, 1.0));
        !self.diagram.regions().iter().all(|region| fits(&region.label))
    }

    /// The first square of each part of each region, with the region's label or number.
    pub fn labels(&self) -> impl Iterator<Item = (Square, &'a Cell, String)> {
        let diagram = self.diagram;
        let (regions, is_numbered) = (diagram.regions(), self.numbers_regions());
        self.diagram.label_places().into_iter().map(move |(square, region)| {
            let label =
                if is_numbered { (region + 1).to_string() } else { regions[region].label.clone() };
            (square, diagram.cell(square), label)
        })
    }

    /// Writes the [`Self::labels`] in the corners of their squares.
    pub fn label_regions(&self, drawing: &mut Drawing, colour: impl Fn(Square) -> Colour) {
        for (square, cell, label) in self.labels() {
            let (x, y) = self.corner(square);
            let colour = if cell.ground == Ground::Wall { PAPER } else { colour(square) };
            let style = Type::new(self.side * 0.22, colour, Anchor::Start);
            let inset = if self.is_for_paper { self.pen() / 3.0 } else { 0.0 };
            let below = 0.68 + self.tile().corners()[0].1;
            let at = (x + self.side * 0.08 + inset, y + self.side * below + inset);
            drawing.text_within(&label, at, style, self.side * 0.8);
        }
    }

    /// Fills some squares.
    pub fn colour(
        &self,
        drawing: &mut Drawing,
        squares: impl IntoIterator<Item = Square>,
        colour: Colour,
    ) {
        let mut area = outline();
        for square in squares {
            area.polygon(self.tile().corners().iter().map(|&corner| self.near(square, corner)));
        }
        self.cover(drawing, &area, colour);
    }

    /// Only upright sides can keep to whole pixels.
    fn cover(&self, drawing: &mut Drawing, area: &Outline, colour: Colour) {
        if self.tile() == Tile::Square {
            drawing.tile(area, colour)
        } else {
            drawing.fill(area, colour)
        }
    }

    /// The outline of the board, or those of its layers.
    fn frames(&self) -> Outline {
        let mut frames = outline();
        for frame in self.layout().frames() {
            frames.polygon(frame.into_iter().map(|point| self.scaled(point)));
        }
        frames
    }

    fn pen(&self) -> f32 {
        if self.is_for_paper { (self.side / 11.0).min(3.4) } else { (self.side / 20.0).max(1.0) }
    }

    /// The lines between those neighbours that are to be kept apart.
    pub fn borders(&self, apart: impl Fn(&Cell, &Cell) -> bool) -> Outline {
        let mut lines = outline();
        for (square, cell) in self.diagram.squares() {
            for (way, ends) in self.tile().leading_sides() {
                if self.diagram.beside(square, way).is_some_and(|other| apart(cell, other)) {
                    lines.line(ends.map(|end| self.near(square, end)));
                }
            }
        }
        lines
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
