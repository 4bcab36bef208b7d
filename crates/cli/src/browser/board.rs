//! Draws the board as large as fits, or the part of it around the focus.

use std::ops::Range;

use anstyle::Ansi256Color;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use standoff_core::Square;
use standoff_text::wording::printable;
use standoff_text::write::diagram::{
    Cell, Diagram, Figure, Ground, Label, Named, Spot, Tile, Window,
};
use unicode_width::UnicodeWidthStr;

use super::scene::{Focus, Scene};
use crate::boards::text::coloured::{CLUE, GIVEN, HOLE, LABEL, MARK, MORTAR, PIECE, background};

/// The columns and rows of a square, from the largest. Plain boards use the last two, unless they
/// need room for the borders of regions.
const SIZES: [(u16, u16); 4] = [(7, 3), (5, 2), (3, 1), (2, 1)];
/// The same for hexagons, whose rows are shifted by half their width.
const HEXAGON_SIZES: [(u16, u16); 4] = [(8, 3), (6, 2), (4, 1), (2, 1)];

const CURSOR: Ansi256Color = Ansi256Color(81);
const PLACED: Ansi256Color = Ansi256Color(83);
const REFUSED: Ansi256Color = Ansi256Color(203);
const TAKEN_BACK: Ansi256Color = Ansi256Color(250);
const OBSTACLE: Ansi256Color = Ansi256Color(226);

pub struct Board<'a> {
    pub diagram: &'a Diagram,
    pub scene: &'a Scene,
    pub colour: bool,
}

impl Board<'_> {
    /// Draws into `area`, after moving `corner` so that the focus is in view. If only a part
    /// fits, it returns the part's name, such as `a1-z18`.
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, corner: &mut Spot) -> Option<String> {
        let layout = self.diagram.layout();
        let (width, height) = (layout.width(), layout.height());
        let (margin, above) =
            (layout.ranks().to_string().len() as u16 + 1, u16::from(layout.has_labels_above()));
        let (columns, rows) =
            (area.width.saturating_sub(margin), area.height.saturating_sub(1 + above));
        let room =
            |(across, down): (u16, u16)| (u32::from(columns / across), u32::from(rows / down));
        let all = if layout.tile() == Tile::Square { &SIZES } else { &HEXAGON_SIZES };
        let sizes = &all[if self.colour || !self.diagram.regions().is_empty() { 0 } else { 2 }..];
        let fits = sizes.iter().find(|&&size| room(size).0 >= width && room(size).1 >= height);
        let (across, down) = *fits.unwrap_or(&all[2]);

        let focus = self.scene.focus.map(|(square, _)| layout.spot(square));
        let (file_room, rank_room) = room((across, down));
        // A cell that is shifted by a half lies in two whole ones.
        let wide = window(corner.column / 2, file_room, width, focus.map(|at| at.column / 2));
        let wide = window(wide.start, file_room, width, focus.map(|at| at.column.div_ceil(2)));
        let from_bottom = |row: u32| height - 1 - row;
        let high =
            window(from_bottom(corner.row), rank_room, height, focus.map(|at| from_bottom(at.row)));
        if wide.is_empty() || high.is_empty() {
            return None;
        }
        *corner = Spot { row: from_bottom(high.start), column: 2 * wide.start };
        let view = Window {
            rows: height - high.end..height - high.start,
            columns: 2 * wide.start..2 * wide.end,
        };
        let left = area.x + margin + (columns - wide.len() as u16 * across) / 2;
        let top = area.y + above + (rows - high.len() as u16 * down) / 2;
        let place = |square: Square| {
            let Spot { row, column } = layout.spot(square);
            let x = left + (column - view.columns.start) as u16 * across / 2;
            Rect::new(x, top + (row - view.rows.start) as u16 * down, across, down)
        };
        let squares = Vec::from_iter(layout.squares_in(view.clone()));
        for &square in &squares {
            self.square(buffer, place(square), square, self.diagram.cell(square));
        }
        label(buffer, area, &layout.labels(&view), place);
        let row = |at: &&Square| layout.spot(**at).row;
        let lowest = squares.iter().rev().max_by_key(row)?;
        let highest = squares.iter().rev().min_by_key(row)?;
        fits.is_none().then(|| format!("{lowest}-{highest}"))
    }

    fn square(&self, buffer: &mut Buffer, place: Rect, square: Square, cell: &Cell) {
        let focus = self.scene.focus.filter(|&(at, _)| at == square).map(|(_, focus)| focus);
        let standing = cell.piece.map(|kind| &self.diagram.figures()[kind]);
        let figure = standing.or(focus.and(self.scene.ghost.as_ref()));
        let glyph = |figure: &Figure| figure.glyph.filter(|_| self.colour).unwrap_or(figure.symbol);
        let (ink, middle) = match (figure.map(glyph), cell.ground) {
            (Some(glyph), _) if focus == Some(Focus::TakenBack) => (HOLE, glyph),
            (Some(glyph), _) if cell.marked => (MARK, glyph),
            (Some(glyph), _) => (if cell.given { GIVEN } else { PIECE }, glyph),
            (None, Ground::Hole) => (HOLE, if self.colour { '×' } else { 'x' }),
            (None, Ground::Wall) if cell.clue.is_some() => (CLUE, self.diagram.symbol(cell)),
            (None, Ground::Wall) => (MORTAR, '#'),
            (None, _) if let Some(&sign) = self.scene.signs.get(&square) => {
                (if cell.marked || sign == 'x' { MARK } else { PIECE }, sign)
            }
            (None, _) if cell.marked => (MARK, if self.colour { '•' } else { '*' }),
            (None, _) if cell.target => (LABEL, if self.colour { '○' } else { 'o' }),
            (None, _) if self.colour && cell.region.is_some() => (LABEL, '·'),
            (None, _) => (PIECE, if self.colour { ' ' } else { '.' }),
        };
        let brackets = match focus {
            Some(Focus::Refused) => Some(('?', '?')),
            Some(Focus::TakenBack) => Some(('-', '-')),
            _ if standing.is_some() && cell.marked => Some(('[', ']')),
            _ if standing.is_some() && cell.given => Some(('(', ')')),
            _ => None,
        };

        let inked = |ink: Ansi256Color| match self.colour {
            true => Style::new().fg(Color::Indexed(ink.0)),
            false => Style::new(),
        };
        buffer.set_style(place, self.ground(cell, focus));
        let text = match brackets.filter(|_| place.width > 2) {
            Some((open, close)) => format!("{open}{middle}{close}"),
            None => middle.to_string(),
        };
        let indent = place.width.saturating_sub(text.width() as u16).div_ceil(2);
        let indent = if place.width == 2 { 0 } else { indent.min(place.width / 2) };
        if let Some(region) = cell.region {
            let label = printable(&self.diagram.regions()[region].label);
            if place.height > 1 && self.diagram.layout().tile() == Tile::Square {
                self.outline(buffer, place, square, &label, inked(PIECE));
            } else {
                buffer.set_stringn(place.x, place.y, label, indent.into(), inked(LABEL));
            }
        }
        let style =
            if figure.is_some() { inked(ink).add_modifier(Modifier::BOLD) } else { inked(ink) };
        let (x, y) = (place.x + indent, place.y + place.height / 2);
        buffer.set_stringn(x, y, text, (place.width - indent).into(), style);
    }

    /// Draws the borders of a square's region along its top and left, with the label where they meet,
    /// and the edge of the board below it and to its right.
    fn outline(&self, buffer: &mut Buffer, place: Rect, square: Square, label: &str, ink: Style) {
        let region = |way| self.diagram.beside(square, way).map(|cell| cell.region);
        let (has_top, has_left) =
            (region((0, -1)) != region((0, 0)), region((-2, 0)) != region((0, 0)));
        if region((0, 1)).is_none() {
            buffer.set_string(place.x, place.bottom() - 1, "▁".repeat(place.width.into()), ink);
        }
        for y in (place.y..place.bottom()).filter(|_| region((2, 0)).is_none()) {
            buffer.set_string(place.right() - 1, y, "▕", ink);
        }
        if has_top {
            buffer.set_string(place.x, place.y, "▔".repeat(place.width.into()), ink);
        }
        for y in (place.y..place.bottom()).filter(|_| has_left) {
            buffer.set_string(place.x, y, "▏", ink);
        }
        if has_top && has_left {
            buffer.set_stringn(place.x + 1, place.y, label, (place.width - 1).into(), ink);
        }
    }

    fn ground(&self, cell: &Cell, focus: Option<Focus>) -> Style {
        let colour = match focus {
            Some(_) if !self.colour => return Style::new().add_modifier(Modifier::REVERSED),
            None if !self.colour => None,
            Some(Focus::Cursor) => Some(CURSOR),
            Some(Focus::Placed) => Some(PLACED),
            Some(Focus::Refused) => Some(REFUSED),
            Some(Focus::TakenBack) => Some(TAKEN_BACK),
            None if cell.marked && cell.piece.is_some() => Some(OBSTACLE),
            None => background(self.diagram, cell),
        };
        colour.map_or(Style::new(), |colour| Style::new().bg(Color::Indexed(colour.0)))
    }
}

