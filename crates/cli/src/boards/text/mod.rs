//! Boards for people: checkered and with glyphs where there is colour, and plain elsewhere.

mod bordered;
pub mod coloured;
mod plain;
mod weights;

use std::io::{self, Write};

use itertools::Itertools;
use standoff_core::{Square, Standard};
use standoff_text::wording::printable;
use standoff_text::write::diagram::{Cell, Diagram, Stencil};
use standoff_text::write::squares;
use unicode_width::UnicodeWidthStr;

use self::bordered::Borders;
pub use self::weights::write_weights;
use super::Look;

/// Past this many squares a side, a picture tells less than a list.
pub const LONGEST_SIDE: u32 = 128;

/// Draws the diagrams of one puzzle.
pub struct Painter {
    colour: bool,
    /// How many columns a square takes.
    pitch: usize,
    /// The coordinates, unless the board has borders.
    stencil: Stencil,
    /// The regions' labels, all of one width.
    labels: Vec<String>,
    /// The lines round the regions, where there is room for them.
    borders: Option<Borders>,
    /// All that goes under the board.
    footer: String,
    /// The board being drawn, kept for its allocation.
    canvas: String,
}

impl Painter {
    /// `None` if the board is too wide for the terminal.
    pub fn new(diagram: &Diagram, look: Look) -> Option<Self> {
        let layout = diagram.layout();
        let (width, digits) = (layout.width(), layout.ranks().to_string().len());
        let longest_name = Square::file_name(layout.files() - 1).len();
        let labels = padded(diagram.regions().iter().map(|region| &*region.label));
        let label_width = labels.first().map_or(0, |label| label.width());
        let symbols = diagram.figures().iter().map(|figure| figure.symbol.to_string().width());
        let tight =
            symbols.max().unwrap_or(1).max(1) + if look.colour { label_width.max(1) } else { 1 };
        let roomy = if look.colour { tight + 1 } else { tight.max(longest_name + 1) };
        let has_room =
            |board: usize| look.columns.is_none_or(|columns| digits + 1 + board <= columns);
        let fits = |pitch: &usize| has_room(pitch * width as usize);
        let borders = (!labels.is_empty()
            && layout.is_rectangle()
            && has_room(bordered::PITCH * width as usize + 1))
        .then(|| Borders::new(diagram, look.colour));
        let pitch = if borders.is_some() {
            bordered::PITCH
        } else {
            [roomy, tight].map(|columns| Stencil::pitch(layout, columns)).into_iter().find(fits)?
        };

        let mut painter = Self {
            colour: look.colour,
            pitch,
            stencil: Stencil::new(layout, pitch, if look.colour { label_width.max(1) } else { 0 }),
            labels,
            borders,
            footer: String::new(),
            canvas: String::new(),
        };
        if let Some(borders) = painter.borders.as_ref().filter(|borders| !borders.key.is_empty()) {
            painter.footer += &format!("Regions: {}\n", borders.key.join(", "));
        } else if !look.colour && label_width > 0 && painter.borders.is_none() {
            let pitch = Stencil::pitch(layout, label_width.max(longest_name) + 1);
            painter.footer += &format!("Regions\n{}", plain::regions(&painter, diagram, pitch));
        }
        painter.footer += &legend(diagram, look.colour);
        Some(painter)
    }

    /// Writes the diagram, with its coordinates and legend.
    pub fn write(&mut self, out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
        let mut canvas = std::mem::take(&mut self.canvas);
        canvas.clear();
        match &self.borders {
            Some(borders) => borders.paint(&mut canvas, diagram),
            None => self.paint_squares(&mut canvas, diagram),
        }
        canvas.push_str(&self.footer);
        self.canvas = canvas;
        out.write_all(self.canvas.as_bytes())
    }

    fn paint_squares(&self, canvas: &mut String, diagram: &Diagram) {
        if self.colour {
            self.stencil.fill(canvas, diagram.cells(), |canvas, cell| {
                coloured::paint(canvas, self, diagram, cell)
            });
        } else {
            self.stencil.fill(canvas, diagram.cells(), |canvas, cell| {
                plain::paint(canvas, self, diagram, cell)
            });
        }
    }
}

fn padded<'a>(labels: impl Iterator<Item = &'a str>) -> Vec<String> {
    let labels: Vec<_> = labels.map(printable).collect();
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);
    labels.iter().map(|label| format!("{label}{}", " ".repeat(width - label.width()))).collect()
}

/// Names the symbols that a chess player would not know, the givens and the targets.
fn legend(diagram: &Diagram, colour: bool) -> String {
    let is_known = |name: &str, symbol: char| {
        Standard::named(&symbol.to_string()).is_some_and(|piece| piece.to_string() == name)
    };
    let unknown = diagram.figures().iter().filter(|figure| {
        !(colour && figure.glyph.is_some() || is_known(&figure.name, figure.symbol))
    });
    let mut notes: Vec<_> =
        unknown.map(|figure| format!("{} = {}", figure.symbol, printable(&figure.name))).collect();

    let mut list = |label: &str, is_listed: fn(&Cell) -> bool| {
        let cells = diagram.squares().filter(|(_, cell)| is_listed(cell));
        let listed = cells.map(|(square, _)| square).sorted().collect_vec();
        if !listed.is_empty() {
            notes.push(format!("{label}: {}", squares::listed(&listed)));
        }
    };
    list("given", |cell| cell.given);
    list("targets", |cell| cell.target);
    if notes.is_empty() { String::new() } else { notes.join(", ") + "\n" }
}
