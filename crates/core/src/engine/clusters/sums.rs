//! From the shapes of clusters to the count on a board of any size.
//!
//! A shape that spans w by h fits a flat board of W by H in (W − w + 1)(H − h + 1) places. So running
//! sums, twice in each direction, give every board in the window. Once the window holds all shapes,
//! a longer side only adds the same again.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use num_bigint::BigInt;

use super::amounts::Amounts;
use super::cumulants::Cumulants;
use super::shapes::Shapes;
use super::walk;
use crate::model::{Count, Result};
use crate::problem::{Pattern, PlainPuzzle};
use crate::runtime::{Lease, Run, Work};

/// By how much a table for a range of boards is longer than the board in hand. Four riders then
/// cost three times as much, and serve a third of all the boards so far.
const AHEAD: f64 = 0.5;

/// The count of a plain puzzle, with the table that gives it.
pub(super) struct Expansion {
    plain: PlainPuzzle,
    amounts: Amounts,
    /// The most files and ranks that a cluster can span.
    spans: [u64; 2],
    table: Source,
    /// What it costs, for each board that it serves.
    pub(super) price: Work,
}

enum Source {
    Kept(Arc<Table>),
    New { window: [u64; 2], price: Work },
}

/// For each part, and each board within the window, the sum over its clusters.
struct Table {
    plain: PlainPuzzle,
    window: [u64; 2],
    sums: Vec<i128>,
    _lease: Lease,
}

impl Expansion {
    /// `None` unless the pieces are few, and have room, and no cluster reaches round the board.
    pub(super) fn of(plain: &PlainPuzzle, run: &Run) -> Option<Self> {
        let PlainPuzzle { pattern, amounts } = plain;
        let kinds = amounts.len();
        let classes = (0..kinds).map(|kind| (0..kinds).map(|k| u32::from(k == kind)).collect());
        let amounts =
            Amounts::new(amounts.iter().map(|&k| k..=k).collect(), &classes.collect_vec())?;
        let (reach, pieces) = (pattern.reach(), amounts.most_pieces as u64);
        let is_short =
            |side: usize| u64::from(pattern.sides[side]) <= reach[side].saturating_mul(pieces);
        if (0..2).any(|side| pattern.wraps[side] && is_short(side)) {
            return None;
        }
        let spans = reach.map(|reach| reach.saturating_mul(pieces.max(1) - 1).saturating_add(1));
        let window_for = |sides: [u32; 2]| [0, 1].map(|side| spans[side].min(sides[side].into()));

        let serves = |table: &Arc<Table>| {
            table.plain.pattern.is_like(pattern)
                && table.plain.amounts == plain.amounts
                && (0..2).all(|side| window_for(pattern.sides)[side] <= table.window[side])
        };
        let (table, price) =
            match run.series().and_then(|series| series.table([0; 2])).filter(serves) {
                Some(table) => (Source::Kept(table), amounts.parts().pow(2) as Work),
                None => {
                    let sides =
                        run.series().map_or(pattern.sides, |s| s.ahead_of(pattern.sides, AHEAD));
                    let boards =
                        (0..2).map(|side| sides[side] - pattern.sides[side]).max().unwrap_or(0);
                    let rivals = Pattern { sides, ..pattern.clone() }.rivals();
                    let shares = vec![1.0 / kinds as f64; kinds];
                    let choices = kinds as f64 * f64::from(sides[0]) * f64::from(sides[1]);
                    let window = window_for(sides);
                    let cells =
                        (window[0] * window[1]).saturating_mul(20 * amounts.parts() as Work);
                    let price = amounts
                        .price(kinds as f64, rivals, &shares, choices)?
                        .saturating_mul(Cumulants::dearness(pattern, amounts.most_pieces))
                        .saturating_add(cells);
                    (Source::New { window, price }, price / (Work::from(boards) + 1))
                }
            };
        Some(Self { plain: plain.clone(), amounts, spans, table, price })
    }

    pub(super) fn count(&self, run: &Run) -> Result<Count> {
        let table = match self.table {
            Source::Kept(ref table) => Arc::clone(table),
            Source::New { window, price } => Arc::new(self.tabulate(window, price, run)?),
        };
        run.series().inspect(|series| series.keep([0; 2], &table));
        let ([files, ranks], cells) = (table.window, table.sums.len() / self.amounts.parts());
        let (across, up) = (self.factors(0, files), self.factors(1, ranks));
        let of_part = |sums: &[i128]| {
            let terms = iproduct!(across, up).filter(|&((w, _), (h, _))| w > 0 && h > 0);
            let term =
                |((w, a), (h, b))| BigInt::from(sums[((w - 1) * ranks + h - 1) as usize]) * a * b;
            terms.map(term).sum()
        };
        Ok(self.amounts.count(&table.sums.chunks(cells).map(of_part).collect_vec()))
    }

    /// A side of the board as two lengths within the window, each with a factor.
    fn factors(&self, side: usize, window: u64) -> [(u64, i64); 2] {
        let Pattern { sides, wraps, .. } = &self.plain.pattern;
        let (length, beyond) = (i64::from(sides[side]), i64::from(sides[side]) - window as i64);
        debug_assert!((beyond <= 0 && !wraps[side]) || window == self.spans[side]);
        match beyond {
            _ if wraps[side] => [(window, length), (window - 1, -length)],
            1.. => [(window, beyond + 1), (window - 1, -beyond)],
            _ => [(length as u64, 1), (0, 0)],
        }
    }

    fn tabulate(&self, window: [u64; 2], price: Work, run: &Run) -> Result<Table> {
        let shapes = Shapes {
            rays: &self.plain.pattern.rays,
            interplay: self.plain.pattern.interplay.as_ref(),
            window: window.map(|side| side as i64),
        };
        let (mut sums, _lease) = walk::sum_up(&shapes, &self.amounts, price, run)?;
        let (cells, ranks) = (sums.len() / self.amounts.parts(), window[1] as usize);
        for part in sums.chunks_mut(cells) {
            for _ in 0..2 {
                run.check()?;
                (ranks..cells).for_each(|cell| part[cell] += part[cell - ranks]);
                for file in part.chunks_mut(ranks) {
                    (1..ranks).for_each(|rank| file[rank] += file[rank - 1]);
                }
            }
        }
        Ok(Table { plain: self.plain.clone(), window, sums, _lease })
    }
}
