//! Which one of the terms that a symmetry takes onto each other is counted, and how many times.
//!
//! The sets of one kind have an order. A term is counted if no image of it comes later, comparing a few
//! of its four sets in turn. The first of those is the pivot. It decides nearly always, and so rules
//! out a set of ranks or files by itself, before any work is done on it.

use std::cmp::Ordering;

use super::board::{EVEN_FILES, EVEN_RANKS, ODD_FILES, ODD_RANKS, Sets};
use crate::sets::{all, members, mirror};

/// Where one set of an image comes from.
#[derive(Clone, Copy)]
struct Source {
    place: usize,
    is_mirrored: bool,
    /// The lines to invert, which are all of them if the map swaps the colours.
    inverted: u32,
    lines: usize,
}

impl Source {
    fn image(self, set: u32) -> u32 {
        self.inverted ^ if self.is_mirrored && set != 0 { mirror(set, self.lines) } else { set }
    }
}

pub(super) struct Symmetry {
    /// The rotations and reflections that keep the board, but for the identity.
    maps: Vec<[Source; 4]>,
    /// The sets that are compared. The maps take these onto each other.
    compared: &'static [usize],
    /// Whether the board has an odd side. Then no map takes even lines to odd ones.
    pub(super) is_odd: bool,
}

/// A different number for each set, which gives their order.
pub(super) type Keys = [u32];

impl Symmetry {
    pub(super) fn of(open: &[u32]) -> Self {
        let n = open.len();
        let (mut maps, mut transposes) = (Vec::new(), false);
        for map in 1..8 {
            let [flips_files, flips_ranks, swaps] = [1, 2, 4].map(|bit| map & bit != 0);
            let flip = |line: usize, flips: bool| if flips { n - 1 - line } else { line };
            let is_kept = |rank: usize, file: usize| {
                let (rank, file) = if swaps { (file, rank) } else { (rank, file) };
                open[flip(rank, flips_ranks)] >> flip(file, flips_files) & 1 == 1
            };
            if !(0..n).all(|rank| members(open[rank]).all(|file| is_kept(rank, file))) {
                continue;
            }
            let swaps_colours = n.is_multiple_of(2) && flips_files != flips_ranks;
            let source = |place: usize| {
                let is_mirrored = if place < EVEN_RANKS { flips_files } else { flips_ranks };
                let lines = (n + 1 - place % 2) / 2;
                let place = place
                    ^ (2 * usize::from(swaps))
                    ^ usize::from(is_mirrored && n.is_multiple_of(2));
                Source {
                    place,
                    is_mirrored,
                    inverted: if swaps_colours { all(lines) } else { 0 },
                    lines,
                }
            };
            maps.push([0, 1, 2, 3].map(source));
            transposes |= swaps;
        }
        // A table holds all sets of odd files at once, so ruling those out saves nothing. They are
        // compared only where some map takes the pivot to them.
        let compared: &[_] = match (n % 2, transposes) {
            (1, _) => &[EVEN_FILES, EVEN_RANKS],
            (_, false) => &[EVEN_RANKS, ODD_RANKS],
            (_, true) => &[EVEN_FILES, EVEN_RANKS, ODD_RANKS, ODD_FILES],
        };
        Self { maps, compared, is_odd: n % 2 == 1 }
    }

    /// How many terms one stands for that no map keeps.
    fn order(&self) -> u32 {
        self.maps.len() as u32 + 1
    }

    pub(super) fn pivot(&self) -> usize {
        self.compared[0]
    }

    /// The weight of a term whose pivot ties with that of so many images, and is outranked by none.
    /// They share the weight if it divides evenly, which spares comparing their other sets.
    pub(super) fn share(&self, ties: u32) -> Option<u32> {
        self.order().is_multiple_of(ties + 1).then(|| self.order() / (ties + 1))
    }

    /// Whether a map mirrors the even ranks, and leaves the files as they are.
    pub(super) fn mirrors_even_ranks(&self) -> bool {
        self.maps.iter().any(|map| {
            let (ranks, files) = (map[EVEN_RANKS], map[EVEN_FILES]);
            (ranks.place, files.place, files.is_mirrored) == (EVEN_RANKS, EVEN_FILES, false)
        })
    }

    /// The greatest key that this set has as the pivot of an image, or 0 if it is that of none.
    pub(super) fn rival(&self, place: usize, set: u32, keys: &Keys) -> u32 {
        let sources = self.maps.iter().map(|map| map[self.pivot()]).filter(|it| it.place == place);
        sources.map(|source| keys[source.image(set) as usize]).max().unwrap_or(0)
    }

    /// How many times the term is counted, where it has no [`Self::share`].
    pub(super) fn weight(&self, sets: Sets, keys: &Keys) -> u32 {
        let mut fixing = 1;
        for map in &self.maps {
            let image = self.compared.iter().map(|&place| map[place].image(sets[map[place].place]));
            let own = self.compared.iter().map(|&place| sets[place]);
            let key = |set: u32| keys[set as usize];
            match image.map(key).cmp(own.map(key)) {
                Ordering::Greater => return 0,
                Ordering::Equal => fixing += 1,
                Ordering::Less => {}
            }
        }
        self.order() / fixing
    }
}
