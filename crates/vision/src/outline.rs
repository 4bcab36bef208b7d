//! Which squares of an endless lattice make up the board.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use itertools::{Itertools, iproduct};

use crate::edges::Edges;
use crate::lattice::{LEAST_SIDE, LONGEST_SIDE, Lines};
use crate::pixels::{Image, Pair, Rgb, contrast, mean, oriented};

/// A line, or the gap between two tiles, reaches no further from the lattice than this share of a square.
const REACH: f32 = 0.15;
/// The least contrast of a line that is drawn.
const VISIBLE: u8 = 10;

/// A rectangle of squares on a lattice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outline {
    /// Line 0 of each axis is the left or the top of the rectangle.
    pub(crate) lines: Pair<Lines>,
    pub(crate) size: Pair<usize>,
}

/// Something that may be a board.
pub(crate) struct Candidate {
    pub(crate) outline: Outline,
    /// How much it looks like one. It grows with the length of its lines, and falls with the share that is missing.
    pub(crate) evidence: f32,
}

impl Outline {
    /// The point of the image at a position that is measured in squares.
    pub(crate) fn point(&self, position: Pair<f32>) -> Pair<f32> {
        [0, 1].map(|axis| self.lines[axis].at(position[axis]))
    }

    /// The pixels that it covers on an axis, with a margin that is measured in squares.
    pub(crate) fn span(&self, axis: usize, margin: f32) -> Range<f32> {
        self.lines[axis].at(-margin)..self.lines[axis].at(self.size[axis] as f32 + margin)
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let spans = [0, 1].map(|axis| (self.span(axis, -0.5), other.span(axis, -0.5)));
        spans.iter().all(|(own, other)| own.start < other.end && other.start < own.end)
    }

    /// The colours that are met in crossing the side of a square, at three places along it. The side is the one that
    /// comes first on the axis.
    pub(crate) fn crossings(
        &self,
        image: &Image,
        axis: usize,
        square: Pair<usize>,
    ) -> [Vec<Rgb>; 3] {
        let (line, along) = (self.lines[axis].at(square[axis] as f32), square[1 - axis] as f32);
        let reach = (REACH * self.lines[axis].pitch).ceil() as i32;
        [0.22, 0.42, 0.62].map(|start| {
            let places =
                [0.0, 0.05, 0.11, 0.16].map(|it| self.lines[1 - axis].at(along + start + it));
            let colour =
                |step: i32| mean(places.map(|at| image.at(oriented(axis, line + step as f32, at))));
            (-reach..=reach).map(colour).collect()
        })
    }

    /// How many squares the image has room for before the first line of an axis, and after the last.
    pub(crate) fn room(&self, image: &Image, axis: usize) -> [f32; 2] {
        let span = self.span(axis, 0.0);
        [span.start, image.size[axis] as f32 - span.end].map(|it| it / self.lines[axis].pitch)
    }

    /// Whether the board goes on past either end of an axis, in squares of which only a part is seen. Their lines run
    /// on there, or else their colours do.
    pub(crate) fn goes_on(&self, image: &Image, axis: usize, is_coloured: bool) -> bool {
        let ends =
            [(0.0, -1.0), (self.size[axis] as f32, 1.0)].into_iter().zip(self.room(image, axis));
        ends.filter(|&(_, room)| room > REACH).any(|((line, outwards), room)| {
            let at = |depth: f32, along: f32| {
                image.at(self.point(oriented(axis, line + outwards * depth, along)))
            };
            let depth = (0.8 * room).min(0.25);
            let runs_on = |&square: &usize| {
                let start = square as f32;
                let own = at(depth, start + REACH);
                let has_line = (-15..15).any(|step| {
                    contrast(at(depth, start + step as f32 / 100.0), own) >= 2 * VISIBLE
                });
                square > 0 && has_line
                    || is_coloured && contrast(own, at(-REACH, start + REACH)) < VISIBLE
            };
            2 * (0..self.size[1 - axis]).filter(runs_on).count() > self.size[1 - axis]
        })
    }

    /// The same, fitted to its own inner lines alone.
    fn refined(self, edges: &Pair<Edges>) -> Self {
        let lines = [0, 1].map(|axis| {
            let (across, old) = (self.span(1 - axis, 0.0), self.lines[axis]);
            let profile = edges[axis].profile(|at| across.contains(&at).into());
            Lines::fit(&profile, self.span(axis, -0.5), old.pitch).from(old.origin)
        });
        Self { lines, ..self }
    }
}

/// The sides of a lattice's squares that are drawn in the image.
struct Drawn {
    /// All the squares that the image has room for.
    whole: Outline,
    /// For each axis, the squares whose first side on it is drawn, and those where it is the image's own edge.
    sides: Pair<HashSet<Pair<usize>>>,
    cut: Pair<[Option<usize>; 2]>,
}

/// The boards that may lie on a lattice: one with a line round each square, and one with lines only between regions.
pub(crate) fn candidates(
    image: &Image,
    edges: &Pair<Edges>,
    lattice: Pair<Lines>,
) -> Vec<Candidate> {
    let (drawn, mut found) = (Drawn::new(image, lattice), Vec::new());
    for spans in [drawn.ruled_rectangle(), drawn.framed_rectangle()].into_iter().flatten().dedup() {
        let (outline, (share, evidence)) = (drawn.outline(&spans), drawn.evidence(&spans));
        // Few lines fit less well than the board's whole outline did.
        let outline = if share > 0.75 { outline.refined(edges) } else { outline };
        // Marks in the middles of the squares can hide a pitch, so that only its half or its third is found.
        let multiples = (1..=3).filter(|&times| {
            times == 1
                || share * times as f32 <= 1.0 && outline.size.iter().all(|side| side % times == 0)
        });
        found.extend(multiples.map(|times| Candidate {
            outline: Outline {
                lines:
                    outline.lines.map(|lines| Lines { pitch: lines.pitch * times as f32, ..lines }),
                size: outline.size.map(|side| side / times),
            },
            evidence: evidence * (1.0 + 0.1 * (times - 1) as f32),
        }));
    }
    found.retain(|it| it.outline.size.iter().all(|&side| side >= LEAST_SIDE));
    found
}

