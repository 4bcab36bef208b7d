//! How the sets of a bundle lie in a vector.
//!
//! Each set has two bytes in each half, one for each of the two ranks that are not in the core.

use std::array::from_fn;

use standoff_simd::{Aligned, LANES, NOWHERE};

use super::board::{Quarter, Rank, SIDE};
use super::bundles::Bundle;
use super::quads::QUAD;
use crate::sets::members;

pub(super) struct Lanes {
    /// The ranks that the sets share, in the order of the search.
    pub(super) core: Vec<Rank>,
    pub(super) files: [File; SIDE],
    /// For each distance of two files, 0 for the sets whose two ranks are as far apart, and else 1.
    pub(super) weights: [[u8; 2 * LANES]; SIDE],
}

pub(super) struct File {
    /// The two ranks of each set, where they are open on this file.
    pub(super) ranks: Aligned,
    /// Where its two blocks of diagonals begin in a quad.
    pub(super) falling: u8,
    pub(super) rising: u8,
}

impl Lanes {
    pub(super) fn new(quarter: &Quarter, bundle: &Bundle) -> Self {
        let ranks: [[u8; 2]; LANES] = from_fn(|lane| {
            let mut ranks = members(bundle.sets.get(lane).map_or(0, |set| set ^ bundle.core));
            from_fn(|_| ranks.next().map_or(NOWHERE, |rank| rank as u8))
        });
        let open = ranks.map(|two| {
            two.map(|rank| quarter.ranks.get(usize::from(rank)).map_or(0, |it| it.open))
        });
        let first = quarter.ranks.first().copied().unwrap_or_default();
        let file = |file: usize| File {
            ranks: Aligned::of_bytes(|byte| {
                match open.as_flattened()[byte % (2 * LANES)] >> file & 1 {
                    0 => NOWHERE,
                    _ => ranks.as_flattened()[byte % (2 * LANES)],
                }
            }),
            falling: (first.falling + file) as u8,
            rising: (QUAD - 1 - first.rising - file) as u8,
        };
        let apart = ranks.map(|[low, high]| usize::from(high - low));
        Self {
            core: quarter.in_order(bundle.core).collect(),
            files: from_fn(file),
            weights: from_fn(|files| from_fn(|byte| u8::from(apart[byte / 2] != files))),
        }
    }
}
