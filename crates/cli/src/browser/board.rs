//! Draws the board as large as fits, or the part of it around the focus.

use std::ops::Range;

use anstyle::Ansi256Color;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};
use standoff_core::Square;
use standoff_text::wording::printable;
use standoff_text::write::diagram::{Cell, Diagram, Figure, Ground};
use unicode_width::UnicodeWidthStr;

use super::scene::{Focus, Scene};
use crate::boards::text::coloured::{CLUE, GIVEN, HOLE, LABEL, MARK, MORTAR, PIECE, background};

/// The columns and rows of a square, from the largest. Plain boards use the last two, unless they
/// need room for the borders of regions.
const SIZES: [(u16, u16); 4] = [(7, 3), (5, 2), (3, 1), (2, 1)];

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
    pub fn draw(&self, buffer: &mut Buffer, area: Rect, corner: &mut Square) -> Option<String> {
        let (width, height) = (self.diagram.width(), self.diagram.height());
        let margin = height.to_string().len() as u16 + 1;
        let (columns, rows) = (area.width.saturating_sub(margin), area.height.saturating_sub(1));
        let room =
            |(across, down): (u16, u16)| (u32::from(columns / across), u32::from(rows / down));
        let sizes = &SIZES[if self.colour || !self.diagram.regions().is_empty() { 0 } else { 2 }..];
        let fits = sizes.iter().find(|&&size| room(size).0 >= width && room(size).1 >= height);
        let (across, down) = *fits.unwrap_or(&SIZES[2]);

        let focus = self.scene.focus.map(|(square, _)| square);
        let (file_room, rank_room) = room((across, down));
        let files = window(corner.file(), file_room, width, focus.map(Square::file));
        let ranks = window(corner.rank(), rank_room, height, focus.map(Square::rank));
        if files.is_empty() || ranks.is_empty() {
            return None;
        }
        *corner = Square::new(files.start, ranks.start);
        let left = area.x + margin + (columns - files.len() as u16 * across) / 2;
        let top = area.y + (rows - ranks.len() as u16 * down) / 2;
        let x_of = |file: u32| left + (file - files.start) as u16 * across;

        let dim = Style::new().add_modifier(Modifier::DIM);
        let visible = (0..height).rev().zip(self.diagram.rows()).filter(|(r, _)| ranks.contains(r));
        for (rank, row) in visible {
            let y = top + (ranks.end - 1 - rank) as u16 * down;
            let name = format!("{:>1$}", rank + 1, usize::from(margin) - 1);
            buffer.set_string(left - margin, y + down / 2, name, dim);
            for file in files.clone() {
                let place = Rect::new(x_of(file), y, across, down);
                self.square(buffer, place, Square::new(file, rank), &row[file as usize]);
            }
        }
        // Where the names would touch, only some files are named.
        let every = (Square::file_name(files.end - 1).len() + 1).div_ceil(across.into());
        for file in files.clone().step_by(every) {
            let (name, x) = (Square::file_name(file), x_of(file) + (across - 1) / 2);
            if x + name.len() as u16 <= area.right() {
                buffer.set_string(x, top + ranks.len() as u16 * down, name, dim);
            }
        }
        fits.is_none().then(|| format!("{corner}-{}", Square::new(files.end - 1, ranks.end - 1)))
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
            if place.height > 1 {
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
        let (row, column) =
            ((self.diagram.height() - 1 - square.rank()) as usize, square.file() as usize);
        let region = |row, column| self.diagram.cell(row, column).map(|cell| cell.region);
        let has_top = region(row.wrapping_sub(1), column) != region(row, column);
        let has_left = region(row, column.wrapping_sub(1)) != region(row, column);
        if region(row + 1, column).is_none() {
            buffer.set_string(place.x, place.bottom() - 1, "▁".repeat(place.width.into()), ink);
        }
        for y in (place.y..place.bottom()).filter(|_| region(row, column + 1).is_none()) {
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

/// As many of `all` lines as there is `room` for: those nearest to `start` that hold the focus.
fn window(start: u32, room: u32, all: u32, focus: Option<u32>) -> Range<u32> {
    let length = room.min(all);
    let start = focus.map_or(start, |at| start.min(at).max((at + 1).saturating_sub(length)));
    let start = start.min(all - length);
    start..start + length
}
