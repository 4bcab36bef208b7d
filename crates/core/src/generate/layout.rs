//! Connected regions on a square board, and the changes that keep them so.

use itertools::Itertools;

use super::random::Random;

/// Squares are numbered `file * side + rank`, as the choices of a puzzle of one kind are.
#[derive(Clone)]
pub(super) struct Layout {
    side: usize,
    pub(super) region_of: Vec<usize>,
    pub(super) sizes: Vec<usize>,
    pub(super) is_star: Vec<bool>,
}

/// Some squares that go from one region to another.
pub(super) struct Transfer {
    pub(super) squares: Vec<usize>,
    pub(super) from: usize,
    pub(super) to: usize,
}

impl Transfer {
    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// The next square in each direction.
fn steps(side: usize, square: usize) -> [Option<usize>; 4] {
    let (file, rank) = (square / side, square % side);
    [
        (file > 0).then(|| square - side),
        (file + 1 < side).then(|| square + side),
        (rank > 0).then(|| square - 1),
        (rank + 1 < side).then(|| square + 1),
    ]
}

fn neighbours(side: usize, square: usize) -> impl Iterator<Item = usize> {
    steps(side, square).into_iter().flatten()
}

impl Layout {
    /// Grows a patch round each star, and joins the patches into regions of `each`. It fails where
    /// some are left over that do not hang together.
    pub(super) fn around(
        stars: &[usize],
        side: usize,
        each: usize,
        random: &mut Random,
    ) -> Option<Self> {
        const NONE: usize = usize::MAX;
        let (mut patch_of, mut is_star) = (vec![NONE; side * side], vec![false; side * side]);
        let mut edge = Vec::new();
        for (patch, &star) in stars.iter().enumerate() {
            (patch_of[star], is_star[star]) = (patch, true);
            edge.extend(neighbours(side, star).map(|next| (next, patch)));
        }
        let mut touching = vec![Vec::new(); stars.len()];
        while !edge.is_empty() {
            let (square, patch) = edge.swap_remove(random.below(edge.len()));
            match patch_of[square] {
                NONE => {
                    patch_of[square] = patch;
                    edge.extend(neighbours(side, square).map(|next| (next, patch)));
                }
                other if other != patch && !touching[patch].contains(&other) => {
                    touching[patch].push(other)
                }
                _ => {}
            }
        }
        let mut region_of_patch = vec![NONE; stars.len()];
        for region in 0..side {
            let mut candidates = (0..stars.len()).collect_vec();
            for joined in 0..each {
                // The patch with the fewest free neighbours is the one most likely to be left over.
                let is_free = |patch: &usize| region_of_patch[*patch] == NONE;
                let free = random.shuffled(candidates.iter().copied().filter(is_free)).into_iter();
                let patch =
                    free.min_by_key(|&it| touching[it].iter().filter(|it| is_free(it)).count())?;
                region_of_patch[patch] = region;
                candidates.truncate(if joined == 0 { 0 } else { usize::MAX });
                candidates.extend(&touching[patch]);
            }
        }
        let region_of = patch_of.into_iter().map(|patch| region_of_patch[patch]).collect_vec();
        let sizes = (0..side).map(|region| region_of.iter().filter(|&&it| it == region).count());
        Some(Self { side, sizes: sizes.collect(), region_of, is_star })
    }

    /// Gives a square to a region beside it.
    pub(super) fn border_transfer(&self, square: usize, random: &mut Random) -> Option<Transfer> {
        let ways = self.ways_out(square).filter(|way| way.len() == 2);
        self.transfer(random.shuffled(ways).pop()?)
    }

    /// Gives a square to a region in a straight line from it, most often the nearest.
    pub(super) fn any_transfer(&self, square: usize, random: &mut Random) -> Option<Transfer> {
        let ways = random.shuffled(self.ways_out(square)).into_iter();
        self.transfer(ways.take(1 + random.below(8)).min_by_key(Vec::len)?)
    }

    /// The straight lines from a square to the first one of another region, with no star before that.
    fn ways_out(&self, square: usize) -> impl Iterator<Item = Vec<usize>> {
        (0..4).filter_map(move |direction| {
            let mut way = vec![square];
            while self.region_of[*way.last()?] == self.region_of[square] {
                let last = way.last().filter(|&&last| !self.is_star[last])?;
                way.push(steps(self.side, *last)[direction]?);
            }
            Some(way)
        })
    }

    /// Gives away the squares of a way out, and any part of their region that they would cut off. No
    /// star ever changes its region.
    fn transfer(&self, mut way: Vec<usize>) -> Option<Transfer> {
        let (from, to) = (self.region_of[way[0]], self.region_of[way.pop()?]);
        let members = || (0..self.region_of.len()).filter(|&it| self.region_of[it] == from);
        let (mut is_kept, mut waiting) = (vec![false; self.region_of.len()], Vec::new());
        waiting.extend(members().find(|&it| self.is_star[it]));
        while let Some(next) = waiting.pop() {
            if !way.contains(&next) && self.region_of[next] == from && !is_kept[next] {
                is_kept[next] = true;
                waiting.extend(neighbours(self.side, next));
            }
        }
        let squares = members().filter(|&it| !is_kept[it]).collect_vec();
        squares.iter().all(|&it| !self.is_star[it]).then_some(Transfer { squares, from, to })
    }

    pub(super) fn apply(&mut self, Transfer { squares, from, to }: &Transfer) {
        squares.iter().for_each(|&square| self.region_of[square] = *to);
        self.sizes[*from] -= squares.len();
        self.sizes[*to] += squares.len();
    }

    /// How many corners the regions have. Shapes with few look drawn, and those with many, spilt.
    pub(super) fn corners(&self) -> usize {
        let side = self.side;
        let at = |square: usize| self.region_of[square];
        let inner = (0..side * (side - 1)).filter(|square| square % side + 1 < side);
        let is_corner = |[a, b, c, d]: [usize; 4]| !((a == b && c == d) || (a == c && b == d));
        inner.filter(|&it| is_corner([it, it + 1, it + side, it + side + 1].map(at))).count()
    }
}
