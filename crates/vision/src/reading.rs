//! From the things in an image that may be a board to the one reading of it.

use itertools::{Itertools, iproduct};

use crate::edges::Edges;
use crate::lattice::{self, LEAST_PITCH, LEAST_SIDE, LONGEST_SIDE};
use crate::outline::{self, Candidate, Outline};
use crate::pixels::{Image, Pair, mean};
use crate::square::{self, Mark};
use crate::{colour_names, regions};

/// A candidate is only a part of another one that overlaps it, and has so many times its evidence.
const OUTWEIGHED: f32 = 1.6;
/// Less room than this beside a board, as a share of a square, does not show that the board ends there.
const TIGHT: f32 = 0.16;
/// Discs are less top-heavy than the first, and crowns and stars more than the second. Faces lie between.
const ROUND: f32 = 0.04;
const UPRIGHT: f32 = 0.24;

/// A square board with as many regions as rows. Its squares are numbered in reading order.
#[derive(Clone, Debug)]
pub struct Reading {
    /// The number of rows, of columns and of regions.
    pub side: usize,
    /// For each square, the number of its region. They are numbered from 0 as they come.
    pub regions: Vec<usize>,
    /// The name of each region's colour, if the colours tell them apart.
    pub colours: Option<Vec<String>>,
    /// The mark on each square.
    pub marks: Vec<Mark>,
    /// What is not clear. Unless this is empty, the reading is a guess that a person must check.
    pub doubts: Vec<Doubt>,
    /// Where the board is in the image: its left, top, width and height.
    pub frame: [f32; 4],
    /// Whether the board reaches a side of the image, and also its top or its foot. Whole rows and columns may then
    /// have been cut off without a trace.
    pub is_tight: bool,
}

/// Something that is not clear about some squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// The board has this many colours, which is not the number of its rows.
    Colours(usize, Vec<usize>),
    /// They may belong to another region.
    Region(Vec<usize>),
    /// What is on them is neither a piece nor a cross.
    Mark(Vec<usize>),
}

/// Why not even a guess can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// Nothing looks like a board.
    NoBoard,
    /// The board has these many columns and rows, and no puzzle has.
    Size(usize, usize),
    /// Some rows and some columns of the board are cut off.
    CutOff,
    /// There are two different boards.
    SeveralBoards,
}

/// Reads the board in a screenshot.
pub fn read(image: &Image) -> Result<Reading, Unreadable> {
    if image.size.iter().any(|&pixels| (pixels as f32) < LEAST_PITCH * LEAST_SIDE as f32) {
        return Err(Unreadable::NoBoard);
    }
    let mut edges = Edges::of(image);
    let (outline, reading) = likeliest(image, &edges)?;
    if (0..2).all(|axis| outline.goes_on(image, axis, reading.colours.is_some())) {
        return Err(Unreadable::CutOff);
    }
    for (axis, edges) in edges.iter_mut().enumerate() {
        edges.erase(&outline.span(axis, 0.3), &outline.span(1 - axis, 0.3));
    }
    // A much smaller board is an example beside the rules.
    let is_rival = |(other, second): (Outline, Reading)| {
        (second.doubts.is_empty() && second.regions != reading.regions)
            && (!other.overlaps(&outline) && second.frame[2] > reading.frame[2] * 0.6)
    };
    match likeliest(image, &edges).is_ok_and(is_rival) {
        true => Err(Unreadable::SeveralBoards),
        false => Ok(reading),
    }
}

