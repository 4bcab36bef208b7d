//! One board as a player has it: unsolved or part way, with its faults and attacks marked.

use std::rc::Rc;

use itertools::{Itertools, chain};
use standoff_core::{Fault, FaultKind, Placement, Puzzle, Square, Wrap};
use standoff_text::failure::Result;

use standoff_text::wording::counted;
use standoff_text::write::diagram::Tile;
use standoff_text::write::{position, squares, to_line};

use super::board::{self, Grid};
use super::drawing::{Anchor, Drawing, INK, PAPER, RED, Type, outline};
use super::page::{self, ICON, Key, Page};
use super::pieces::Figures;
use super::{Picture, Print, font, ground, numbers};

/// Further faults are counted, and are named only in the description. An unfinished attempt has
/// one for each group that is still short, and a few of those are enough.
const MOST_NAMED: usize = 20;
const MOST_LACKS_NAMED: usize = 4;

/// The room for the sentences under a small board.
const NARROWEST: f32 = 400.0;

/// Pieces on a board, with what is to be marked on it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Position {
    pub(crate) pieces: Placement,
    /// Set if the pieces have been judged.
    faults: Option<Vec<Fault>>,
    shows_attacks: bool,
    pub(crate) print: Print,
}

impl Position {
    /// These pieces, with nothing marked.
    pub fn new(pieces: &Placement) -> Self {
        Self { pieces: pieces.clone(), faults: None, shows_attacks: false, print: Print::default() }
    }

    /// The puzzle with only its givens.
    pub fn unsolved(puzzle: &Puzzle) -> Self {
        Self::new(&position::givens(puzzle))
    }

    /// Marks and names the faults that [`Solver::judge`](standoff_core::Solver::judge) found.
    pub fn with_faults(self, faults: &[Fault]) -> Self {
        Self { faults: Some(faults.to_vec()), ..self }
    }

    /// Marks the squares that the pieces attack.
    pub fn with_attacks(self) -> Self {
        Self { shows_attacks: true, ..self }
    }

    /// Prints it as a setter has chosen.
    pub fn with_print(self, print: &Print) -> Self {
        Self { print: print.clone(), ..self }
    }

    /// Draws it with the rules, under a title or else the board's size. It fails past 256 squares
    /// a side.
    pub fn draw(&self, title: Option<&str>) -> Result<Picture> {
        let puzzle = self.pieces.puzzle();
        let diagram = board::diagram(puzzle)?;
        let grid = Grid::new(&diagram, puzzle.board().wrap(), board::side_alone(&diagram));
        let ((board, legend), (left, below)) = (self.board(&grid), grid.margins());
        let width = (grid.width + 2.0 * left).max(NARROWEST);
        let (mut body, y) = (Drawing::default(), grid.height + below + 2.0);
        let x = ((width - grid.width) / 2.0).round();
        body.stamp(&board.into(), (x, 2.0), 1.0);
        let height = y + self.name_faults(&mut body, (left, y), width - 2.0 * left);
        let picture = Picture::from(Page {
            title: page::title_over_rules(title, puzzle),
            subtitle: self.print.signed(&self.print.rules_of(puzzle)),
            description: format!("{}. {}", page::board_name(puzzle), self.description()),
            body,
            width,
            height,
            legend,
        });
        Ok(Picture { paper: self.print.paper, ..picture })
    }