impl Drawn {
    fn new(image: &Image, lattice: Pair<Lines>) -> Self {
        let lines = lattice.map(|lines| lines.from(lines.pitch * (0.5 - REACH)));
        let room =
            [0, 1].map(|axis| (image.size[axis] as f32 - lines[axis].origin) / lines[axis].pitch);
        let whole = Outline { lines, size: room.map(|squares| (squares + REACH) as usize) };
        let cut = [0, 1].map(|axis| {
            let (first, last) =
                (lines[axis].origin / lines[axis].pitch, room[axis] - whole.size[axis] as f32);
            [(first < REACH).then_some(0), (last < REACH).then_some(whole.size[axis])]
        });
        let sides = [0, 1].map(|axis| {
            let squares = iproduct!(0..=whole.size[axis], 0..whole.size[1 - axis]);
            let squares = squares.map(|(line, along)| oriented(axis, line, along));
            squares
                .filter(|&square| has_straight_edge(&whole.crossings(image, axis, square)))
                .collect()
        });
        Self { whole, sides, cut }
    }

    fn has(&self, axis: usize, square: Pair<usize>) -> bool {
        self.sides[axis].contains(&square) || self.cut[axis].contains(&Some(square[axis]))
    }

    /// The rectangle of greatest sum, where a square gains by having three or four sides, and loses by fewer.
    fn ruled_rectangle(&self) -> Option<Pair<Range<usize>>> {
        let [width, height] = self.whole.size;
        let gain = |x: usize, y: usize| {
            let sides = [(0, [x, y]), (0, [x + 1, y]), (1, [x, y]), (1, [x, y + 1])];
            5 * sides.iter().filter(|&&(axis, square)| self.has(axis, square)).count() as i32 - 13
        };
        let gains = (0..height).map(|y| (0..width).map(|x| gain(x, y)).collect_vec()).collect_vec();
        let (mut best, mut most) = (None, 0);
        for top in 0..height {
            let mut columns = vec![0; width];
            for (bottom, row) in gains.iter().enumerate().skip(top) {
                let (mut left, mut sum) = (0, 0);
                for right in 0..width {
                    columns[right] += row[right];
                    (left, sum) = if sum > 0 {
                        (left, sum + columns[right])
                    } else {
                        (right, columns[right])
                    };
                    if sum > most {
                        (best, most) = (Some([left..right + 1, top..bottom + 1]), sum);
                    }
                }
            }
        }
        best
    }

    /// Of the rectangles whose outer sides are all drawn, the one that is most like a board.
    fn framed_rectangle(&self) -> Option<Pair<Range<usize>>> {
        let size = self.whole.size;
        // From each corner of a square, for how many squares a line runs on along each axis.
        let run = |axis: usize, [x, y]: Pair<usize>| {
            let ahead =
                ([x, y][axis]..size[axis]).map(|along| oriented(axis, along, [x, y][1 - axis]));
            ahead.take(LONGEST_SIDE + 1).take_while(|&square| self.has(1 - axis, square)).count()
        };
        let corners = iproduct!(0..=size[0], 0..=size[1]).map(|(x, y)| [x, y]);
        let runs: HashMap<_, _> =
            corners.clone().map(|at| (at, [run(0, at), run(1, at)])).collect();
        let runs = &runs;
        let largest_from = |[x, y]: Pair<usize>| {
            let sizes = iproduct!(1..=runs[&[x, y]][0], 1..=runs[&[x, y]][1]);
            let closed =
                sizes.filter(|&(w, h)| runs[&[x, y + h]][0] >= w && runs[&[x + w, y]][1] >= h);
            closed.max_by_key(|(w, h)| w * h).map(|(w, h)| [x..x + w, y..y + h])
        };
        let largest = corners
            .filter_map(largest_from)
            .k_largest_by_key(4, |[across, down]| across.len() * down.len());
        largest.max_by_key(|spans| self.evidence(spans).1 as u32)
    }

    /// The share of the sides in a rectangle that are drawn, and the evidence that they give.
    fn evidence(&self, spans: &Pair<Range<usize>>) -> (f32, f32) {
        let sides = |axis: usize| {
            let all = iproduct!(spans[axis].start..=spans[axis].end, spans[1 - axis].clone());
            all.map(move |(line, along)| self.has(axis, oriented(axis, line, along)))
        };
        let sides = sides(0).chain(sides(1)).collect_vec();
        let drawn = sides.iter().filter(|&&is_drawn| is_drawn).count() as f32;
        let share = drawn / sides.len() as f32;
        (share, drawn * self.whole.lines[0].pitch * share)
    }

    fn outline(&self, spans: &Pair<Range<usize>>) -> Outline {
        let lines = [0, 1].map(|axis| {
            let lines = self.whole.lines[axis];
            Lines { origin: lines.at(spans[axis].start as f32), ..lines }
        });
        Outline { lines, size: spans.each_ref().map(Range::len) }
    }
}

/// Whether all the crossings of a side change colour at the same place.
fn has_straight_edge(crossings: &[Vec<Rgb>; 3]) -> bool {
    let step = |colours: &[Rgb], at: usize| {
        contrast(colours[at], colours[at - 1]).max(contrast(colours[at], colours[at - 2]))
    };
    (2..crossings[0].len()).any(|at| crossings.iter().all(|colours| step(colours, at) >= VISIBLE))
}
