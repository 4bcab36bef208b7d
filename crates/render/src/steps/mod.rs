//! The steps of an explanation, each as a board with a sentence under it.

mod deductions;
mod signs;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use itertools::Itertools;
use standoff_core::{Placement, Puzzle, Square};
use standoff_text::failure::{Failure, Result};
use standoff_text::write::caption;
use standoff_text::write::diagram::{Diagram, Region};

pub use self::deductions::{explanation, hint};
use self::signs::Signs;
use super::Picture;
use super::board::{self, Grid};
use super::document::{self, Card, Section, card_width};
use super::drawing::{Anchor, Drawing, INK, Type};
use super::page::{self, Key};
use super::pieces::Figures;

const MOST_PANELS: usize = 2000;

/// Columns, and the height of a board, for four panels a page, two and one.
const LAYOUTS: [(usize, f32); 3] = [(2, 310.0), (1, 330.0), WHOLE_PAGE];
const WHOLE_PAGE: (usize, f32) = (1, 640.0);
/// The side of a square: the least at which its label is read with ease, and the most.
const SMALLEST_SQUARE: f32 = 22.0;
const LARGEST_SQUARE: f32 = 30.0;
/// Room for the numbers of the ranks.
const COORDINATES: f32 = 22.0;

const HEADING: Type = Type::new(14.0, INK, Anchor::Start);
const TEXT: Type = Type::new(11.5, INK, Anchor::Start);

/// One step. A piece is its place in [`Puzzle::kinds`] and its square.
pub struct Panel {
    /// Such as `Step 3 · medium`.
    pub heading: String,
    /// The reasoning, which is wrapped and never cut.
    pub text: String,
    /// The pieces so far, with or without the new ones.
    pub pieces: Placement,
    /// The squares that are crossed out so far, with or without the new ones.
    pub crossed: Vec<Square>,
    /// The pieces that this step places.
    pub new_pieces: Vec<(usize, Square)>,
    /// The squares that this step crosses out.
    pub new_crossed: Vec<Square>,
    /// The squares of the ranks, files and regions that the reasoning is about.
    pub focus: Vec<Square>,
    /// The piece that a what-if supposes.
    pub supposed: Option<(usize, Square)>,
    /// The pieces that would follow from that, which are numbered from 1.
    pub would_follow: Vec<(usize, Square)>,
    /// The squares that those would rule out.
    pub would_be_crossed: Vec<Square>,
    /// The squares of a player's mistake.
    pub faults: Vec<Square>,
}

impl Panel {
    /// A panel with nothing crossed out, new, in focus or supposed.
    pub fn new(heading: impl Into<String>, text: impl Into<String>, pieces: Placement) -> Self {
        Self {
            heading: heading.into(),
            text: text.into(),
            pieces,
            crossed: Vec::new(),
            new_pieces: Vec::new(),
            new_crossed: Vec::new(),
            focus: Vec::new(),
            supposed: None,
            would_follow: Vec::new(),
            would_be_crossed: Vec::new(),
            faults: Vec::new(),
        }
    }
}

/// The panels of one puzzle.
pub struct Steps {
    puzzle: Puzzle,
    diagram: Diagram,
    panels: Vec<Panel>,
}

