//! The evenly spaced lines on which the squares of a board lie.
//!
//! The edges of a board repeat with the width of a square. So the Fourier transform of their profile peaks at that
//! pitch, and its phase there tells where the lines are, be they thin, thick or gaps between tiles.

use std::f32::consts::TAU;
use std::ops::Range;

use itertools::Itertools;

use crate::edges::{Edges, STRIP};
use crate::pixels::Pair;

/// On smaller squares than this, in pixels, a cross cannot be told from a piece.
pub(crate) const LEAST_PITCH: f32 = 15.0;
/// The fewest and the most squares along a side of a board.
pub(crate) const LEAST_SIDE: usize = 4;
pub(crate) const LONGEST_SIDE: usize = 30;
/// So many peaks of the spectrum are tried. The true pitch is nearly always among the first three.
const PEAKS: usize = 8;
/// By this share, the pitch of one axis may differ from a first estimate.
const SLACK: f32 = 0.03;

/// Evenly spaced lines across one axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lines {
    /// Where line 0 is.
    pub(crate) origin: f32,
    pub(crate) pitch: f32,
}

impl Lines {
    /// Where a line is. A fraction lies between two lines.
    pub(crate) fn at(self, line: f32) -> f32 {
        self.origin + line * self.pitch
    }

    /// The same lines, numbered from the one that is nearest to a point.
    pub(crate) fn from(self, point: f32) -> Self {
        Self { origin: self.at(((point - self.origin) / self.pitch).round()), ..self }
    }

    /// The lines that fit a part of a profile best, of those with nearly this pitch.
    pub(crate) fn fit(profile: &[f32], part: Range<f32>, pitch: f32) -> Self {
        let start = (part.start as usize).min(profile.len());
        let part = &profile[start..(part.end as usize).clamp(start, profile.len())];
        let pitches = (-40..=40).map(|step| pitch * (1.0 + SLACK * step as f32 / 40.0));
        let waves = pitches.map(|pitch| (pitch, wave(part, pitch)));
        let (pitch, [cos, sin]) =
            waves.max_by(|a, b| power(a.1).total_cmp(&power(b.1))).unwrap_or((pitch, [1.0, 0.0]));
        Self { origin: start as f32 + sin.atan2(cos) / TAU * pitch, pitch }
    }
}

/// The lattices that the edges suggest, the likeliest first.
pub(crate) fn candidates(edges: &Pair<Edges>) -> Vec<Pair<Lines>> {
    let profiles = edges.each_ref().map(|edges| edges.profile(|_| 1.0));
    let [shorter, longer] = [usize::min, usize::max].map(|it| it(edges[0].length, edges[1].length));
    // A peak is at least one cycle in the whole image wide, and is sampled four times.
    let pitches = (1..).map(|cycles| 4.0 * longer as f32 / cycles as f32);
    let pitches = pitches.take_while(|&pitch| pitch >= LEAST_PITCH);
    let pitches = pitches.filter(|pitch| pitch * (LEAST_SIDE as f32 - 0.5) <= shorter as f32);
    let strength =
        |pitch: f32| -> f32 { profiles.iter().map(|all| power(wave(all, pitch)).sqrt()).product() };
    let spectrum = pitches.map(|pitch| (pitch, strength(pitch)));
    let peaks = spectrum.tuple_windows().filter(|(a, b, c)| a.1 < b.1 && b.1 >= c.1).map(|it| it.1);
    let strongest = peaks.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(PEAKS);
    strongest.map(|(pitch, _)| lattice(edges, pitch)).collect()
}

/// Each axis is fitted only where the other one has this pitch too, which leaves out the rest of a screen.
fn lattice(edges: &Pair<Edges>, pitch: f32) -> Pair<Lines> {
    let weights = edges.each_ref().map(|edges| {
        let power = |strip: &Vec<u8>| power(wave(strip, pitch));
        let (all, reach) =
            (edges.strips.iter().map(power).collect_vec(), pitch as usize / STRIP / 2 + 1);
        let most = all.iter().copied().fold(1.0, f32::max);
        let near = |at: usize| all[at.saturating_sub(reach)..].iter().take(2 * reach + 1);
        (0..all.len()).map(|at| near(at).copied().fold(0.0, f32::max) / most).collect_vec()
    });
    let weight = |axis: usize, at: f32| {
        let all = &weights[1 - axis];
        all.get(at as usize / STRIP).or(all.last()).copied().unwrap_or(0.0)
    };
    [0, 1].map(|axis| {
        let profile = edges[axis].profile(|across| weight(1 - axis, across));
        let weighted = (0..).zip(profile).map(|(at, sum)| sum * weight(axis, at as f32));
        Lines::fit(&weighted.collect_vec(), 0.0..f32::MAX, pitch)
    })
}

/// One term of the Fourier transform, as its cosine and sine parts.
fn wave<T: Copy + Into<f32>>(values: &[T], pitch: f32) -> [f32; 2] {
    // Several sums side by side, each of every so many values, let the compiler use vectors.
    const LANES: usize = 16;
    let angle = |at: usize| TAU * at as f32 / pitch;
    let (step_sin, step_cos) = angle(LANES).sin_cos();
    let (mut cos, mut sin, mut sums) = (1.0, 0.0, [[0.0; LANES]; 2]);
    for chunk in values.chunks(LANES) {
        for (lane, &value) in chunk.iter().enumerate() {
            sums[0][lane] += value.into() * cos;
            sums[1][lane] += value.into() * sin;
        }
        (cos, sin) = (cos * step_cos - sin * step_sin, sin * step_cos + cos * step_sin);
    }
    let (sin, cos) = angle(1).sin_cos();
    let lanes = sums[0].into_iter().zip(sums[1]).rev();
    lanes.fold([0.0; 2], |[x, y], (a, b)| [x * cos - y * sin + a, y * cos + x * sin + b])
}

fn power([cos, sin]: [f32; 2]) -> f32 {
    cos * cos + sin * sin
}
