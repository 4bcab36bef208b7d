//! What one square shows: its own colour, and a player's mark on that.

use itertools::{Itertools, iproduct};

use crate::outline::Outline;
use crate::pixels::{Image, Pair, Rgb, contrast, mean};

/// The distances from its sides at which a square's colour is taken. They clear the lines, and most of a piece.
const MARGINS: [f32; 4] = [0.105, 0.13, 0.16, 0.2];
/// Two pixels are of one colour up to this contrast.
const ALIKE: u8 = 14;
/// The least share of the margin that has the square's colour. The largest pieces leave more than half.
const LEAST_PLAIN: f32 = 0.35;

/// A mark is sought in this share of a square's width, at so many points along it.
const MIDDLE: f32 = 0.7;
const POINTS: usize = 48;
/// A mark has at least the first contrast. A blot with only the second is too faint to tell.
const INK: u8 = 30;
const SMUDGE: u8 = 22;
/// As shares of a square's width: any smaller mark crosses it out, as a dot does, and no piece is smaller.
const LARGEST_DOT: f32 = 0.27;
const SMALLEST_PIECE: f32 = 0.33;
/// A smaller mark than this has too few pixels to have a shape.
const SHAPELESS: f32 = 0.17;
/// How lopsided a figure may be and still count as its own mirror image.
const BALANCED: f32 = 0.25;

/// What a player has put on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// Nothing.
    Blank,
    /// A cross or a dot, which says that the square stays empty.
    Cross,
    /// A crown, a star or any other large figure.
    Piece,
}

/// What was seen on a square.
pub(crate) struct Seen {
    pub(crate) colour: Rgb,
    /// There is none if it is not clear.
    pub(crate) mark: Option<Mark>,
    /// How much the mark differs from itself upside down, from 0 to 1.
    pub(crate) top_heaviness: f32,
}

pub(crate) fn look(image: &Image, outline: &Outline, [x, y]: Pair<usize>) -> Seen {
    let at = |[u, v]: Pair<f32>| image.at(outline.point([x as f32 + u, y as f32 + v]));
    let ring = iproduct!(MARGINS, 0..8).flat_map(|(near, step)| {
        let (along, far) = (near + (1.0 - 2.0 * near) * (step as f32 + 0.5) / 8.0, 1.0 - near);
        [[along, near], [along, far], [near, along], [far, along]]
    });
    let margin = ring.map(at).collect_vec();
    let like =
        |colour: Rgb| margin.iter().copied().filter(move |&it| contrast(it, colour) <= ALIKE);
    let commonest = margin.iter().copied().max_by_key(|&it| like(it).count()).unwrap_or_default();
    let colour = mean(like(mean(like(commonest))));
    let is_plain = like(colour).count() as f32 >= LEAST_PLAIN * margin.len() as f32;

    let place = |point: usize| 0.5 + MIDDLE * ((point as f32 + 0.5) / POINTS as f32 - 0.5);
    let ink =
        iproduct!(0..POINTS, 0..POINTS).map(|(v, u)| contrast(at([place(u), place(v)]), colour));
    let (mark, top_heaviness) = mark(&ink.collect_vec()).filter(|_| is_plain).unzip();
    Seen { colour, mark, top_heaviness: top_heaviness.unwrap_or(0.0) }
}

