//! Counts the pairs of signatures, one from each of two lists, that share no bit.
//!
//! Splitting both lists on a busy bit makes four kinds of pairs, and those that have the bit on both
//! sides need no look. The other three make two smaller joins, with signatures a bit shorter. Once
//! a list is short it becomes a [`Block`], which the other list probes.

use super::block::{self, Block};
use super::list::{List, Sieve, lacking, remove_bit};
use super::sets::members;
use super::symmetry::Weights;
use super::watch::{Stopped, Watch};
use crate::vector::{Mask, Vector};

/// Making a block costs about as much as this many probes.
const BLOCK_COST: usize = 200;

/// Lists with this many signatures in all can always be split, in room that is kept for them.
const SHORT: usize = 64;
const RESERVE: usize = 64 * 2 * List::<2>::room(SHORT);

/// The words of room that suit lists of `len` signatures. Less would only be slower.
pub(super) const fn room(len: usize) -> usize {
    16 * len + 2 * RESERVE
}

/// Passes the signatures that lack `bit`, those that have it, or both, and takes the bit out.
#[derive(Clone, Copy)]
struct Split<const LACKING: bool, const HAVING: bool> {
    bit: u32,
}

impl<V: Vector, const WORDS: usize, const LACKING: bool, const HAVING: bool> Sieve<V, WORDS>
    for Split<LACKING, HAVING>
{
    #[inline(always)]
    fn pass(self, signatures: &mut [V; WORDS]) -> Mask {
        let lacking = lacking(signatures, 1 << self.bit);
        remove_bit(signatures, self.bit);
        (if LACKING { lacking } else { 0 }) | (if HAVING { !lacking } else { 0 })
    }
}

/// Passes the signatures that lack the `banned` bits, and takes the `idle` ones out.
#[derive(Clone, Copy)]
struct Trim {
    banned: u64,
    idle: u64,
}

impl<V: Vector, const WORDS: usize> Sieve<V, WORDS> for Trim {
    #[inline(always)]
    fn pass(self, signatures: &mut [V; WORDS]) -> Mask {
        let passed = lacking(signatures, self.banned);
        for (removed, bit) in members(self.idle).enumerate() {
            remove_bit(signatures, (bit - removed) as u32);
        }
        passed
    }
}

/// The joins of one case.
pub(super) struct Join<'a> {
    /// How busy each bit of the original signatures is.
    pub(super) traffic: [u8; 64],
    pub(super) weights: Weights,
    pub(super) block: &'a mut Block,
    pub(super) watch: &'a Watch<'a>,
}

impl Join<'_> {
    /// The weight of the pairs that fit, among signatures of `width` bits. Every one of `bottom` has
    /// the `taken` bits.
    pub(super) fn count<V: Vector, const WORDS: usize>(
        &mut self,
        top: List<WORDS>,
        bottom: List<WORDS>,
        width: usize,
        taken: u64,
        mut room: &mut [u32],
    ) -> Result<u64, Stopped> {
        let all = (1 << width) - 1;
        let idle =
            taken | members(all).map(|bit| u64::from(self.traffic[bit] == 0) << bit).sum::<u64>();
        if idle == 0 {
            return self.pairs::<V, WORDS>(top, bottom, all, room);
        }
        let (top, bottom) = V::run(
            #[inline(always)]
            || {
                (
                    top.sift::<V>(Trim { banned: taken, idle }, &mut room),
                    bottom.sift::<V>(Trim { banned: 0, idle }, &mut room),
                )
            },
        );
        self.pairs::<V, WORDS>(top, bottom, all & !idle, room)
    }

    /// The weight of the pairs that fit, among signatures that still hold the `live` bits.
    fn pairs<V: Vector, const WORDS: usize>(
        &mut self,
        a: List<WORDS>,
        b: List<WORDS>,
        live: u64,
        room: &mut [u32],
    ) -> Result<u64, Stopped> {
        let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
        if short.len() == 0 {
            return Ok(0);
        }
        if live.count_ones() <= 32 {
            if WORDS > 1 {
                return self.pairs::<V, 1>(long.narrow(), short.narrow(), live, room);
            }
            if live == 0 || block::blocks(short.narrow()) == 1 {
                return self.scan::<V>(long.narrow(), short.narrow(), live.count_ones());
            }
        }
        let len = long.len() + short.len();
        if len > SHORT && room.len() < 2 * List::<WORDS>::room(long.len()) + RESERVE {
            let (front, back) = long.split_at(long.len() / 2);
            return Ok(self.pairs::<V, WORDS>(front, short, live, room)?
                + self.pairs::<V, WORDS>(back, short, live, room)?);
        }
        V::run(
            #[inline(always)]
            || self.split::<V, WORDS>(long, short, live, room),
        )
    }

    /// Divides `halved` by the busiest bit. The part that has it meets only the `other`s that lack it.
    #[inline(always)]
    fn split<V: Vector, const WORDS: usize>(
        &mut self,
        halved: List<WORDS>,
        other: List<WORDS>,
        live: u64,
        room: &mut [u32],
    ) -> Result<u64, Stopped> {
        let busiest = members(live).max_by_key(|&bit| self.traffic[bit]).unwrap_or(0);
        let bit = (live & ((1 << busiest) - 1)).count_ones();
        let live = live ^ 1 << busiest;

        self.watch.spend(halved.len() + other.len())?;
        let mut rest = &mut *room;
        let lacking = halved.sift::<V>(Split::<true, false> { bit }, &mut rest);
        let all_others = other.sift::<V>(Split::<true, true> { bit }, &mut rest);
        let total = self.pairs::<V, WORDS>(lacking, all_others, live, rest)?;

        self.watch.spend(halved.len() + other.len())?;
        let mut rest = room;
        let having = halved.sift::<V>(Split::<false, true> { bit }, &mut rest);
        let lacking_others = other.sift::<V>(Split::<true, false> { bit }, &mut rest);
        Ok(total + self.pairs::<V, WORDS>(having, lacking_others, live, rest)?)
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
            self.watch.spend(BLOCK_COST + b.len())?;
            total += self.block.count::<V>(block, b, width, self.weights);
        }
        Ok(total)
    }
}
