//! What all pictures share: a heading above, and a legend below.

use std::rc::Rc;

use itertools::Itertools;
use standoff_core::Puzzle;
use standoff_text::write::caption;

use super::drawing::{Anchor, Drawing, GREY, INK, Point, Type};
use super::{Picture, font};

/// The side of the box in which pieces and the legend's icons are drawn.
pub const ICON: f32 = 100.0;

const MARGIN: f32 = 20.0;
const NARROWEST: f32 = 260.0;
const TITLE: Type = Type::new(19.0, INK, Anchor::Middle);
const SUBTITLE: Type = Type::new(12.5, GREY, Anchor::Middle);
const LEGEND: Type = Type::new(12.0, INK, Anchor::Start);
const LEGEND_ICON: f32 = 22.0;
const LEGEND_GAP: f32 = 18.0;

/// An entry of the legend.
pub struct Key {
    pub icon: Rc<Drawing>,
    pub meaning: String,
}

impl Key {
    pub fn new(icon: impl Into<Rc<Drawing>>, meaning: &str) -> Self {
        Self { icon: icon.into(), meaning: meaning.to_owned() }
    }
}

/// A drawing, and the words that go round it.
pub struct Page {
    pub title: String,
    pub subtitle: String,
    /// What the drawing shows, for those who cannot see it.
    pub description: String,
    pub body: Drawing,
    pub width: f32,
    pub height: f32,
    pub legend: Vec<Key>,
}

impl From<Page> for Picture {
    fn from(page: Page) -> Self {
        let room = page.width.max(NARROWEST).ceil();
        // Words grow with a large drawing, as that is seen from further away.
        let zoom = (room.min(2.0 * page.height) / 800.0).max(1.0);
        let (mut drawing, mut y) = (Drawing::default(), MARGIN);
        y += heading(
            &mut drawing,
            [&page.title, &page.subtitle],
            (MARGIN + room / 2.0, y),
            room,
            zoom,
        );
        y = (y + 10.0 * zoom).round();
        drawing.stamp(&page.body.into(), ((MARGIN + (room - page.width) / 2.0).round(), y), 1.0);
        y += page.height;
        if !page.legend.is_empty() {
            let (legend, height) = legend(&page.legend, room / zoom);
            drawing.stamp(&legend.into(), (MARGIN, y), zoom);
            y += height * zoom;
        }
        Self {
            description: format!("{}. {}", page.subtitle.trim_end_matches('.'), page.description),
            title: page.title,
            width: room + 2.0 * MARGIN,
            height: (y + MARGIN * 0.8).ceil(),
            drawing,
            pages: Vec::new(),
            paper: Default::default(),
        }
    }
}

/// Sets a title and the paragraphs under it, centred below a point, and returns their height.
pub fn heading(
    drawing: &mut Drawing,
    [title, subtitle]: [&str; 2],
    (x, top): Point,
    room: f32,
    zoom: f32,
) -> f32 {
    let paragraphs = subtitle.lines().map(|text| (text, SUBTITLE, 16));
    let mut y = top;
    for (text, style, most_lines) in [(title, TITLE, 3)].into_iter().chain(paragraphs) {
        let size = style.size * zoom;
        for line in font::wrap(text, size, room, most_lines) {
            drawing.text(&line, (x, y + size * 0.6), Type { size, ..style });
            y += size * 1.4;
        }
    }
    y - top
}

/// The keys in centred rows, and the height of those.
pub fn legend(keys: &[Key], room: f32) -> (Drawing, f32) {
    let indent = LEGEND_ICON + 6.0;
    let label = |key: &Key| font::wrap(&key.meaning, LEGEND.size, room - indent, 1).concat();
    let labels: Vec<_> = keys.iter().map(label).collect();
    let widths: Vec<_> =
        labels.iter().map(|label| indent + font::width(label, LEGEND.size) + LEGEND_GAP).collect();
    let (mut drawing, mut y, mut start) = (Drawing::default(), 6.0, 0);
    while start < keys.len() {
        let width = |end: usize| widths[start..end].iter().sum::<f32>() - LEGEND_GAP;
        let fitting = (start + 1..=keys.len()).take_while(|&end| width(end) <= room);
        let end = fitting.last().unwrap_or(start + 1);
        let mut x = (room - width(end)) / 2.0;
        for at in start..end {
            drawing.stamp(&keys[at].icon, (x, y + 4.0), LEGEND_ICON / ICON);
            drawing.text(&labels[at], (x + indent, y + 4.0 + LEGEND_ICON / 2.0), LEGEND);
            x += widths[at];
        }
        (start, y) = (end, y + LEGEND_ICON + 6.0);
    }
    (drawing, y)
}

/// The puzzle's name, or else its pieces: `2 rooks, 4 knights`.
pub fn title(name: Option<&str>, puzzle: &Puzzle) -> String {
    if let Some(name) = name.filter(|name| !name.trim().is_empty()) {
        return name.to_owned();
    }
    capitalised(caption::pieces(puzzle))
}

/// The puzzle's name, or else its board, where the rules below tell of its pieces.
pub fn title_over_rules(name: Option<&str>, puzzle: &Puzzle) -> String {
    name.filter(|name| !name.trim().is_empty()).map_or_else(|| board_name(puzzle), Into::into)
}

/// `8×8 board`, `5×5 torus`, `5×4 rhombus`, `Hexagon of side 6`.
pub fn board_name(puzzle: &Puzzle) -> String {
    let (extent, wrap) = (puzzle.board().extent(), caption::shape(puzzle.board().wrap()));
    let (shape, sides) = (extent.shape(), extent.sides().iter().join("×"));
    match wrap {
        _ if shape.has_one_side() => capitalised(format!("{shape} of side {sides}")),
        Some(wrap) if shape.has_hexagonal_cells() => format!("{sides} {shape} as a {wrap}"),
        None if shape.has_hexagonal_cells() => format!("{sides} {shape}"),
        _ => format!("{sides} {}", wrap.unwrap_or("board".into())),
    }
}

fn capitalised(mut text: String) -> String {
    if let Some(initial) = text.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    text
}