impl Steps {
    /// Fails past 64 squares a side.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        document::check_size(puzzle)?;
        Ok(Self { puzzle: puzzle.clone(), diagram: board::diagram(puzzle)?, panels: Vec::new() })
    }

    /// Fails past 2,000 panels, or if the panel has a square or a kind that the puzzle lacks.
    pub fn add(&mut self, panel: Panel) -> Result<()> {
        if self.panels.len() == MOST_PANELS {
            let message = format!("the steps are past the limit of {MOST_PANELS} in a picture");
            return Err(
                Failure::limit(message).help("<option format=text> and json hold any number")
            );
        }
        board::check_pieces(&self.puzzle, &panel.pieces)?;

        self.panels.push(panel);
        Ok(())
    }

    /// Lays out the panels, under a title or else the board's size.
    pub fn draw(&self, title: Option<&str>) -> Picture {
        let side = |(columns, height)| {
            board::side_within(&self.diagram, card_width(columns) - COORDINATES, height)
        };
        let layout = LAYOUTS.into_iter().find(|&layout| side(layout) >= SMALLEST_SQUARE);
        let (layout @ (columns, _), largest) = match layout {
            Some(layout) if self.panels.len() > 1 => (layout, LARGEST_SQUARE),
            _ => (WHOLE_PAGE, 2.0 * LARGEST_SQUARE),
        };
        let side = side(layout).min(largest).floor();
        // Where the sentences name colours, those must neither be paled nor be painted over.
        let names_colours = self.diagram.regions().iter().any(|region| region.is_named);
        let grid = Grid::new(&self.diagram, self.puzzle.board().wrap(), side);
        let grid = if names_colours { grid } else { grid.for_paper() };
        let has_labels = !self.diagram.regions().iter().all(Region::is_told_by_colour);
        let (painter, mut legend) =
            Painter::new(grid, &self.puzzle, Signs::new(names_colours), has_labels);
        legend.extend(painter.legend(&self.panels));

        let title = page::title_over_rules(title, &self.puzzle);
        let mut section = Section::new(&title, &caption::instructions(&self.puzzle), &legend);
        if has_labels && painter.grid.numbers_regions() {
            section.cards.push(self.names_of_regions());
        }
        section.cards.extend(self.panels.iter().map(|panel| painter.card(panel, columns)));
        let mut sentences =
            self.panels.iter().map(|panel| format!("{}: {}", panel.heading, panel.text));
        document::picture(title, sentences.join(" "), &[section])
    }

    /// The sentences go by the labels, also where the board has room only for numbers.
    fn names_of_regions(&self) -> Card {
        let mut names = (1..)
            .zip(self.diagram.regions())
            .map(|(at, region)| format!("{at}\u{a0}=\u{a0}{}", region.label));
        let text = format!("Regions: {}", names.join(", "));
        let mut drawing = Drawing::default();
        let height = drawing.paragraph(&text, (0.0, 0.0), TEXT, card_width(1));
        Card { drawing: drawing.into(), height, columns: 1 }
    }
}

/// What all panels share, so that a file holds it once.
struct Painter<'a> {
    grid: Grid<'a>,
    /// The layers of the board: under the focus, over it, and over the pieces.
    squares: Rc<Drawing>,
    lines: Rc<Drawing>,
    labels: Rc<Drawing>,
    figures: Vec<Rc<Drawing>>,
    ghosts: Vec<Rc<Drawing>>,
    signs: Signs,
}

impl<'a> Painter<'a> {
    /// With the legend of the board and its pieces.
    fn new(grid: Grid<'a>, puzzle: &Puzzle, signs: Signs, has_labels: bool) -> (Self, Vec<Key>) {
        let Figures { figures, mut legend } = grid.figures(puzzle.kinds());
        let [mut squares, mut lines, mut labels] = [(); 3].map(|()| Drawing::default());
        grid.paint_squares(&mut squares);
        legend.extend(grid.paint_features(&mut lines));
        legend.extend(grid.paint_weights(&mut labels, |_| true));
        grid.paint_coordinates(&mut lines);
        for (square, _, label) in grid.labels().filter(|_| has_labels) {
            grid.stamp(&mut labels, &board::label_tab(&label), square);
        }
        let ghosts = figures.iter().map(|figure| figure.faded(0.58).into()).collect();
        let (squares, lines, labels) = (squares.into(), lines.into(), labels.into());
        (Self { grid, squares, lines, labels, figures, ghosts, signs }, legend)
    }

