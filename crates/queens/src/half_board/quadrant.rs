//! Tables of every way to put a few queens on a quarter of the board.

use std::ops::Range;

use standoff_simd::{LANES, Vector};

use super::attacks::{Attacks, GUARD, quadrant_files};
use super::packing::Diagonals;
use crate::sets::{self, Numbering};
use crate::stop_check::{StopCheck, Stopped};

/// The most queens of a placement. A quadrant seldom holds more.
const MOST_QUEENS: usize = 6;

/// The most placements on one set of files and one set of ranks: the orders of the queens.
pub(super) const LARGEST_GROUP: usize = 720;

/// The most placements with one number of queens. More would take longer to make than they save.
const LARGEST_LEVEL: usize = 1 << 24;

/// The same for a bare board of [`LONG_SIDE`] or more, whose count takes days. A fifth queen then
/// costs under a second, and saved a quarter of the time of 24 queens and of 28.
const LARGEST_LEVEL_OF_A_LONG_COUNT: usize = 1 << 27;
const LONG_SIDE: usize = 12;

/// The placements of a quadrant, with up to as many queens as memory allowed.
pub(super) struct Quadrant {
    /// How many ranks it has.
    side: usize,
    levels: Vec<Level>,
}

/// The placements with one number of queens, by their set of files and then by their set of ranks.
struct Level {
    files: Numbering,
    ranks: Numbering,
    /// For each set of files, where each set of ranks starts and where the last one ends.
    starts: Vec<u32>,
    /// The placements on each set of files are followed by a vector of padding.
    lines: Attacks<Vec<u32>>,
}

/// The placements on one set of files, in groups by their sets of ranks, in ascending order.
#[derive(Clone, Copy)]
pub(super) struct Placements<'a> {
    numbering: &'a Numbering,
    starts: &'a [u32],
    lines: Attacks<&'a [u32]>,
}

impl Placements<'_> {
    /// Where the placements are whose sets of ranks, read as numbers, lie in `ranks`.
    #[inline(always)]
    pub(super) fn between(self, ranks: Range<u32>) -> Range<usize> {
        let place = |ranks| self.starts[self.numbering.below(ranks)] as usize;
        place(ranks.start)..place(ranks.end)
    }

    /// Each set of ranks that lies in `ranks`, and where its placements are.
    #[inline(always)]
    pub(super) fn groups(
        self,
        ranks: Range<u32>,
    ) -> impl DoubleEndedIterator<Item = (u32, Range<u32>)> {
        let (first, end) = (self.numbering.below(ranks.start), self.numbering.below(ranks.end));
        let bounds = self.starts[first..=end].array_windows().map(|&[start, end]| start..end);
        self.numbering.sets()[first..end].iter().copied().zip(bounds)
    }

    /// A vector of placements. It may run on into later groups, and into the padding.
    #[inline(always)]
    pub(super) fn load<V: Vector>(self, at: usize) -> Attacks<V> {
        Attacks {
            right: V::load(&self.lines.right[at..at + LANES]),
            left: V::load(&self.lines.left[at..at + LANES]),
        }
    }
}

impl Level {
    fn with_room(side: usize, queens: usize, placements: usize) -> Self {
        let (files, ranks) =
            (Numbering::new(quadrant_files(side), queens), Numbering::new(side, queens));
        let starts = Vec::with_capacity(files.sets().len() * (ranks.sets().len() + 1));
        let lines = Attacks { right: vec![0; placements], left: vec![0; placements] };
        Self { files, ranks, starts, lines }
    }

    fn bytes(side: usize, queens: usize, placements: usize) -> usize {
        let sets = sets::choose(side, queens);
        (2 * placements + sets * (sets + 3) + (1 << side)) * size_of::<u32>()
    }

    /// Ends the placements on a set of files at `len`, and tells where the next ones start.
    fn pad(&mut self, len: usize) -> usize {
        self.starts.push(len as u32);
        self.lines.left[len..len + LANES].fill(GUARD);
        len + LANES
    }