/// The first candidate whose regions are clear, or else the one with the most evidence.
fn likeliest(image: &Image, edges: &Pair<Edges>) -> Result<(Outline, Reading), Unreadable> {
    let all =
        lattice::candidates(edges).into_iter().flat_map(|it| outline::candidates(image, edges, it));
    let all = all.sorted_by(|a, b| b.evidence.total_cmp(&a.evidence)).collect_vec();
    let is_whole = |part: &&Candidate| {
        !all.iter().any(|it| {
            it.outline.overlaps(&part.outline) && it.evidence > part.evidence * OUTWEIGHED
        })
    };
    let mut first = None;
    for Candidate { outline, .. } in all.iter().filter(is_whole) {
        let read = match outline.size {
            [columns, rows] if columns != rows || !(LEAST_SIDE..=LONGEST_SIDE).contains(&rows) => {
                Err(Unreadable::Size(columns, rows))
            }
            _ => Ok((*outline, Reading::of(image, outline))),
        };
        if read
            .as_ref()
            .is_ok_and(|it| it.1.doubts.iter().all(|doubt| matches!(doubt, Doubt::Mark(_))))
        {
            return read;
        }
        first.get_or_insert(read);
    }
    first.unwrap_or(Err(Unreadable::NoBoard))
}

impl Reading {
    fn of(image: &Image, outline: &Outline) -> Self {
        let side = outline.size[0];
        let seen = iproduct!(0..side, 0..side)
            .map(|(y, x)| square::look(image, outline, [x, y]))
            .collect_vec();
        let colours = seen.iter().map(|square| square.colour).collect_vec();
        let (by_colour, plain) = regions::by_colour(&colours, side);
        let by_borders =
            (!by_colour.doubtful.is_empty()).then(|| regions::by_borders(image, outline, &colours));
        // A board with many colours is told by them, unless its borders are clear.
        let by_borders = by_borders.filter(|it| it.doubtful.is_empty() || 2 * plain < side);
        let is_coloured = by_borders.is_none();
        let regions::Division { regions, doubtful } = by_borders.unwrap_or(by_colour);
        let colour_of =
            |region| mean(regions.iter().positions(|&it| it == region).map(|at| colours[at]));
        let names =
            is_coloured.then(|| colour_names::names(&(0..side).map(colour_of).collect_vec()));

        let mut doubts = Vec::new();
        match doubtful.into_iter().sorted().dedup().collect_vec() {
            squares if squares.is_empty() => {}
            squares if is_coloured && plain != side => doubts.push(Doubt::Colours(plain, squares)),
            squares => doubts.push(Doubt::Region(squares)),
        }
        let marks = seen.iter().map(|square| square.mark.unwrap_or(Mark::Blank)).collect_vec();
        // No solution fills more than a quarter of the board. Many more figures are a pattern, or crosses.
        let is_patterned =
            marks.iter().filter(|&&it| it == Mark::Piece).count() > marks.len() / 4 + 2;
        // Some use a disc or a ring as a piece, and others as a cross. One alone may be a button.
        let pieces = marks.iter().positions(|&it| it == Mark::Piece).collect_vec();
        let touch = |[a, b]: [&usize; 2]| {
            (a / side).abs_diff(b / side).max((a % side).abs_diff(b % side)) < 2
        };
        let are_discs = pieces.len() > 1
            && pieces.iter().all(|&at| seen[at].top_heaviness < UPRIGHT)
            && !pieces.iter().array_combinations().any(touch);
        let is_unclear = |it: &square::Seen| {
            let is_odd = is_patterned || it.top_heaviness < ROUND && !are_discs;
            it.mark.is_none_or(|mark| mark == Mark::Piece && is_odd)
        };
        let unclear = seen.iter().positions(is_unclear).collect_vec();
        doubts.extend((!unclear.is_empty()).then_some(Doubt::Mark(unclear)));

        let [across, down] = [0, 1].map(|axis| outline.span(axis, 0.0));
        let frame = [across.start, down.start, across.end - across.start, down.end - down.start];
        Self {
            side,
            regions,
            colours: names.flatten(),
            marks,
            doubts,
            frame: frame.map(|it| it * image.scale as f32),
            is_tight: (0..2).all(|axis| outline.room(image, axis).iter().any(|&room| room < TIGHT)),
        }
    }
}
