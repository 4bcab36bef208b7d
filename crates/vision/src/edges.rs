//! The straight edges of an image. A board has many, while letters and pictures have few.

use std::ops::Range;

use itertools::Itertools;

use crate::pixels::{Image, Pair, Rgb, contrast};

/// The image is averaged over strips of so many pixels. An edge must run through two of them.
pub(crate) const STRIP: usize = 8;
/// JPEG leaves steps of up to this contrast in a flat colour.
const NOISE: u8 = 4;
/// A black edge counts no more than a grey one, so that a button does not outweigh thin lines.
const FULL: u8 = 48;

/// The edges that are crossed by going along one axis.
pub(crate) struct Edges {
    /// For each strip, the strength of the edge before each of its pixels.
    pub(crate) strips: Vec<Vec<u8>>,
    pub(crate) length: usize,
}

impl Edges {
    pub(crate) fn of(image: &Image) -> Pair<Self> {
        let ([width, height], rows) = (image.size, image.rows().collect_vec());
        let strip_of_rows = |rows: &[&[Rgb]]| {
            let mut sums = vec![0u16; 3 * width];
            for row in rows {
                sums.iter_mut()
                    .zip(row.as_flattened())
                    .for_each(|(sum, &it)| *sum += u16::from(it));
            }
            sums.as_chunks().0.iter().map(average).collect_vec()
        };
        let mut columns = vec![Vec::with_capacity(height); width / STRIP];
        for row in &rows {
            for (strip, pixels) in columns.iter_mut().zip(row.as_chunks::<STRIP>().0) {
                let sum = |channel: usize| pixels.iter().map(|it| u16::from(it[channel])).sum();
                strip.push(average(&[sum(0), sum(1), sum(2)]));
            }
        }
        [
            Self::of_strips(rows.chunks_exact(STRIP).map(strip_of_rows), width),
            Self::of_strips(columns, height),
        ]
    }

    fn of_strips(strips: impl IntoIterator<Item = Vec<Rgb>>, length: usize) -> Self {
        let step = |pair: &[Rgb]| contrast(pair[0], pair[1]).saturating_sub(NOISE).min(FULL);
        let steps =
            |strip: Vec<Rgb>| [0].into_iter().chain(strip.windows(2).map(step)).collect_vec();
        let straight =
            |(a, b): (Vec<u8>, Vec<u8>)| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
        Self {
            strips: strips.into_iter().map(steps).tuple_windows().map(straight).collect(),
            length,
        }
    }

    /// The sum of the strips, each weighted by where it lies on the other axis.
    pub(crate) fn profile(&self, weight: impl Fn(f32) -> f32) -> Vec<f32> {
        let mut profile = vec![0.0; self.length];
        for (number, strip) in (1..).zip(&self.strips) {
            let weight = weight((number * STRIP) as f32);
            for (sum, &edge) in profile.iter_mut().zip(strip) {
                *sum += weight * f32::from(edge);
            }
        }
        profile
    }

    /// Forgets the edges in a rectangle.
    pub(crate) fn erase(&mut self, along: &Range<f32>, across: &Range<f32>) {
        for (number, strip) in (1..).zip(&mut self.strips) {
            if across.contains(&((number * STRIP) as f32)) {
                strip[along.start as usize..(along.end as usize).min(self.length)].fill(0);
            }
        }
    }
}

fn average(&[red, green, blue]: &[u16; 3]) -> Rgb {
    let share = |sum: u16| (sum / STRIP as u16) as u8;
    [share(red), share(green), share(blue)]
}
