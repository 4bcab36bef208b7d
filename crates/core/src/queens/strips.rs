//! Tables of every placement on a few neighbouring ranks, grouped by the files that it uses.

use std::ops::Range;

use super::sets::{self, Numbering};
use super::symmetry::mark_shift;
use super::watch::{Stopped, Watch};
use crate::vector::{LANES, Vector, first_lanes};

/// The placements on a strip of ranks, as three columns that end in a vector's length of slack.
pub(super) struct Strips {
    height: usize,
    numbering: Numbering,
    /// Where the placements on each set of files start.
    starts: Vec<u32>,
    right: Vec<u32>,
    left: Vec<u32>,
    marks: Vec<u32>,
}

/// A vector of placements on a strip.
#[derive(Clone, Copy)]
pub(super) struct Placements<V> {
    /// The diagonals that run to the right, by their file on the rank after the strip.
    pub(super) right: V,
    /// The diagonals that run to the left, by their file on the strip's first rank.
    pub(super) left: V,
    /// What symmetry needs to know, as a single bit.
    pub(super) mark: V,
}

impl Strips {
    /// The most bytes that the table of `height` ranks takes, and the shorter one that it grows from.
    pub(super) fn bytes(n: usize, height: usize) -> usize {
        let table = |height| {
            let placements: usize = (0..height).map(|rank| n - rank).product();
            3 * (placements + LANES) + sets::choose(n, height) + (2 << n.div_ceil(2))
        };
        (table(height) + table(height.saturating_sub(1))) * size_of::<u32>()
    }

    /// Tabulates the strip whose ranks have these `open` files, on a board `n` wide.
    pub(super) fn new<V: Vector>(n: usize, open: &[u32], watch: &Watch) -> Result<Self, Stopped> {
        let mut empty = Self::with_room(n, 0, 1);
        empty.marks[0] = 1;
        empty.starts.push(1);
        open.iter().try_fold(empty, |strips, &open| {
            V::run(
                #[inline(always)]
                || strips.with_rank::<V>(n, open, watch),
            )
        })
    }

    fn with_room(n: usize, height: usize, placements: usize) -> Self {
        let column = || vec![0; placements + LANES];
        let mut starts = Vec::with_capacity(sets::choose(n, height) + 1);
        starts.push(0);
        Self {
            height,
            numbering: Numbering::new(n, height),
            starts,
            right: column(),
            left: column(),
            marks: column(),
        }
    }

    /// The table that is one rank taller.
    #[inline(always)]
    fn with_rank<V: Vector>(&self, n: usize, open: u32, watch: &Watch) -> Result<Self, Stopped> {
        let rank = self.height;
        let placements = self.starts[self.starts.len() - 1] as usize;
        let mut taller = Self::with_room(n, rank + 1, placements * (n - rank));
        let mut len = 0;
        for files in sets::subsets(sets::all(n), rank + 1) {
            for file in sets::members(files & open) {
                let (right, left) = (V::splat(1 << file), V::splat(1 << (file + rank)));
                let range = self.on(files ^ 1 << file);
                watch.spend(range.len() + 1)?;
                for at in range.clone().step_by(LANES) {
                    let shorter = self.load::<V>(at);
                    let safe = first_lanes(range.end - at)
                        & shorter.right.disjoint(right)
                        & shorter.left.disjoint(left);
                    (shorter.right | right).up(1).compress(safe, &mut taller.right[len..]);
                    (shorter.left | left).compress(safe, &mut taller.left[len..]);
                    shorter
                        .mark
                        .up(mark_shift(n, rank, file))
                        .compress(safe, &mut taller.marks[len..]);
                    len += safe.count_ones() as usize;
                }
            }
            taller.starts.push(len as u32);
        }
        Ok(taller)
    }

    pub(super) fn height(&self) -> usize {
        self.height
    }

    /// Where the placements are that use just these files.
    #[inline(always)]
    pub(super) fn on(&self, files: u32) -> Range<usize> {
        let number = self.numbering.of(files);
        self.starts[number] as usize..self.starts[number + 1] as usize
    }

    #[inline(always)]
    pub(super) fn load<V: Vector>(&self, at: usize) -> Placements<V> {
        Placements {
            right: V::load(&self.right[at..]),
            left: V::load(&self.left[at..]),
            mark: V::load(&self.marks[at..]),
        }
    }
}
