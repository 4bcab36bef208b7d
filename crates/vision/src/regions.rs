//! Divides the squares of a board into regions, by their colours or by the lines between them.
//!
//! Both are single-linkage clustering: the two parts with the least difference are joined, until there are as many
//! parts as the board has rows. The result is clear if the next difference is much larger than all of those.

use color::{Lab, OpaqueColor, Srgb};
use itertools::{Itertools, iproduct};

use crate::outline::Outline;
use crate::pixels::{Image, Rgb, contrast, oriented};

/// In the units of CIELAB, where people just notice about 2. The squares of one region differ by no more than the
/// first, even in a poor JPEG. Those of two regions differ by the second, and by so many times more than any in one.
const SAME_COLOUR: f32 = 4.5;
const OTHER_COLOUR: f32 = 3.0;
const COLOUR_RATIO: f32 = 2.5;
/// A border has at least this much ink, as a share of a square's width in black, and so many times more than any line
/// inside a region.
const THINNEST_BORDER: f32 = 0.01;
const BORDER_RATIO: f32 = 1.3;

/// How much two squares differ. Squares are numbered in reading order.
#[derive(Clone, Copy, Default)]
struct Link {
    squares: [usize; 2],
    difference: f32,
}

/// The squares in as many regions as the board has rows.
pub(crate) struct Division {
    /// For each square, the number of its region. They are numbered as they come.
    pub(crate) regions: Vec<usize>,
    /// The squares that may belong elsewhere.
    pub(crate) doubtful: Vec<usize>,
}

/// The links that joined two parts, from the least difference up, with the squares of the smaller part.
struct Joins(Vec<Join>);
type Join = (Link, Vec<usize>);

impl Joins {
    fn new(squares: usize, links: &[Link]) -> Self {
        let (mut part_of, mut joins) = ((0..squares).collect_vec(), Vec::new());
        for &link in links.iter().sorted_by(|a, b| a.difference.total_cmp(&b.difference)) {
            let parts = link.squares.map(|square| part_of[square]);
            if parts[0] != parts[1] {
                let [a, b] =
                    parts.map(|part| part_of.iter().positions(|&it| it == part).collect_vec());
                b.iter().for_each(|&square| part_of[square] = parts[0]);
                joins.push((link, if a.len() < b.len() { a } else { b }));
            }
        }
        Self(joins)
    }

    /// The joins that leave so many parts, and the rest.
    fn split(&self, parts: usize) -> (&[Join], &[Join]) {
        self.0.split_at(self.0.len() + 1 - parts)
    }

    fn regions(&self, parts: usize) -> Vec<usize> {
        let mut part_of = (0..=self.0.len()).collect_vec();
        for (link, _) in self.split(parts).0 {
            let [kept, gone] = link.squares.map(|square| part_of[square]);
            part_of.iter_mut().filter(|part| **part == gone).for_each(|part| *part = kept);
        }
        let order = part_of.iter().unique().collect_vec();
        part_of.iter().filter_map(|part| order.iter().position(|&it| it == part)).collect()
    }
}

/// The division by colour, and how many colours there plainly are.
pub(crate) fn by_colour(colours: &[Rgb], side: usize) -> (Division, usize) {
    let lab = |&[red, green, blue]: &Rgb| {
        OpaqueColor::<Srgb>::from_rgb8(red, green, blue).convert::<Lab>()
    };
    let colours = colours.iter().map(lab).collect_vec();
    let link = |[a, b]: [usize; 2]| Link {
        squares: [a, b],
        difference: colours[a].difference(colours[b]),
    };
    let joins =
        Joins::new(colours.len(), &(0..colours.len()).array_combinations().map(link).collect_vec());
    let (made, left) = joins.split(side);
    let (within, between) = (made[made.len() - 1].0.difference, left[0].0.difference);
    let too_far =
        made.iter().filter(|it| it.0.difference > SAME_COLOUR.min(between / COLOUR_RATIO));
    let too_near = left
        .iter()
        .filter(|it| it.0.difference < OTHER_COLOUR.max(within.min(SAME_COLOUR) * COLOUR_RATIO));
    let mut doubtful = match within > SAME_COLOUR {
        true => too_far.flat_map(|(_, squares)| squares).copied().collect_vec(),
        false => too_near.flat_map(|(_, squares)| squares).copied().collect(),
    };
    let plain = 1 + joins.0.iter().filter(|it| it.0.difference > SAME_COLOUR).count();
    if plain > side {
        // One colour too many is either near another, or else is a stray on very few squares.
        let parts = joins.regions(plain);
        let rarest = parts.iter().counts().into_iter().min_by_key(|&(part, size)| (size, part));
        doubtful.extend(parts.iter().positions(|part| rarest.is_some_and(|it| it.0 == part)));
    }
    (Division { regions: joins.regions(side), doubtful }, plain)
}

/// The division by thick lines.
pub(crate) fn by_borders(image: &Image, outline: &Outline, colours: &[Rgb]) -> Division {
    let side = outline.size[0];
    let link = |(axis, line, along): (usize, usize, usize)| {
        let squares =
            [line - 1, line].map(|line| oriented(axis, line, along)).map(|[x, y]| y * side + x);
        let ink = |colour: &Rgb| {
            let [a, b] = squares.map(|square| contrast(*colour, colours[square]));
            // The ripples of a JPEG add up, unless faint ink is left out.
            f32::from(a.min(b).saturating_sub(12)) / 255.0
        };
        let crossings = outline.crossings(image, axis, oriented(axis, line, along));
        let mut inks = crossings.map(|colours| colours.iter().map(ink).sum::<f32>());
        inks.sort_by(f32::total_cmp);
        Link { squares, difference: inks[1] / outline.lines[axis].pitch }
    };
    let links = iproduct!(0..2, 1..side, 0..side).map(link).collect_vec();
    let regions = Joins::new(colours.len(), &links).regions(side);
    let (inner, borders): (Vec<&Link>, Vec<&Link>) =
        links.iter().partition(|link| regions[link.squares[0]] == regions[link.squares[1]]);
    let thickest = inner.iter().map(|link| link.difference).fold(0.0, f32::max);
    let thinnest = borders.iter().map(|link| link.difference).fold(f32::MAX, f32::min);
    // Where the two sorts overlap, the lines to blame are those that are unlike the usual one of their sort.
    let usual =
        |links: &[&Link]| links.iter().map(|it| it.difference).sum::<f32>() / links.len() as f32;
    let (low, high) = (usual(&inner), usual(&borders));
    let oddness = |(link, usual): (&Link, f32)| (link.difference - usual).abs();
    let too_thick =
        inner.iter().filter(|it| it.difference * BORDER_RATIO > thinnest).map(|&it| (it, low));
    let too_thin =
        borders.iter().filter(|it| it.difference < THINNEST_BORDER.max(thickest * BORDER_RATIO));
    let suspects = too_thick.chain(too_thin.map(|&it| (it, high))).collect_vec();
    let oddest = suspects.iter().copied().map(oddness).fold(0.0, f32::max);
    let doubtful = suspects.into_iter().filter(|&it| oddness(it) >= oddest * 0.7);
    Division { regions, doubtful: doubtful.flat_map(|it| it.0.squares).collect() }
}
