//! The textbook search as a tree, with a node for each piece that it places.

mod layout;

use std::rc::Rc;

use itertools::Itertools;
use standoff_core::{Action, Placement, Puzzle, SearchMethod, Square, Step};
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::counted;
use standoff_text::write::diagram::Diagram;
use standoff_text::write::position;

use self::layout::{Layout, Link};
use super::board::{self, Grid};
use super::drawing::{
    Anchor, Drawing, GREEN, GREY, INK, Outline, PAPER, Point, RED, Type, outline,
};
use super::page::{self, ICON, Key, Page};
use super::pieces::Figures;
use super::{Picture, font};

/// The whole search for eight queens has 2,056.
const MOST_NODES: usize = 2500;

/// A wider tree has names of squares in place of boards, and if it is still wider goes in rings.
const WIDEST: f32 = 2000.0;
/// A board as a node, and the least side of its squares.
const BOARD: f32 = 72.0;
const SMALLEST_SQUARE: f32 = 8.0;

const LABEL: f32 = 10.0;
const BADGE: f32 = 15.0;

/// The steps of a [`Trace`](standoff_core::Trace), gathered into a tree.
#[derive(Clone, Debug)]
pub struct SearchTree {
    givens: Placement,
    diagram: Diagram,
    /// In the order of the search, after the root.
    nodes: Vec<Node>,
    current: usize,
    /// The words that name the method, or none.
    method: String,
}

#[derive(Clone, Debug, Default)]
struct Node {
    link: Link,
    /// Its kind and square. The root has none.
    piece: Option<(usize, Square)>,
    end: Option<End>,
    leads_to_solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum End {
    Solution,
    Dead,
}

impl SearchTree {
    /// A tree with only its root. It fails past 256 squares a side.
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        let (diagram, givens) = (board::diagram(puzzle)?, position::givens(puzzle));
        Ok(Self {
            givens,
            diagram,
            nodes: vec![Node::default()],
            current: 0,
            method: String::new(),
        })
    }