/// Writes the coordinates beside the places of their squares.
fn label(buffer: &mut Buffer, area: Rect, labels: &[Label], place: impl Fn(Square) -> Rect) {
    let files = || labels.iter().filter(|label| label.named == Named::File);
    let first = files().map(|label| label.square.file()).min().unwrap_or(0);
    let longest = files().map(|label| label.text.len()).max().unwrap_or(0);
    for Label { text, named, square, way: (right, down) } in labels {
        let (place, length) = (place(*square), text.len() as u16);
        // Where the names would touch, only some files are named.
        let every = (longest + 1).div_ceil(place.width.into()) as u32;
        let (middle, has_room) = (place.x + (place.width - 1) / 2, place.width > length + 1);
        let y = if *down > 0 { place.bottom() } else { place.y.saturating_sub(1) };
        let (x, y, text) = match (named, right) {
            (Named::Rank, _) => (place.x - 1 - length, place.y + place.height / 2, text.clone()),
            (Named::Layer, _) => (place.x, y, text.clone()),
            (Named::File, _) if (square.file() - first) % every != 0 => continue,
            // A slash shows the way of a file that leans.
            (Named::File, ..=-1) if has_room => {
                ((place.x + 1).saturating_sub(length), y, format!("{text}/"))
            }
            (Named::File, 1..) if has_room => (place.right() - 2, y, format!("/{text}")),
            (Named::File, _) => (middle.saturating_add_signed(*right as i16), y, text.clone()),
        };
        if x + text.len() as u16 <= area.right() {
            buffer.set_string(x, y, text, Style::new().add_modifier(Modifier::DIM));
        }
    }
}

/// As many of `all` lines as there is `room` for: those nearest to `start` that hold the focus.
fn window(start: u32, room: u32, all: u32, focus: Option<u32>) -> Range<u32> {
    let length = room.min(all);
    let start = focus.map_or(start, |at| start.min(at).max((at + 1).saturating_sub(length)));
    let start = start.min(all - length);
    start..start + length
}
