//! Outlines and words in the order that they are painted. Units are CSS pixels, and y runs down.

use std::collections::BTreeSet;
use std::fmt;
use std::rc::Rc;

use svgtypes::{SimplePathSegment as Segment, SimplifyingPathParser};
use tiny_skia::{Path, PathBuilder, Rect, Transform};

use super::font::{self, Line};

/// `0xrrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

pub const PAPER: Colour = Colour(0xffffff);
pub const INK: Colour = Colour(0x24211e);
pub const GREY: Colour = Colour(0x67625c);
/// For what is wrong or ruled out. It is dark in grey too.
pub const RED: Colour = Colour(0xb3160f);
/// For what is right or found, likewise.
pub const GREEN: Colour = Colour(0x14663a);

/// For series and fairy pieces. White letters can be read on each.
pub const ACCENTS: [Colour; 6] = [
    Colour(0x1b6ca8),
    Colour(0xc4500e),
    Colour(0x1c7d5a),
    Colour(0x8c4a9e),
    Colour(0x3d3a36),
    Colour(0x9a7400),
];

impl Colour {
    pub fn channels(self) -> [u8; 3] {
        let [_, channels @ ..] = self.0.to_be_bytes();
        channels
    }

    /// The colour that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let pairs = self.channels().into_iter().zip(other.channels());
        let mixed = pairs.map(|(a, b)| f32::from(a) * (1.0 - share) + f32::from(b) * share);
        Self(mixed.fold(0, |high, channel| high << 8 | channel.round() as u32))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

/// Which part of a line of text is at the point given.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// How text is set.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub colour: Colour,
    pub anchor: Anchor,
}

impl Type {
    pub const fn new(size: f32, colour: Colour, anchor: Anchor) -> Self {
        Self { size, colour, anchor }
    }
}

pub enum Mark {
    Fill(Path, Colour),
    /// A fill of upright rectangles, whose edges keep to whole pixels so that no seams show.
    Tiles(Path, Colour),
    /// With its width. Ends and corners are round.
    Stroke(Path, Colour, f32),
    /// Another drawing, which SVG holds once however often it is used.
    Stamp(Rc<Drawing>, Transform),
    Words(Line, Colour, Transform),
}

#[derive(Default)]
pub struct Drawing {
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub fn fill(&mut self, outline: &Outline, colour: Colour) {
        self.marks.extend(outline.path().map(|path| Mark::Fill(path, colour)));
    }

    pub fn tile(&mut self, outline: &Outline, colour: Colour) {
        self.marks.extend(outline.path().map(|path| Mark::Tiles(path, colour)));
    }

    pub fn stroke(&mut self, outline: &Outline, colour: Colour, width: f32) {
        self.marks.extend(outline.path().map(|path| Mark::Stroke(path, colour, width)));
    }

    /// Paints `other` with its origin at a point.
    pub fn stamp(&mut self, other: &Rc<Self>, (x, y): Point, scale: f32) {
        let place = Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        self.marks.push(Mark::Stamp(other.clone(), place));
    }

    /// Sets a line of text, with the middle of its capitals at `y`.
    pub fn text(&mut self, text: &str, at: Point, style: Type) {
        self.set(Line::new(text), at, style);
    }

    /// As [`Self::text`], but smaller where it would be wider than `room`.
    pub fn text_within(&mut self, text: &str, at: Point, style: Type, room: f32) {
        let line = Line::new(text);
        let size = style.size.min(room / line.width(1.0));
        self.set(line, at, Type { size, ..style });
    }

    pub fn set(&mut self, line: Line, (x, y): Point, style: Type) {
        let before = match style.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => line.width(style.size) / 2.0,
            Anchor::End => line.width(style.size),
        };
        let place = Line::placed((x - before, y), style.size);
        if !line.text.is_empty() {
            self.marks.push(Mark::Words(line, style.colour, place));
        }
    }

    /// Sets text on as many lines as it takes, and returns their height.
    pub fn paragraph(&mut self, text: &str, (x, top): Point, style: Type, room: f32) -> f32 {
        let mut y = top;
        for line in font::paragraph(text, style.size, room) {
            self.text(&line, (x, y + style.size * 0.7), style);
            y += style.size * 1.4;
        }
        y - top
    }

    /// The same drawing, with each colour `share` of the way to that of the paper.
    pub fn faded(&self, share: f32) -> Self {
        let fade = |colour: &Colour| colour.towards(PAPER, share);
        let faded = |mark: &Mark| match mark {
            Mark::Fill(path, colour) => Mark::Fill(path.clone(), fade(colour)),
            Mark::Tiles(path, colour) => Mark::Tiles(path.clone(), fade(colour)),
            Mark::Stroke(path, colour, width) => Mark::Stroke(path.clone(), fade(colour), *width),
            Mark::Stamp(other, place) => Mark::Stamp(other.faded(share).into(), *place),
            Mark::Words(line, colour, place) => Mark::Words(line.clone(), fade(colour), *place),
        };
        Self { marks: self.marks.iter().map(faded).collect() }
    }

    /// The characters that are drawn as boxes.
    pub fn missing(&self) -> BTreeSet<char> {
        let of = |mark: &Mark| match mark {
            Mark::Words(line, ..) => line.missing().collect(),
            Mark::Stamp(other, _) => other.missing(),
            _ => BTreeSet::new(),
        };
        self.marks.iter().flat_map(of).collect()
    }
}

pub type Point = (f32, f32);

/// A number to so many decimal places, which keeps files short.
pub fn rounded(number: f32, places: u32) -> f64 {
    let unit = f64::from(10i32.pow(places));
    (f64::from(number) * unit).round() / unit
}

/// Shapes that are painted together.
#[derive(Clone, Default)]
pub struct Outline(PathBuilder);

impl Outline {
    /// Reads SVG path data.
    pub fn traced(data: &'static str) -> Self {
        let mut path = PathBuilder::new();
        for segment in SimplifyingPathParser::from(data) {
            match segment.expect("the built-in shapes are valid") {
                Segment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
                Segment::LineTo { x, y } => path.line_to(x as f32, y as f32),
                Segment::Quadratic { x1, y1, x, y } => {
                    path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
                }
                Segment::CurveTo { x1, y1, x2, y2, x, y } => {
                    path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32)
                }
                Segment::ClosePath => path.close(),
            }
        }
        Self(path)
    }

    pub fn rectangle(&mut self, (x, y): Point, width: f32, height: f32) -> &mut Self {
        if let Some(rectangle) = Rect::from_xywh(x, y, width, height) {
            self.0.push_rect(rectangle);
        }
        self
    }

    pub fn circle(&mut self, (x, y): Point, radius: f32) -> &mut Self {
        self.0.push_circle(x, y, radius);
        self
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        for (position, (x, y)) in points.into_iter().enumerate() {
            if position == 0 { self.0.move_to(x, y) } else { self.0.line_to(x, y) }
        }
        self
    }

    pub fn polygon(&mut self, points: impl IntoIterator<Item = Point>) -> &mut Self {
        self.line(points).0.close();
        self
    }

    fn path(&self) -> Option<Path> {
        self.0.clone().finish()
    }
}

/// An outline to add shapes to.
pub fn outline() -> Outline {
    Outline::default()
}