    /// Takes the next step of the search. It fails past 2,500 placed pieces, or if the step is of
    /// another puzzle.
    pub fn add(&mut self, step: &Step) -> Result<()> {
        board::check_pieces(self.givens.puzzle(), step.placement())?;
        let (current, is_leaf) = (self.current, self.current + 1 == self.nodes.len());
        match (step.action(), step.piece()) {
            (Action::Place, _) if self.nodes.len() > MOST_NODES => {
                let message =
                    format!("the search is past the limit of {MOST_NODES} nodes in a tree");
                return Err(Failure::limit(message)
                    .help("a smaller board, some givens or fewer solutions make a smaller tree"));
            }
            (Action::Place, Some((kind, square))) => {
                let kinds = step.placement().puzzle().kinds();
                let kind = kinds.iter().position(|other| other.name() == kind.name());
                let link = Link { parent: current, depth: self.nodes[current].link.depth + 1 };
                let piece = kind.map(|kind| (kind, square));
                self.current = self.nodes.len();
                self.nodes.push(Node { link, piece, ..Node::default() });
            }
            (Action::Backtrack, _) => {
                let node = &mut self.nodes[current];
                node.end = node.end.or(is_leaf.then_some(End::Dead));
                self.current = node.link.parent;
            }
            (Action::Solution, _) => {
                self.nodes[current].end = Some(End::Solution);
                for at in self.path(current).collect::<Vec<_>>() {
                    self.nodes[at].leads_to_solution = true;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Draws the steps so far, under a title or else the puzzle's pieces.
    pub fn draw(&self, title: Option<&str>) -> Picture {
        let puzzle = self.givens.puzzle();
        let links: Vec<_> = self.nodes.iter().map(|node| node.link).collect();
        let side =
            board::side_within(&self.diagram, BOARD, BOARD).floor().clamp(SMALLEST_SQUARE, 18.0);
        let grid = Grid::new(&self.diagram, puzzle.board().wrap(), side).unlabelled();
        let of_boards = Layout::rows(&links, (grid.width + 12.0, grid.height + 54.0));
        let has_boards = grid.width.max(grid.height) <= 12.0 * SMALLEST_SQUARE
            && of_boards.size.0.max(of_boards.size.1) <= WIDEST;

        let mut nodes = Drawing::default();
        let (layout, reach, mut legend) = match has_boards {
            true => {
                let legend = self.paint_boards(&mut nodes, &of_boards, &grid);
                (of_boards, grid.height / 2.0, legend)
            }
            false => {
                let widest = self.nodes.iter().map(|node| font::width(&self.label(node), LABEL));
                let radius = widest.fold(0.0, f32::max) / 2.0 + 3.5;
                let (along, between) = (2.0 * radius + 3.0, 2.0 * radius + 36.0);
                let rows = Some(Layout::rows(&links, (along, between)))
                    .filter(|rows| rows.size.0 <= WIDEST.max(2.0 * rows.size.1));
                let layout = rows.unwrap_or_else(|| Layout::rings(&links, along, between));
                self.paint_labels(&mut nodes, &layout, radius);
                (layout, radius, Vec::new())
            }
        };
        let mut body =
            self.edges(&layout, if has_boards { (reach, reach + 15.0) } else { (0.0, 0.0) });
        body.stamp(&nodes.into(), (0.0, 0.0), 1.0);
        legend.extend(self.paint_ends(&mut body, &layout, reach));

        let ends = |end| self.nodes.iter().filter(|node| node.end == Some(end)).count();
        let mut listed = self.nodes.iter().skip(1).map(|node| {
            let end = node.end.map(|end| format!(" ({})", end.name())).unwrap_or_default();
            format!("{} {}{end}", node.link.depth, self.label(node))
        });
        Picture::from(Page {
            title: page::title(title, puzzle),
            subtitle: format!(
                "{}{}, {} placed, {}, {}",
                page::board_name(puzzle),
                self.method,
                counted(self.nodes.len() - 1, "piece"),
                counted(ends(End::Dead), End::Dead.name()),
                counted(ends(End::Solution), End::Solution.name()),
            ),
            description: format!("Each node after its depth: {}.", listed.join(", ")),
            body,
            width: layout.size.0,
            height: layout.size.1,
            legend,
        })
    }

    /// Names the method under the title, so that two trees can be told apart.
    #[must_use]
    pub fn with_method(self, method: SearchMethod) -> Self {
        Self { method: format!(", {method}"), ..self }
    }

    /// A node and those above it, but for the root.
    fn path(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&at| Some(self.nodes[at].link.parent))
            .take_while(|&at| at > 0)
    }

    /// `c3`, or `Nc3` among several kinds.
    fn label(&self, node: &Node) -> String {
        match (node.piece, self.givens.puzzle().kinds()) {
            (None, _) => String::new(),
            (Some((_, square)), [_]) => square.to_string(),
            (Some((kind, square)), kinds) => format!("{}{square}", kinds[kind].symbol()),
        }
    }

    /// Each runs from so far `below` the middle of the parent to so far `above` that of the child.
    fn edges(&self, layout: &Layout, (below, above): (f32, f32)) -> Drawing {
        let (mut drawing, mut lines) = (Drawing::default(), [outline(), outline()]);
        for (node, &((x, y), _)) in self.nodes.iter().zip(&layout.places).skip(1) {
            let (from, _) = layout.places[node.link.parent];
            lines[usize::from(node.leads_to_solution)]
                .line([(from.0, from.1 + below), (x, y - above)]);
        }
        // A large tree is seen from further away.
        let pen = (layout.size.0.min(layout.size.1) / WIDEST).clamp(1.0, 3.5);
        drawing.stroke(&lines[0], GREY, 0.9 * pen);
        drawing.stroke(&lines[1], GREEN, 2.8 * pen);
        drawing
    }

    fn paint_boards(&self, drawing: &mut Drawing, layout: &Layout, grid: &Grid) -> Vec<Key> {
        let (ground, Figures { figures, legend }) = grid.ground(self.givens.puzzle().kinds());
        let ground = Rc::new(ground);
        for (at, (node, &((x, y), _))) in self.nodes.iter().zip(&layout.places).enumerate() {
            let mut board = Drawing::default();
            board.stamp(&ground, (0.0, 0.0), 1.0);
            grid.place(&mut board, &figures, &self.givens, (0.0, 0.0));
            for (kind, square) in self.path(at).filter_map(|above| self.nodes[above].piece) {
                grid.stamp(&mut board, &figures[kind], square);
            }
            if node.piece.is_some() {
                let style = Type::new(LABEL, INK, Anchor::Middle);
                board.text(&self.label(node), (grid.width / 2.0, -7.0), style);
            }
            let corner = ((x - grid.width / 2.0).round(), (y - grid.height / 2.0).round());
            drawing.stamp(&board.into(), corner, 1.0);
        }
        legend
    }

    fn paint_labels(&self, drawing: &mut Drawing, layout: &Layout, radius: f32) {
        let discs = [(GREY, 0.9), (GREEN, 2.0)].map(|(colour, pen)| {
            let (mut disc, circle) =
                (Drawing::default(), outline().circle((0.0, 0.0), radius).clone());
            disc.fill(&circle, PAPER);
            disc.stroke(&circle, colour, pen);
            Rc::new(disc)
        });
        for (node, &(point, _)) in self.nodes.iter().zip(&layout.places) {
            if node.piece.is_none() {
                drawing.fill(outline().circle(point, radius * 0.7), INK);
                continue;
            }
            drawing.stamp(&discs[usize::from(node.leads_to_solution)], point, 1.0);
            drawing.text(&self.label(node), point, Type::new(LABEL, INK, Anchor::Middle));
        }
    }

    /// Puts a sign past each end, whose node has this `reach`, and returns their legend.
    fn paint_ends(&self, drawing: &mut Drawing, layout: &Layout, reach: f32) -> Vec<Key> {
        let key = |end: End| {
            let icon = Rc::new(end.icon());
            let places =
                self.nodes.iter().zip(&layout.places).filter(|(node, _)| node.end == Some(end));
            for (_, &((x, y), (right, down))) in places {
                let away = reach + BADGE / 2.0 + 2.0;
                let corner: Point = (x + right * away - BADGE / 2.0, y + down * away - BADGE / 2.0);
                drawing.stamp(&icon, corner, BADGE / ICON);
            }
            Key::new(icon, end.name())
        };
        [End::Solution, End::Dead].map(key).into()
    }
}

impl End {
    fn name(self) -> &'static str {
        match self {
            Self::Solution => "solution",
            Self::Dead => "dead end",
        }
    }

    fn icon(self) -> Drawing {
        let mut icon = Drawing::default();
        match self {
            Self::Solution => {
                icon.fill(outline().circle((50.0, 50.0), 50.0), GREEN);
                icon.stroke(&Outline::traced("M27 52L44 69L74 33"), PAPER, 13.0);
            }
            Self::Dead => icon.stroke(&Outline::traced("M25 25L75 75M75 25L25 75"), RED, 13.0),
        }
        icon
    }
}
