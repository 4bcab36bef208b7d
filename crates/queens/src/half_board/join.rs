//! Counts the pairs of signatures, one from each of two lists, that share no bit.
//!
//! Splitting both lists on a busy bit makes four kinds of pairs, and those that have the bit on both
//! sides need no look. The other three make two smaller joins, with signatures a bit shorter. Once
//! a list is short it becomes a [`Block`], which the other list probes. A CPU that can look up bytes
//! does better with [`Planes`].

use standoff_simd::Vector;

use super::block::{self, Block};
use super::clash_rates::ClashRates;
use super::list::List;
use super::planes::{self, Planes};
use super::symmetry::Weights;
use crate::stop_check::{StopCheck, Stopped};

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
    pub(super) planes: &'a mut Planes,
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
            let (long, short) = (long.narrow(), short.narrow());
            if V::HAS_BYTE_INSTRUCTIONS {
                if long.len() <= planes::LONGEST {
                    self.stop_check.spend(long.len())?;
                    return Ok(self.planes.count::<V>(
                        long,
                        short,
                        width,
                        clash_rates,
                        self.weights,
                    ));
                }
            } else if width == 0 || block::blocks(short) == 1 {
                return self.scan::<V>(long, short, width);
            }
        }
        let len = long.len() + short.len();
        if width == 0 || len > SHORT && room.len() < HEADROOM * split_room::<WORDS>(len) + RESERVE {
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

#[cfg(test)]
mod tests {
    use super::super::list::Span;
    use super::*;
    use standoff_simd::{Cpu, LANES, Vectorised};

    const WEIGHTS: Weights = Weights { plain: 8, tied: 4 };

    /// Plain and tied signatures, for each side of a join.
    struct Sides<'a>(&'a [[Vec<u64>; 2]; 2], u32);

    impl Vectorised for Sides<'_> {
        type Output = u64;

        fn with<V: Vector>(self) -> u64 {
            let columns = |span: &Vec<u64>| -> [Vec<u32>; 2] {
                let padded = || span.iter().chain(&[0; LANES]);
                [0, 32].map(|shift| padded().map(|signature| (signature >> shift) as u32).collect())
            };
            let sides = self.0.each_ref().map(|side| side.each_ref().map(columns));
            let [a, b] = sides.each_ref().map(|side| {
                let [plain, tied] = side
                    .each_ref()
                    .map(|[low, high]| Span { columns: [low, high], len: low.len() - LANES });
                List { plain, tied }
            });
            let (block, planes) = (&mut Block::new(), &mut Planes::new());
            let mut join =
                Join { weights: WEIGHTS, block, planes, stop_check: &StopCheck::new(&|| false) };
            join.count::<V, 2>(a, b, self.1, &ClashRates([1; 64]), &mut vec![0; room(1 << 13)])
                .unwrap()
        }
    }

    #[test]
    fn agrees_with_trying_every_pair_at_every_width() {
        let mut random = fastrand::Rng::with_seed(1);
        let lengths = [
            [4079, 1],
            [4065, 15],
            [4081, 0],
            [5000, 70],
            [1100, 17],
            [64, 0],
            [0, 33],
            [300, 300],
        ];
        for width in (0..=34).chain([40, 58]) {
            let mut signature = || random.u64(..) & random.u64(..) & ((1 << width) - 1);
            let sides = [width, width / 8 + 3 * width].map(|pick| {
                lengths[pick % 8].map(|len| (0..len).map(|_| signature()).collect::<Vec<_>>())
            });
            let mut expected = 0;
            for (first, second) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let fitting =
                    |a: &u64| sides[1][second].iter().filter(|&b| a & b == 0).count() as u64;
                let weight = if first + second == 0 { WEIGHTS.plain } else { WEIGHTS.tied };
                expected += weight * sides[0][first].iter().map(fitting).sum::<u64>();
            }
            for cpu in Cpu::all() {
                assert_eq!(
                    cpu.vectorise(Sides(&sides, width as u32)),
                    expected,
                    "{cpu:?} at {width}"
                );
            }
        }
    }
}
