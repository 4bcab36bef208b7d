//! The terms of two bundles, as products of the tables of the two colours.

use std::ops::Range;

use standoff_simd::{Aligned, LANES};

use super::last_two::Row;
use super::weights::{Pair, Weigher};

/// So many rows of all the tables stay in the first cache.
const ROWS: usize = 8;

/// With no more parts, each below 2^16, the products of a slab add up to less than 2^64. A table of 32
/// queens has some hundreds at most.
const MOST_PARTS: u32 = 1 << 14;

/// Those rows, for each set of the other colour's bundle.
type Slab = [[Aligned; ROWS]; LANES];

/// The tables of one colour, with just the rows that have a weight.
#[derive(Default)]
pub(super) struct Tables(Vec<Slab>);

pub(super) struct Terms<'a> {
    pub(super) weigher: &'a Weigher<'a>,
    pub(super) pairs: &'a [Pair],
    pub(super) tables: &'a [Tables; 2],
}

impl Tables {
    /// Room for so many rows.
    pub(super) fn new(rows: usize) -> Self {
        Self(vec![Slab::default(); rows.div_ceil(ROWS)])
    }

    /// Adds these `rows` of a tally to the table for a set, which has had so many `parts` before.
    #[inline(always)]
    pub(super) fn add(&mut self, set: usize, tally: &[Row], rows: &[usize], parts: u32) {
        assert!(parts < MOST_PARTS, "a table has far fewer parts");
        for (slab, rows) in self.0.iter_mut().zip(rows.chunks(ROWS)) {
            for (sums, &row) in slab[set].iter_mut().zip(rows) {
                let earlier = if parts == 0 { [0; LANES] } else { sums.0 };
                let row = tally[row].0;
                for lane in 0..LANES {
                    sums.0[lane] = earlier[lane] + u32::from(row[lane]);
                }
            }
        }
    }
}

/// The solutions of the terms of a pair, in these rows of two slabs.
#[inline(always)]
fn products(darks: &Slab, lights: &Slab, pair: &Pair, rows: Range<usize>) -> u128 {
    let (dark, light) = (pair.lanes[0] % LANES, pair.lanes[1] % LANES);
    rows.map(|row| u64::from(darks[light][row].0[dark]) * u64::from(lights[dark][row].0[light]))
        .sum::<u64>()
        .into()
}

impl Terms<'_> {
    /// The solutions of one term.
    pub(super) fn solutions(&self, pair: &Pair, row: usize) -> u128 {
        let [darks, lights] = self.tables;
        products(&darks.0[row / ROWS], &lights.0[row / ROWS], pair, row % ROWS..row % ROWS + 1)
    }

    /// The solutions of all, each times its weight.
    pub(super) fn sum(&self) -> u128 {
        let ([darks, lights], untied) = (self.tables, self.weigher.untied);
        let mut sums = vec![0; self.pairs.len()];
        for (slab, (darks, lights)) in
            darks.0.iter().zip(&lights.0).take(untied.div_ceil(ROWS)).enumerate()
        {
            let pairs = sums.iter_mut().zip(self.pairs);
            match untied - slab * ROWS {
                ROWS.. => {
                    pairs.for_each(|(sum, pair)| *sum += products(darks, lights, pair, 0..ROWS))
                }
                rows => {
                    pairs.for_each(|(sum, pair)| *sum += products(darks, lights, pair, 0..rows))
                }
            }
        }
        let weighed = |pair: &Pair, weight: Option<u32>, row: usize| match self.solutions(pair, row)
        {
            0 => 0,
            solutions => {
                solutions * u128::from(weight.unwrap_or_else(|| self.weigher.weight(pair, row)))
            }
        };
        let of_pair = |(pair, sum): (&Pair, u128)| {
            let tied: u128 = (untied..self.weigher.rows[0].len())
                .map(|row| weighed(pair, pair.weights[1], row))
                .sum();
            tied + match pair.weights[0] {
                Some(weight) => u128::from(weight) * sum,
                None => (0..untied).map(|row| weighed(pair, None, row)).sum(),
            }
        };
        self.pairs.iter().zip(sums).map(of_pair).sum()
    }
}
