//! One solution as a diagram, or several side by side.

use std::rc::Rc;

use itertools::Itertools;
use standoff_core::{Placement, Puzzle};
use standoff_text::failure::{Failure, Result};

use standoff_text::phrase::Phrase;
use standoff_text::wording::counted;
use standoff_text::write::caption;
use standoff_text::write::diagram::Diagram;

use super::board::{self, Grid};
use super::document::{self, Card, Section};
use super::drawing::{Anchor, Drawing, INK, Point, Type};
use super::page::{self, Page};
use super::paper::{self, Paper};
use super::pieces::Figures;
use super::{Picture, magnitude, numbers, position};

const MOST_SOLUTIONS: usize = 400;
const MOST_SQUARES: usize = 1 << 16;

/// A sheet that would be smaller than this on one page of a PDF takes several.
const SMALLEST_SCALE: f32 = 0.55;

const GAP: f32 = 16.0;
const CAPTION: f32 = 22.0;

/// Solutions that wait to be drawn, as the layout depends on how many there are.
pub struct Sheet {
    puzzle: Puzzle,
    diagram: Diagram,
    /// Each with its number, which is empty where its place in the order is not known.
    solutions: Vec<(String, Placement)>,
    /// The heading of a placement that is only the best found.
    unproved: Option<String>,
}

