//! Can both armies still be as large as is wanted?
//!
//! The squares that an army may still use are a word for each row of the [`Grid`](super::grid::Grid).

use itertools::iproduct;
use standoff_simd::bits::members;

use crate::problem::armies::Armies;

/// The most lines that a family may have.
pub(super) const WIDTH: usize = 64;

/// Whether the lines are enough. An army with a lines of one family and b of another has at most
/// ab squares, so equal armies have at most a quarter of a full board.
pub(super) fn have_enough_lines(armies: &Armies) -> bool {
    let [white, black] = armies.amounts.map(|amount| amount as usize);
    let pairs = iproduct!(&armies.families, &armies.families);
    pairs.filter(|(first, second)| first.crosses_once(second)).all(|(first, second)| {
        let (rows, columns) = (first.lines.len(), second.lines.len());
        (1..rows).any(|own| white.div_ceil(own) + black.div_ceil(rows - own) <= columns)
    })
}

/// Whether so many disjoint pairs, of a white and a black square on one row or column, are found.
/// Each pair costs the armies a square. That is a flow: every square starts out paired along its
/// row, and a row with white to spare sends it, by way of columns, to one with black to spare.
#[inline(always)]
pub(super) fn can_pair(white: &[u64], black: &[u64], pairs: u32, flow: &mut Flow) -> bool {
    let mut lacking = pairs as i32;
    let (mut sources, mut sinks) = (0u64, 0u64);
    for (row, (&white, &black)) in white.iter().zip(black).enumerate().take(WIDTH) {
        let (whites, blacks) = (white.count_ones() as i32, black.count_ones() as i32);
        // A square that is open to both is a pair by itself.
        (flow.outward[row], flow.inward[row]) = (white & !black, black & !white);
        flow.excess[row] = whites - blacks;
        lacking -= whites.min(blacks);
        sources |= u64::from(whites > blacks) << row;
        sinks |= u64::from(whites < blacks) << row;
    }
    for source in members(sources) {
        for sink in members(sinks) {
            if lacking <= 0 {
                return true;
            }
            let mut common = flow.outward[source] & flow.inward[sink];
            while common != 0 && flow.excess[source] > 0 && flow.excess[sink] < 0 {
                let column = common & common.wrapping_neg();
                common ^= column;
                flow.send(source, column, sink);
                lacking -= 1;
            }
            sinks &= !(u64::from(flow.excess[sink] == 0) << sink);
            if flow.excess[source] == 0 {
                sources &= !(1 << source);
                break;
            }
        }
    }
    (0..lacking).all(|_| flow.augment(white.len(), &mut sources, &mut sinks))
}

/// Room for the flow of [`can_pair`].
pub(super) struct Flow {
    /// For each row, the columns that it can send to, and those that it can take from.
    outward: [u64; WIDTH],
    inward: [u64; WIDTH],
    excess: [i32; WIDTH],
    /// The rows that a search reached at each distance.
    levels: [u64; WIDTH],
}

impl Flow {
    pub(super) fn new() -> Self {
        Self { outward: [0; WIDTH], inward: [0; WIDTH], excess: [0; WIDTH], levels: [0; WIDTH] }
    }

    #[inline(always)]
    fn send(&mut self, from: usize, column: u64, to: usize) {
        for (row, change) in [(from, -1), (to, 1)] {
            self.outward[row] ^= column;
            self.inward[row] ^= column;
            self.excess[row] += change;
        }
    }

    /// Sends one more along a shortest path, if there is any.
    #[inline(always)]
    fn augment(&mut self, rows: usize, sources: &mut u64, sinks: &mut u64) -> bool {
        let (mut frontier, mut seen, mut depth) = (*sources, *sources, 0);
        while frontier & *sinks == 0 {
            if frontier == 0 {
                return false;
            }
            self.levels[depth] = frontier;
            depth += 1;
            let columns = members(frontier).fold(0, |columns, row| columns | self.outward[row]);
            let reached = self.inward[..rows].iter().enumerate();
            frontier = reached.fold(0, |set, (row, c)| set | u64::from(c & columns != 0) << row);
            frontier &= !seen;
            seen |= frontier;
        }
        let sink = (frontier & *sinks).trailing_zeros() as usize;
        let mut to = sink;
        for level in (0..depth).rev() {
            let link = |from| (from, self.outward[from] & self.inward[to]);
            let Some((from, common)) = members(self.levels[level]).map(link).find(|l| l.1 != 0)
            else {
                return false;
            };
            self.send(from, common & common.wrapping_neg(), to);
            to = from;
        }
        *sources &= !(u64::from(self.excess[to] == 0) << to);
        *sinks &= !(u64::from(self.excess[sink] == 0) << sink);
        true
    }
}

/// Whether lines that share no square can serve both armies, if a line may be split between them.
/// Each line is given by its squares for either army, and `spare` is what each army can do without.
#[inline(always)]
pub(super) fn can_share(lines: &[[u32; 2]], spare: [u32; 2]) -> bool {
    let (mut contested, mut count) = ([[0; 2]; WIDTH], 0);
    for &line in lines {
        contested[count] = line;
        count += usize::from(line[0].min(line[1]) > 0);
    }
    // White first gives up the lines that black gains most from, for what they cost.
    let contested = &mut contested[..count];
    contested.sort_unstable_by(|a, b| (a[0] * b[1]).cmp(&(b[0] * a[1])));
    let (mut left, mut lost) = (spare[0], contested.iter().map(|line| line[1]).sum::<u32>());
    for &mut [white, black] in contested {
        if white > left {
            return lost - black * left / white <= spare[1];
        }
        (left, lost) = (left - white, lost - black);
    }
    true
}