    /// The board with all that is on it, and its legend.
    pub(crate) fn board(&self, grid: &Grid) -> (Drawing, Vec<Key>) {
        let board = self.pieces.puzzle().board();
        let (mut drawing, Figures { figures, mut legend }) =
            grid.ground(self.pieces.puzzle().kinds());
        let mut mark = |drawing: &mut Drawing, icon: Drawing, meaning, squares: Vec<Square>| {
            let icon = Rc::new(icon);
            legend.extend((!squares.is_empty()).then(|| Key::new(icon.clone(), meaning)));
            for square in squares.into_iter().filter(|&square| board.contains(square)) {
                grid.stamp(drawing, &icon, square);
            }
        };

        let faults = self.faults.as_deref().unwrap_or_default();
        // Across a joined edge, or from layer to layer, a straight line would show an attack that is not there.
        let attacks = faults.iter().filter(|fault| {
            fault.kind() == FaultKind::Attack
                && board.wrap() == Wrap::None
                && fault
                    .squares()
                    .iter()
                    .map(|at| at.coordinates().skip(2).collect_vec())
                    .all_equal()
                && fault.squares().iter().all(|&square| board.contains(square))
        });
        let mut lines = outline();
        attacks.for_each(|fault| _ = lines.line(fault.squares().iter().map(|&at| grid.centre(at))));
        drawing.stroke(&lines, RED, grid.side / 16.0);
        let at_fault = position::at_fault(faults);
        mark(&mut drawing, ground::fault(), "at fault", at_fault.clone());
        // The ring has hidden them.
        grid.paint_weights(&mut drawing, |at| at_fault.binary_search(&at).is_ok());
        grid.place(&mut drawing, &figures, &self.pieces, (0.0, 0.0));

        let (empty, occupied) =
            self.attacked().into_iter().partition(|&at| self.pieces.at(at).is_none());
        mark(&mut drawing, dot((50.0, 50.0), 12.0), "attacked", empty);
        mark(&mut drawing, corner_dot(grid.tile()), "attacked piece", occupied);
        // Last, so that no mark hides a label that a fault names.
        if !self.print.hides_labels {
            grid.label_regions(&mut drawing, |_| INK);
        }
        for (square, _, label) in grid
            .labels()
            .filter(|(at, ..)| !self.print.hides_labels && at_fault.binary_search(at).is_ok())
        {
            drawing.stamp(&board::label_tab(&label), grid.corner(square), 0.75 * grid.side / ICON);
        }
        if !self.print.hides_coordinates {
            grid.paint_coordinates(&mut drawing);
        }
        (drawing, legend)
    }

    /// Writes a sentence for each fault from a point down, and returns their height.
    pub(crate) fn name_faults(
        &self,
        drawing: &mut Drawing,
        (x, top): (f32, f32),
        room: f32,
    ) -> f32 {
        let Some(faults) = &self.faults else { return 0.0 };
        let style = Type::new(12.0, INK, Anchor::Start);
        let mut y = top + 4.0;
        let larger = Type { size: 13.5, ..style };
        y += drawing.paragraph(&position::verdict(faults), (x, y), larger, room);
        let mistakes = faults.iter().filter(|fault| !position::is_lack(fault)).count();
        let room_for = MOST_NAMED.min(mistakes + MOST_LACKS_NAMED);
        let more = faults.len().checked_sub(room_for).filter(|&more| more > 1);
        let named = position::gravest_first(faults).take(faults.len() - more.unwrap_or(0));
        let more = more.map(|more| format!("and {}", counted(more, "more fault")));
        for sentence in named.map(Fault::to_string).chain(more) {
            drawing.text("•", (x + 2.0, y + style.size * 0.7), style);
            for line in font::wrap(&sentence, style.size, room - 14.0, 4) {
                drawing.text(&line, (x + 14.0, y + style.size * 0.7), style);
                y += style.size * 1.4;
            }
        }
        y - top
    }

    /// All of it in words.
    pub(crate) fn description(&self) -> String {
        let pieces = (!self.pieces.is_empty()).then(|| listed(&self.pieces));
        let attacked = Some(self.attacked()).filter(|squares| !squares.is_empty());
        let faults = self.faults.iter().flatten().map(|fault| format!("Fault: {fault}."));
        let numbers = numbers::description(self.pieces.puzzle());
        let pieces = format!("{numbers}Pieces: {}.", pieces.unwrap_or("none".into()));
        let attacked = attacked.map(|all| format!("Attacked: {}.", squares::listed(&all)));
        chain!([pieces], attacked, faults).join(" ")
    }

    fn attacked(&self) -> Vec<Square> {
        if self.shows_attacks { position::attacked(&self.pieces) } else { Vec::new() }
    }
}

/// The squares of each kind, as `--format squares` has them.
pub(crate) fn listed(pieces: &Placement) -> String {
    to_line(|out| squares::write(out, pieces))
}

fn dot(centre: (f32, f32), radius: f32) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(outline().circle(centre, radius + 3.0), PAPER);
    drawing.fill(outline().circle(centre, radius), INK.towards(PAPER, 0.15));
    drawing
}

/// The piece has the middle of the square.
fn corner_dot(tile: Tile) -> Drawing {
    let mut drawing = dot(if tile == Tile::Square { (84.0, 16.0) } else { (84.0, 29.0) }, 10.0);
    drawing.stroke(&ground::cell(tile, ICON), INK, 1.5);
    drawing
}
