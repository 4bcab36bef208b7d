//! Writes a picture as SVG. Users' text goes only into character data and `aria-label`, escaped.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use itertools::Itertools;
use standoff_core::Kind;
use standoff_text::wording::printable;
use tiny_skia::{Path, PathSegment, Point, Transform};

use super::Picture;
use super::drawing::{Drawing, Mark, PAPER, rounded};
use super::font::Glyph;
use super::page::ICON;
use super::pieces::Figures;

impl Picture {
    /// The picture as an SVG document.
    pub fn svg(&self) -> String {
        let (definitions, body) = definitions_and_body(&self.drawing);
        let (title, description) = (escaped(&self.title), escaped(&self.description));
        let Picture { width, height, .. } = self;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" aria-label="{title}" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<desc>{description}</desc>
<defs>
{definitions}</defs>
<rect width="{width}" height="{height}" fill="{PAPER}"/>
{body}</svg>
"#
        )
    }
}

/// The figure of each kind, as an SVG document with no background.
pub fn figures(kinds: &[Kind]) -> Vec<String> {
    let document = |figure: &Rc<Drawing>| {
        let (definitions, body) = definitions_and_body(figure);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {ICON} {ICON}" stroke-linecap="round" stroke-linejoin="round"><defs>{definitions}</defs>{body}</svg>"#
        )
    };
    Figures::new(kinds, ICON).figures.iter().map(document).collect()
}

/// The glyphs and stamps, each written once.
#[derive(Default)]
struct Definitions {
    by_id: BTreeMap<String, String>,
    stamps: HashMap<*const Drawing, String>,
}

impl Definitions {
    fn elements(&mut self, drawing: &Drawing) -> String {
        drawing.marks.iter().map(|mark| self.element(mark) + "\n").collect()
    }

    fn element(&mut self, mark: &Mark) -> String {
        match mark {
            Mark::Fill(path, colour) => format!(r#"<path fill="{colour}" d="{}"/>"#, data(path)),
            Mark::Tiles(path, colour) => format!(
                r#"<path fill="{colour}" shape-rendering="crispEdges" d="{}"/>"#,
                data(path)
            ),
            Mark::Stroke(path, colour, width) => format!(
                r#"<path fill="none" stroke="{colour}" stroke-width="{}" d="{}"/>"#,
                rounded(*width, 2),
                data(path)
            ),
            Mark::Stamp(drawing, place) => {
                let (id, place) = (self.stamp(drawing), matrix(place));
                format!(r##"<use xlink:href="#{id}" transform="{place}"/>"##)
            }
            Mark::Words(line, colour, place) => {
                let glyphs = line.glyphs.iter().filter_map(|(glyph, x)| {
                    Some(format!(r##"<use xlink:href="#{}" x="{x}"/>"##, self.glyph(glyph)?))
                });
                let glyphs: String = glyphs.collect();
                let (label, place) = (escaped(&line.text), matrix(place));
                format!(
                    r#"<g aria-label="{label}" fill="{colour}" transform="{place}">{glyphs}</g>"#
                )
            }
        }
    }

    /// An id follows from what it names, so several pictures can stand in one web page.
    fn stamp(&mut self, drawing: &Rc<Drawing>) -> String {
        if let Some(id) = self.stamps.get(&Rc::as_ptr(drawing)) {
            return id.clone();
        }
        let body = self.elements(drawing);
        let id = format!("s{:x}", fnv(&body));
        self.by_id.insert(id.clone(), format!("<g id=\"{id}\">\n{body}</g>\n"));
        self.stamps.insert(Rc::as_ptr(drawing), id.clone());
        id
    }

    fn glyph(&mut self, glyph: &Glyph) -> Option<String> {
        let id = match glyph.number() {
            Some(number) => format!("g{number}"),
            None => format!("f{:x}", fnv(&data(&glyph.outline()?))),
        };
        if !self.by_id.contains_key(&id) {
            let data = data(&glyph.outline()?);
            self.by_id.insert(id.clone(), format!("<path id=\"{id}\" d=\"{data}\"/>\n"));
        }
        Some(id)
    }
}

/// FNV-1a. The standard library's hash may change from one release to the next.
fn fnv(text: &str) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

fn data(path: &Path) -> String {
    let command = |letter: char, points: &[Point]| {
        let mut pairs = points.iter().map(|p| format!("{} {}", rounded(p.x, 2), rounded(p.y, 2)));
        format!("{letter}{}", pairs.join(" "))
    };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => command('M', &[to]),
        PathSegment::LineTo(to) => command('L', &[to]),
        PathSegment::QuadTo(a, to) => command('Q', &[a, to]),
        PathSegment::CubicTo(a, b, to) => command('C', &[a, b, to]),
        PathSegment::Close => command('Z', &[]),
    };
    path.segments().map(segment).collect()
}

fn matrix(place: &Transform) -> String {
    let [a, b, c, d] = [place.sx, place.ky, place.kx, place.sy].map(|factor| rounded(factor, 6));
    format!("matrix({a} {b} {c} {d} {} {})", rounded(place.tx, 2), rounded(place.ty, 2))
}

/// Characters that XML cannot hold at all are spelled out, as they are on a terminal.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\u{fffe}' | '\u{ffff}' => escaped.extend(character.escape_default()),
            _ => escaped.push(character),
        }
    }
    escaped
}

fn definitions_and_body(drawing: &Drawing) -> (String, String) {
    let mut definitions = Definitions::default();
    let body = definitions.elements(drawing);
    (definitions.by_id.into_values().collect(), body)
}
