//! The sets of odd files, numbered within each size, and the ways to add two files to one.

use super::board::SIDE;
use super::bundles::pairs;
use crate::sets::{all, choose, subsets};

/// The most ways to take two files.
pub(super) const MOST_PAIRS: usize = SIDE * (SIDE - 1) / 2;

/// A set that has two files more than another.
#[derive(Clone, Copy, Default)]
pub(super) struct Grandchild {
    place: u16,
    /// Times the bytes of a row of weights, which spares the hottest loop a shift.
    distance: u16,
}

/// The sets of one size.
pub(super) struct OfSize {
    /// In ascending order. Their complements are in descending order.
    pub(super) sets: Vec<u32>,
    /// How many grandchildren each has.
    pairs: usize,
    grandchildren: Vec<Grandchild>,
}

pub(super) struct FileSets {
    pub(super) all: u32,
    pub(super) of_size: Vec<OfSize>,
    /// The number of each set among those of its size.
    pub(super) places: Box<[u16; 1 << SIDE]>,
}

impl Grandchild {
    #[inline(always)]
    pub(super) fn place(&self) -> usize {
        self.place.into()
    }

    /// How far apart its two new files are.
    #[inline(always)]
    pub(super) fn distance(&self) -> usize {
        usize::from(self.distance / 32) % SIDE
    }
}

impl OfSize {
    /// Those of a set, by their higher new file and then by their lower. Others follow them.
    #[inline(always)]
    pub(super) fn grandchildren(&self, place: usize) -> &[Grandchild; MOST_PAIRS] {
        self.grandchildren[place * self.pairs..].first_chunk().expect("the list is padded")
    }
}

impl FileSets {
    pub(super) fn new(files: usize) -> Self {
        let (all, mut places) = (all(files), vec![0; 1 << SIDE]);
        for (place, set) in (0..=files).flat_map(|size| (0..).zip(subsets(all, size))) {
            places[set as usize] = place;
        }
        let grandchild = &|set: u32, pair: u32| Grandchild {
            place: places[(set | pair) as usize],
            distance: 32 * (pair.ilog2() - pair.trailing_zeros()) as u16,
        };
        let of_size = |size| {
            let sets = Vec::from_iter(subsets(all, size));
            let grandchildren = sets
                .iter()
                .flat_map(|&set| pairs(all ^ set).map(move |pair| grandchild(set, pair)));
            let grandchildren = grandchildren.chain([Grandchild::default(); MOST_PAIRS]).collect();
            OfSize { sets, pairs: choose(files - size, 2), grandchildren }
        };
        let of_size = (0..=files).map(of_size).collect();
        Self { all, of_size, places: places.try_into().expect("the lengths agree") }
    }
}
