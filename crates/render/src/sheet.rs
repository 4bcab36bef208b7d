//! One solution as a diagram, or several side by side.

use std::rc::Rc;

use standoff_core::{Placement, Puzzle};
use standoff_format::failure::{Failure, Result};
use standoff_format::wording::counted;
use standoff_format::write::caption;
use standoff_format::write::diagram::Diagram;

use super::board::{self, Grid};
use super::drawing::{Anchor, Drawing, INK, Type};
use super::page::{self, ICON, Page};
use super::pieces::Figures;
use super::{Picture, magnitude};

const MOST_SOLUTIONS: usize = 400;
const MOST_SQUARES: usize = 1 << 16;

const GAP: f32 = 16.0;
const CAPTION: f32 = 22.0;

/// Solutions that wait to be drawn, as the layout depends on how many there are.
pub struct Sheet {
    puzzle: Puzzle,
    diagram: Diagram,
    /// Each with its number.
    solutions: Vec<(String, Placement)>,
}

impl Sheet {
    /// Fails if the board is too large to draw.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self { puzzle: puzzle.clone(), diagram: board::diagram(puzzle)?, solutions: Vec::new() })
    }

    /// Fails if one more solution would be too many.
    pub fn check_room(&self) -> Result<()> {
        let squares = (self.diagram.width() * self.diagram.height()) as usize;
        let most = MOST_SOLUTIONS.min(MOST_SQUARES / squares);
        if self.solutions.len() < most {
            return Ok(());
        }
        let board = self.puzzle.board();
        Err(Failure::limit(format!(
            "the solutions are past the limit of {most} in a picture of {board} boards"
        ))
        .help(format!("--limit {most} draws that many, and --nth says where to start")))
    }

    /// Adds the solution whose number is `index`, in decimal.
    pub fn add(&mut self, index: &str, placement: &Placement) {
        self.solutions.push((index.to_owned(), placement.clone()));
    }

    /// Draws the solutions. `selection` says which they are, where there are several.
    pub fn draw(&self, name: Option<&str>, selection: &str) -> Picture {
        let is_single = self.solutions.len() == 1;
        let longest = self.diagram.width().max(self.diagram.height()) as f32;
        let side = match is_single {
            true => (960.0 / longest).clamp(12.0, 48.0),
            false => (208.0 / longest).clamp(12.0, 30.0),
        };
        let grid = Grid::new(&self.diagram, self.puzzle.board().wrap(), side.floor());
        let Figures { figures, mut legend } = Figures::new(self.puzzle.kinds(), grid.side);
        let mut ground = Drawing::default();
        grid.paint_squares(&mut ground);
        legend.extend(grid.paint_features(&mut ground));
        grid.label_regions(&mut ground, |_| INK);
        grid.paint_coordinates(&mut ground);
        let ground = Rc::new(ground);

        let (left, below) = grid.margins();
        let above = if is_single { 2.0 } else { CAPTION };
        let (across, down) = (left + grid.width + GAP, above + grid.height + below + GAP / 2.0);
        let columns = columns(self.solutions.len(), across / down);
        let mut body = Drawing::default();
        for (at, (index, placement)) in self.solutions.iter().enumerate() {
            let x = (at % columns) as f32 * across + left;
            let y = (at / columns) as f32 * down + above;
            if !is_single {
                let (at, style) =
                    ((x + grid.width / 2.0, y - 13.0), Type::new(12.0, INK, Anchor::Middle));
                body.text_within(&shortened(index), at, style, across - 4.0);
            }
            body.stamp(&ground, (x, y), 1.0);
            for (kind, figure) in figures.iter().enumerate() {
                for (right, down) in placement.squares(kind).iter().map(|&at| grid.corner(at)) {
                    body.stamp(figure, (x + right, y + down), grid.side / ICON);
                }
            }
        }
        let listed =
            self.solutions.iter().map(|(index, pieces)| format!("Solution {index}: {pieces}."));
        let selection = match &self.solutions[..] {
            [(index, _)] if index == "1" => String::new(),
            [(index, _)] => format!(", solution {}", shortened(index)),
            _ => format!(", {selection}"),
        };
        let is_open = self.puzzle.kinds().iter().any(caption::is_open);
        let pieces = match &self.solutions[..] {
            [(_, only)] if is_open => format!(", {}", counted(only.len(), "piece")),
            _ => String::new(),
        };
        Picture::from(Page {
            title: page::title(name, &self.puzzle),
            subtitle: page::board_name(&self.puzzle) + &pieces + &selection,
            description: listed.collect::<Vec<_>>().join(" "),
            body,
            // As much room on the right as the ranks take on the left keeps the boards centred.
            width: columns as f32 * across - GAP + left,
            height: self.solutions.len().div_ceil(columns) as f32 * down - GAP / 2.0,
            legend,
        })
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