/// `ink` is the contrast with the square's colour at each point of its middle. The number is the mark's top-heaviness.
fn mark(ink: &[u8]) -> Option<(Mark, f32)> {
    let is_central = |at: &usize| (POINTS / 4..POINTS * 3 / 4).contains(at);
    let centre = iproduct!((0..POINTS).filter(is_central), (0..POINTS).filter(is_central));
    // A few stray points are the noise of a JPEG.
    let peak = centre.map(|(u, v)| ink[v * POINTS + u]).k_largest(6).last()?;
    let blots = blots(ink, (peak / 2).clamp(INK, 2 * INK).min(peak.max(INK) - 8));
    // A region's label in a corner, or a line that reaches in, keeps clear of the centre.
    let is_mark = |blot: &&Vec<Pair<usize>>| {
        bounds(blot).iter().all(|&(first, last)| first < POINTS * 2 / 3 && last >= POINTS / 3)
    };
    let parts = blots.iter().filter(is_mark).filter(|blot| blot.len() > 3).collect_vec();
    let Some(largest) = parts.iter().map(|blot| blot.len()).max() else {
        return (peak < SMUDGE || blots.iter().any(|blot| blot.len() > 3))
            .then_some((Mark::Blank, 0.0));
    };
    let points = parts.into_iter().flatten().copied().collect_vec();
    let bounds = bounds(&points);
    let [width, height] =
        bounds.map(|(first, last)| (last - first + 1) as f32 * MIDDLE / POINTS as f32);
    // Stripes and lettering fall into many parts, and a stroke is long and thin.
    let is_figure = 2 * largest > points.len() && width.min(height) > width.max(height) / 2.0;
    let is_centred =
        bounds.iter().all(|(first, last)| (first + last).abs_diff(POINTS) < POINTS / 4);
    let (corners, reach) = extremes(&points, bounds);
    // Crosses, dots and rings look the same upside down, and crowns, stars and faces do not. A mouse pointer leans.
    let [leaning, top_heavy] = [0, 1].map(|axis| lopsidedness(&points, bounds, axis));
    let is_dot = is_figure && (width.max(height) < SHAPELESS || top_heavy < BALANCED);
    let mark = match width.max(height) {
        size if peak < INK && size < SMALLEST_PIECE => (peak < SMUDGE).then_some(Mark::Blank),
        size if size <= LARGEST_DOT => is_dot.then_some(Mark::Cross),
        _ if corners == 4 && reach < 0.72 => Some(Mark::Cross),
        size => {
            (is_figure && leaning < BALANCED && is_centred && size >= SMALLEST_PIECE && reach > 0.8)
                .then_some(Mark::Piece)
        }
    }?;
    Some((mark, top_heavy))
}

/// The sets of points that hang together and have at least this much ink.
fn blots(ink: &[u8], least: u8) -> Vec<Vec<Pair<usize>>> {
    let (mut is_left, mut blots) = (ink.iter().map(|&it| it >= least).collect_vec(), Vec::new());
    let mut take =
        |[u, v]: Pair<usize>| std::mem::take(&mut is_left[v * POINTS + u]).then_some([u, v]);
    for (v, u) in iproduct!(0..POINTS, 0..POINTS) {
        let (mut blot, mut next) = (Vec::from_iter(take([u, v])), 0);
        while let Some(point) = blot.get(next) {
            let [across, down] = point.map(|at| at.saturating_sub(1)..(at + 2).min(POINTS));
            blot.extend(iproduct!(across, down).filter_map(|(u, v)| take([u, v])));
            next += 1;
        }
        blots.extend((!blot.is_empty()).then_some(blot));
    }
    blots
}

/// The first and the last point on each axis.
fn bounds(points: &[Pair<usize>]) -> Pair<(usize, usize)> {
    [0, 1].map(|axis| points.iter().map(|it| it[axis]).minmax().into_option().unwrap_or_default())
}

/// How many corners of their bounds the points reach, and how far towards the middle of a side, where 1 is all the
/// way. A cross reaches each corner and no side. A crown, a star or a disc reaches a side.
fn extremes(points: &[Pair<usize>], bounds: Pair<(usize, usize)>) -> (usize, f32) {
    let centred = |at: usize, (first, last): (usize, usize)| {
        (2.0 * at as f32 - (first + last) as f32) / (last - first + 1) as f32
    };
    let points = points.iter().map(|&[u, v]| (centred(u, bounds[0]), centred(v, bounds[1])));
    let corners = points.clone().filter(|(u, v)| u.abs().min(v.abs()) > 0.55);
    let on_axes = points.filter(|(u, v)| u.abs().min(v.abs()) < 0.12);
    let reach = on_axes.map(|(u, v)| u.abs().max(v.abs())).fold(0.0, f32::max);
    (corners.map(|(u, v)| (u > 0.0, v > 0.0)).unique().count(), reach)
}

/// The share of the ink that would have to move along an axis to make the figure its own mirror image.
fn lopsidedness(points: &[Pair<usize>], bounds: Pair<(usize, usize)>, axis: usize) -> f32 {
    let mut ink = [0usize; POINTS];
    points.iter().for_each(|point| ink[point[axis]] += 1);
    let ink = &ink[bounds[axis].0..=bounds[axis].1];
    let moved: usize = ink.iter().zip(ink.iter().rev()).map(|(a, b)| a.abs_diff(*b)).sum();
    moved as f32 / (2 * points.len()) as f32
}
