//! Counts the pairs of signatures, one from each of two lists, that share no bit.
//!
//! Splitting both lists on a busy bit makes four kinds of pairs, and those that have the bit on both
//! sides need no look. The other three make two smaller joins, with signatures a bit shorter. Once
//! a list is short it becomes a [`Block`], which the other list probes.

use super::block::{self, Block};
use super::clash_rates::ClashRates;
use super::list::List;
use super::stop_check::{StopCheck, Stopped};
use super::symmetry::Weights;
use crate::simd::Vector;

/// Making a block costs about as much as this many probes.
/// Half and double timed the same, on 18 queens.
const BLOCK_COST: usize = 250;

/// From this many signatures in both lists, it pays to measure their clash rates anew.
/// Half and double timed the same, on 18 queens.
const MEASURED: usize = 1 << 14;

/// A split takes at most one part in this many of the room, or those below it would starve. Lists
/// that need more are cut in two, and joined piece by piece.
const HEADROOM: usize = 3;

/// Lists with this many signatures in all can always be split, in room that is kept for them.
const SHORT: usize = 32;
const RESERVE: usize = 64 * split_room::<2>(SHORT);

/// The most words that it takes to split two lists with `len` signatures in all.
const fn split_room<const WORDS: usize>(len: usize) -> usize {
    List::<WORDS>::room(len) + List::<WORDS>::room(0)
}

/// The words of room for lists of `len` signatures. When they run out, a join only slows down.
pub(super) const fn room(len: usize) -> usize {
    28 * len + 2 * RESERVE
}

/// The joins of one case.
pub(super) struct Join<'a> {
    pub(super) weights: Weights,
    pub(super) block: &'a mut Block,
    pub(super) stop_check: &'a StopCheck<'a>,
}

impl Join<'_> {
    /// The weight of the pairs that fit, among signatures of `width` bits.
    pub(super) fn count<V: Vector, const WORDS: usize>(
        &mut self,
        a: List<WORDS>,
        b: List<WORDS>,
        width: u32,
        clash_rates: &ClashRates,
        room: &mut [u32],
    ) -> Result<u64, Stopped> {
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if short.len() == 0 {
            return Ok(0);
        }
        if width <= 32 {
            if WORDS > 1 {
                return self.count::<V, 1>(long.narrow(), short.narrow(), width, clash_rates, room);
            }
            if width == 0 || block::blocks(short.narrow()) == 1 {
                return self.scan::<V>(long.narrow(), short.narrow(), width);
            }
        }
        let len = long.len() + short.len();
        if len > SHORT && room.len() < HEADROOM * split_room::<WORDS>(len) + RESERVE {
            let (front, back) = long.split_at(long.len() / 2);
            let in_front = self.count::<V, WORDS>(front, short, width, clash_rates, room)?;
            return Ok(in_front + self.count::<V, WORDS>(back, short, width, clash_rates, room)?);
        }
        V::run(
            #[inline(always)]
            || self.split::<V, WORDS>(long, short, width, clash_rates, room),
        )
    }

    /// Halves `long` by the busiest bit. The part that has it meets only those of `short` that lack it.
    #[inline(always)]
    fn split<V: Vector, const WORDS: usize>(
        &mut self,
        long: List<WORDS>,
        short: List<WORDS>,
        width: u32,
        clash_rates: &ClashRates,
        mut room: &mut [u32],
    ) -> Result<u64, Stopped> {
        let (bit, clash_rates) = if long.len() + short.len() < MEASURED {
            clash_rates.take_busiest(width)
        } else {
            ClashRates::between(long, short, width).take_busiest(width)
        };
        self.stop_check.spend(long.len())?;
        let [long_lacking, long_having] = long.lacking_and_having::<V>(bit, &mut room);
        self.stop_check.spend(short.len())?;
        let [short_lacking, short_all] = short.lacking_and_all::<V>(bit, &mut room);
        let with_bit =
            self.count::<V, WORDS>(long_having, short_lacking, width - 1, &clash_rates, room)?;
        Ok(with_bit
            + self.count::<V, WORDS>(long_lacking, short_all, width - 1, &clash_rates, room)?)
    }

    /// Makes blocks of whichever list is cheaper so, and probes them with the other.
    fn scan<'l, V: Vector>(
        &mut self,
        mut a: List<'l, 1>,
        mut b: List<'l, 1>,
        width: u32,
    ) -> Result<u64, Stopped> {
        let cost = |blocks, probes: List<1>| block::blocks(blocks) * (BLOCK_COST + probes.len());
        let mut total = 0;
        while a.len() > 0 && b.len() > 0 {
            if cost(b, a) < cost(a, b) {
                (a, b) = (b, a);
            }
            let block;
            (block, a) = block::first_block(a);
            self.stop_check.spend(BLOCK_COST + b.len())?;
            total += self.block.count::<V>(block, b, width, self.weights);
        }
        Ok(total)
    }
}
