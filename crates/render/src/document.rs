//! Boards with their words, in rows under headings: on pages for a PDF, and unbroken for an image.

use std::rc::Rc;

use standoff_core::Puzzle;
use standoff_text::failure::Result;
use standoff_text::write::diagram::Layout;

use super::Picture;
use super::drawing::{Anchor, Drawing, GREY, Type};
use super::page::{self, Key};
use super::paper::{HEIGHT, WIDTH};

/// Between cards, at least.
const GAP: f32 = 20.0;
/// The most that is added to the gap between rows, to fill a page.
const SLACK: f32 = 44.0;
const FOOTER: f32 = 26.0;
/// Round the unbroken image.
const MARGIN: f32 = 24.0;

/// Past this, a square is under 3 mm.
const LONGEST_SIDE: u32 = 64;

/// Fails if the puzzle's board is too large to be read on a card.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    Layout::at_most(puzzle.board(), LONGEST_SIDE, "a printed page").map(drop)
}

/// A board and its words, which stay together.
pub struct Card {
    pub drawing: Rc<Drawing>,
    pub height: f32,
    /// How many such cards make a row.
    pub columns: usize,
}

/// The width of each card, where so many make a row.
pub fn card_width(columns: usize) -> f32 {
    ((WIDTH + GAP) / columns as f32 - GAP).floor()
}

/// Cards that begin on a new page, under a heading that each of their pages repeats.
pub struct Section {
    heading: Rc<Drawing>,
    heading_height: f32,
    pub cards: Vec<Card>,
    /// A page holds no more rows, even if it has room for them.
    pub most_rows: usize,
}

impl Section {
    pub fn new(title: &str, subtitle: &str, legend: &[Key]) -> Self {
        let mut heading = Drawing::default();
        let mut y = page::heading(&mut heading, [title, subtitle], (WIDTH / 2.0, 0.0), WIDTH, 1.0);
        if !legend.is_empty() {
            let (legend, height) = page::legend(legend, WIDTH);
            // The legend of very many kinds must leave room for a board.
            let scale = (HEIGHT / 3.0 / height).min(1.0);
            heading.stamp(&legend.into(), (WIDTH * (1.0 - scale) / 2.0, y), scale);
            y += height * scale;
        }
        Self {
            heading: heading.into(),
            heading_height: y.ceil(),
            cards: Vec::new(),
            most_rows: usize::MAX,
        }
    }

    /// The height of each card, where so many rows fill a page.
    pub fn card_height(&self, rows: usize) -> f32 {
        ((HEIGHT - FOOTER - self.heading_height) / rows as f32 - GAP).floor()
    }

    /// A row that is too tall for a page is made smaller.
    fn rows(&self) -> Vec<Row<'_>> {
        let alike = self.cards.chunk_by(|a, b| a.columns == b.columns);
        let rows = alike.flat_map(|cards| cards.chunks(cards[0].columns)).map(|cards| {
            let tallest = cards.iter().map(|card| card.height).fold(1.0, f32::max).ceil();
            let height = tallest.min(self.card_height(1));
            Row { cards, height, scale: height / tallest }
        });
        rows.collect()
    }

    /// Paints the heading and some rows from `top` on, and returns where they end.
    fn paint(&self, drawing: &mut Drawing, rows: &[Row], top: f32, gap: f32) -> f32 {
        drawing.stamp(&self.heading, (0.0, top), 1.0);
        let mut y = top + self.heading_height;
        for (number, row) in rows.iter().enumerate() {
            y += if number == 0 { (GAP + gap) / 2.0 } else { gap }.floor();
            for (column, card) in row.cards.iter().enumerate() {
                // A card that is alone in its section goes in the middle.
                let width = card_width(card.columns);
                let left = if self.cards.len() == 1 {
                    (WIDTH - width) / 2.0
                } else {
                    column as f32 * (width + GAP)
                };
                let x = left + width * (1.0 - row.scale) / 2.0;
                drawing.stamp(&card.drawing, (x, y), row.scale);
            }
            y += row.height;
        }
        y
    }

    fn pages(&self) -> Vec<Drawing> {
        let (rows, mut pages) = (self.rows(), Vec::new());
        let mut rest = &rows[..];
        while !rest.is_empty() || pages.is_empty() {
            let (mut free, mut taken) = (self.card_height(1) + GAP, 0);
            while let Some(row) =
                rest.get(taken).filter(|row| row.height + GAP <= free && taken < self.most_rows)
            {
                (free, taken) = (free - row.height - GAP, taken + 1);
            }
            let (mut page, slack) = (Drawing::default(), (free / taken.max(1) as f32).min(SLACK));
            self.paint(&mut page, &rest[..taken], 0.0, GAP + slack);
            pages.push(page);
            rest = &rest[taken..];
        }
        pages
    }
}

struct Row<'a> {
    cards: &'a [Card],
    /// Once it is scaled.
    height: f32,
    scale: f32,
}

/// The sections on numbered pages.
pub fn pages(sections: &[Section]) -> Vec<Drawing> {
    let mut pages: Vec<_> = sections.iter().flat_map(Section::pages).collect();
    let last = pages.len();
    for (number, page) in (1..).zip(&mut pages) {
        let (at, style) = ((WIDTH / 2.0, HEIGHT - 8.0), Type::new(11.0, GREY, Anchor::Middle));
        page.text(&format!("Page {number} of {last}"), at, style);
    }
    pages
}

/// The sections as a picture. The title and the description are for those who cannot see it.
pub fn picture(title: String, description: String, sections: &[Section]) -> Picture {
    let (mut body, mut y) = (Drawing::default(), 0.0);
    for section in sections {
        y = section.paint(&mut body, &section.rows(), y, GAP) + 2.0 * MARGIN;
    }
    let mut drawing = Drawing::default();
    drawing.stamp(&body.into(), (MARGIN, MARGIN), 1.0);
    Picture {
        title,
        description,
        width: WIDTH + 2.0 * MARGIN,
        height: y,
        drawing,
        pages: pages(sections),
        paper: Default::default(),
    }
}