impl Sheet {
    /// Fails if the board is too large to draw.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let diagram = board::diagram(puzzle)?;
        Ok(Self { puzzle: puzzle.clone(), diagram, solutions: Vec::new(), unproved: None })
    }

    /// Adds a solution, with its number in decimal if that is known. It fails past 400 solutions or
    /// 65,536 squares in all, or if the solution is of another puzzle.
    pub fn add(&mut self, number: Option<&str>, solution: &Placement) -> Result<()> {
        board::check_pieces(&self.puzzle, solution)?;
        let squares = self.diagram.cells().len();
        let (most, board) = (MOST_SOLUTIONS.min(MOST_SQUARES / squares), self.puzzle.board());
        if self.solutions.len() >= most {
            let message = format!(
                "the solutions are past the limit of {most} in a picture of {board} boards"
            );
            let help = "<option limit={}> draws that many, and <option nth> says where to start";
            return Err(Failure::limit(message).help(Phrase::new(help, &[&most])));
        }
        self.solutions.push((number.unwrap_or_default().into(), solution.clone()));
        Ok(())
    }

    /// Says that what was added is only the best found so far. The heading replaces the puzzle's name.
    pub fn mark_unproved(&mut self, heading: &str) {
        self.unproved = Some(heading.into());
    }

    /// Draws the solutions. `selection` says which they are, where there are several.
    pub fn draw(&self, name: Option<&str>, selection: &str) -> Picture {
        let is_single = self.solutions.len() == 1;
        let longest = self.diagram.layout().longest_side() as f32;
        let side = match is_single {
            true => board::side_alone(&self.diagram),
            false => (208.0 / longest).min(30.0).max(board::least_side(&self.diagram)),
        };
        let grid = Grid::new(&self.diagram, self.puzzle.board().wrap(), side.floor());
        let (mut ground, Figures { figures, legend }) = grid.ground(self.puzzle.kinds());
        grid.label_regions(&mut ground, |_| INK);
        grid.paint_coordinates(&mut ground);

        let ground = Rc::new(ground);

        let (left, below) = grid.margins();
        let above = if is_single { 2.0 } else { CAPTION };
        // Two boxes must stand further apart than the layers of one.
        let gap = GAP + if grid.layout().has_layers() { 2.0 * grid.side } else { 0.0 };
        let (across, down) = (left + grid.width + gap, above + grid.height + below + GAP / 2.0);
        let columns = columns(self.solutions.len(), across / down);
        let paint =
            |body: &mut Drawing, (index, placement): &(String, Placement), (x, y): Point| {
                let (x, y) = (x + left, y + above);
                if !is_single {
                    let (at, style) =
                        ((x + grid.width / 2.0, y - 13.0), Type::new(12.0, INK, Anchor::Middle));
                    body.text_within(&shortened(index), at, style, across - 4.0);
                }
                body.stamp(&ground, (x, y), 1.0);
                grid.place(body, &figures, placement, (x, y));
            };
        let mut body = Drawing::default();
        for (at, solution) in self.solutions.iter().enumerate() {
            let corner = ((at % columns) as f32 * across, (at / columns) as f32 * down);
            paint(&mut body, solution, corner);
        }
        let mut listed = self.solutions.iter().map(|(index, pieces)| {
            // The names of the squares can be told from a bare grid only on a rectangle.
            let is_rectangle = self.puzzle.board().is_rectangle();
            let pieces = if is_rectangle { pieces.to_string() } else { position::listed(pieces) };
            match &self.unproved {
                Some(title) => format!("{title}: {pieces}."),
                None if index.is_empty() => format!("A solution: {pieces}."),
                None => format!("Solution {index}: {pieces}."),
            }
        });
        let selection = match &self.solutions[..] {
            _ if self.unproved.is_some() => format!("; sought: {}", caption::pieces(&self.puzzle)),
            [(index, _)] if index == "1" || index.is_empty() => String::new(),
            [(index, _)] => format!(", solution {}", shortened(index)),
            _ => format!(", {selection}"),
        };
        let is_open = self.puzzle.kinds().iter().any(|kind| kind.amount().is_open());
        let pieces = match &self.solutions[..] {
            [(_, only)] if is_open && self.unproved.is_none() => {
                format!(", {}", counted(only.len(), "piece"))
            }
            _ => String::new(),
        };
        let page = Page {
            title: page::title(self.unproved.as_deref().or(name), &self.puzzle),
            subtitle: page::board_name(&self.puzzle) + &pieces + &selection,
            description: numbers::description(&self.puzzle) + &listed.join(" "),
            body,
            // As much room on the right as the ranks take on the left keeps the boards centred.
            width: columns as f32 * across - gap + left,
            height: self.solutions.len().div_ceil(columns) as f32 * down - GAP / 2.0,
            legend,
        };
        if is_single || Paper::default().fit((page.width, page.height)).scale >= SMALLEST_SCALE {
            return page.into();
        }
        let columns = ((paper::WIDTH / (across * SMALLEST_SCALE)) as usize).max(1);
        let scale = (document::card_width(columns) / (across - gap)).min(1.0);
        let mut section = Section::new(&page.title, &page.subtitle, &page.legend);
        section.cards.extend(self.solutions.iter().map(|solution| {
            let (mut board, mut card) = (Drawing::default(), Drawing::default());
            paint(&mut board, solution, (0.0, 0.0));
            card.stamp(&board.into(), (0.0, 0.0), scale);
            Card { drawing: card.into(), height: (down - GAP) * scale, columns }
        }));
        Picture { pages: document::pages(&[section]), ..page.into() }
    }
}

/// The number of columns that leaves few gaps in a sheet somewhat wider than it is tall.
/// `shape` is a board's width over its height.
fn columns(boards: usize, shape: f32) -> usize {
    let badness = |columns: &usize| {
        let rows = boards.div_ceil(*columns);
        let skew = *columns as f32 * shape / rows as f32 / 1.3;
        skew.max(1.0 / skew) + 8.0 * (rows * columns - boards) as f32 / boards as f32
    };
    (1..=boards).min_by(|a, b| badness(a).total_cmp(&badness(b))).unwrap_or(1)
}

/// A long number keeps its last digits, in which neighbours differ.
fn shortened(index: &str) -> String {
    match index.len() {
        ..=21 => magnitude::grouped(index),
        length => format!("{}…{}", &index[..8], &index[length - 8..]),
    }
}