    #[inline(always)]
    fn on(&self, files: u32) -> Placements<'_> {
        let row = self.ranks.sets().len() + 1;
        let starts = &self.starts[self.files.below(files) * row..][..row];
        let len = self.lines.left.len();
        let lines = Attacks { right: &self.lines.right[..len], left: &self.lines.left[..len] };
        Placements { numbering: &self.ranks, starts, lines }
    }

    /// Fills the level with a queen more than `fewer`: she takes the last of each set of files.
    #[inline(always)]
    fn fill<V: Vector>(
        &mut self,
        fewer: &Self,
        open: &[u32],
        stop_check: &StopCheck,
    ) -> Result<(), Stopped> {
        let side = open.len();
        let sets = self.ranks.sets().to_vec();
        let mut len = 0;
        for files in self.files.sets().to_vec() {
            let file = files.ilog2() as usize;
            let others = fewer.on(files ^ 1 << file);
            let open_ranks: u32 = (0..side).map(|rank| (open[rank] >> file & 1) << rank).sum();
            let start = len;
            for &ranks in &sets {
                self.starts.push(len as u32);
                for rank in sets::members(ranks & open_ranks) {
                    let (diagonals, other_ranks) =
                        (Diagonals::through(rank, file, side), ranks ^ 1 << rank);
                    let queen = Attacks::<V>::splat(diagonals, 1 << rank);
                    let probe = Attacks::probe(diagonals, sets::all(side) ^ other_ranks);
                    for at in others.between(other_ranks..other_ranks + 1).step_by(LANES) {
                        let placed = others.load::<V>(at);
                        let (joined, safe) = (placed.and(queen), placed.clear_of(probe));
                        joined.right.compress(safe, &mut self.lines.right[len..]);
                        joined.left.compress(safe, &mut self.lines.left[len..]);
                        len += safe.count_ones() as usize;
                    }
                }
            }
            stop_check.spend(len - start + sets.len() * MOST_QUEENS)?;
            len = self.pad(len);
        }
        for column in [&mut self.lines.right, &mut self.lines.left] {
            column.truncate(len);
            column.shrink_to_fit();
        }
        Ok(())
    }
}

impl Quadrant {
    /// Tabulates the quadrant whose ranks have these `open` files, as far as `memory` bytes go.
    pub(super) fn new<V: Vector>(
        open: &[u32],
        memory: usize,
        stop_check: &StopCheck,
    ) -> Result<Self, Stopped> {
        let side = open.len();
        let is_bare = open.iter().all(|&files| files == sets::all(quadrant_files(side)));
        let largest = if is_bare && side >= LONG_SIDE {
            LARGEST_LEVEL_OF_A_LONG_COUNT
        } else {
            LARGEST_LEVEL
        };
        let mut empty = Level::with_room(side, 0, 1 + LANES);
        empty.starts.push(0);
        empty.pad(1);
        let mut quadrant = Self { side, levels: vec![empty] };
        for queens in 1..=side.min(MOST_QUEENS) {
            let fewer = &quadrant.levels[queens - 1];
            let most_on = |files: u32| {
                let others = fewer.on(files ^ 1 << files.ilog2()).between(0..1 << side);
                others.len() * (side + 1 - queens) + LANES
            };
            let most = sets::subsets(sets::all(quadrant_files(side)), queens).map(most_on).sum();
            if most > largest || quadrant.bytes() + Level::bytes(side, queens, most) > memory {
                break;
            }
            let mut level = Level::with_room(side, queens, most);
            V::run(
                #[inline(always)]
                || level.fill::<V>(fewer, open, stop_check),
            )?;
            quadrant.levels.push(level);
        }
        Ok(quadrant)
    }

    pub(super) fn bytes(&self) -> usize {
        let bytes = |(queens, level): (usize, &Level)| {
            Level::bytes(self.side, queens, level.lines.left.len())
        };
        self.levels.iter().enumerate().map(bytes).sum()
    }

    /// The most queens that the table has placements of.
    pub(super) fn queens(&self) -> usize {
        self.levels.len() - 1
    }

    /// The most vectors that the groups on one set of files take, if each starts a new one.
    pub(super) fn most_vectors(&self) -> usize {
        let rows =
            self.levels.iter().flat_map(|level| level.starts.chunks(level.ranks.sets().len() + 1));
        rows.map(|starts| (starts[starts.len() - 1] - starts[0]) as usize / LANES + starts.len())
            .max()
            .unwrap_or(0)
    }

    /// The placements with a queen on each of `files`, which are at most [`Self::queens`].
    #[inline(always)]
    pub(super) fn on(&self, files: u32) -> Placements<'_> {
        self.levels[files.count_ones() as usize].on(files)
    }
}