    /// The signs that some panel has.
    fn legend(&self, panels: &[Panel]) -> Vec<Key> {
        let Signs { focus, cross, new_cross, new_piece, supposed, supposed_cross, fault, .. } =
            &self.signs;
        let badge = [signs::badge("?"), signs::badge("1")];
        type Test = fn(&Panel) -> bool;
        let keys: [(&str, Vec<&Rc<Drawing>>, Test); 8] = [
            ("in focus", vec![focus], |panel| !panel.focus.is_empty()),
            ("placed now", vec![new_piece], |panel| !panel.new_pieces.is_empty()),
            ("ruled out now", vec![new_cross], |panel| !panel.new_crossed.is_empty()),
            ("earlier", vec![cross], |panel| !panel.crossed.is_empty()),
            ("supposed", vec![supposed, &badge[0]], |panel| panel.supposed.is_some()),
            ("would follow", vec![supposed, &badge[1]], |panel| !panel.would_follow.is_empty()),
            ("would be ruled out", vec![supposed_cross], |panel| {
                !panel.would_be_crossed.is_empty()
            }),
            ("wrong", vec![fault], |panel| !panel.faults.is_empty()),
        ];
        let used = keys.into_iter().filter(|(.., is_in)| panels.iter().any(is_in));
        let key = |(meaning, layers, _): (&str, Vec<&Rc<Drawing>>, Test)| {
            let mut icon = Drawing::default();
            layers.into_iter().for_each(|layer| icon.stamp(layer, (0.0, 0.0), 1.0));
            Key::new(icon, meaning)
        };
        used.map(key).collect()
    }

    fn card(&self, panel: &Panel, columns: usize) -> Card {
        let (grid, width, mut card) = (&self.grid, card_width(columns), Drawing::default());
        let (left, below) = grid.margins();
        // A board that has a row to itself goes in the middle.
        let left = if columns == 1 {
            left.max(((width - grid.width) / 2.0).round().min(width / 5.0))
        } else {
            left
        };
        let width = if columns == 1 { width - left + grid.margins().0 } else { width };
        let mut y =
            (card.paragraph(&panel.heading, (left, 0.0), HEADING, width - left) + 4.0).round();
        card.stamp(&self.board(panel).into(), (left, y), 1.0);
        y += grid.height + below;
        y += card.paragraph(&panel.text, (left, y), TEXT, width - left);
        Card { drawing: card.into(), height: y, columns }
    }

    fn board(&self, panel: &Panel) -> Drawing {
        let (grid, signs, mut board) = (&self.grid, &self.signs, Drawing::default());
        board.stamp(&self.squares, (0.0, 0.0), 1.0);
        match signs.keeps_colours {
            true => panel.focus.iter().for_each(|&at| grid.stamp(&mut board, &signs.focus, at)),
            false => grid.colour(&mut board, panel.focus.iter().copied(), signs::FOCUS),
        }
        board.stamp(&self.lines, (0.0, 0.0), 1.0);

        panel.faults.iter().for_each(|&at| grid.stamp(&mut board, &signs.fault, at));
        panel
            .would_be_crossed
            .iter()
            .for_each(|&at| grid.stamp(&mut board, &signs.supposed_cross, at));
        let is_old =
            |at: &&Square| !panel.new_crossed.contains(at) && panel.pieces.at(**at).is_none();
        for &at in panel.crossed.iter().filter(is_old) {
            grid.stamp(&mut board, &signs.cross, at);
        }
        grid.place(&mut board, &self.figures, &panel.pieces, (0.0, 0.0));
        for &(kind, at) in &panel.new_pieces {
            grid.stamp(&mut board, &signs.new_piece, at);
            grid.stamp(&mut board, &self.figures[kind], at);
        }
        let numbered = (1..)
            .zip(&panel.would_follow)
            .map(|(number, piece): (u32, _)| (number.to_string(), piece));
        let supposed: Vec<_> =
            panel.supposed.iter().map(|piece| ("?".into(), piece)).chain(numbered).collect();
        for &(_, &(kind, at)) in &supposed {
            grid.stamp(&mut board, &signs.supposed, at);
            grid.stamp(&mut board, &self.ghosts[kind], at);
        }
        // A what-if ends by crossing out the square that it supposed.
        panel.new_crossed.iter().for_each(|&at| grid.stamp(&mut board, &signs.new_cross, at));
        for (text, &(_, at)) in supposed {
            grid.stamp(&mut board, &signs::badge(&text), at);
        }
        board.stamp(&self.labels, (0.0, 0.0), 1.0);
        board
    }
}
