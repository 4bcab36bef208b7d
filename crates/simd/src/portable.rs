//! Vectors as plain arrays, for every CPU. The compiler vectorises what it can.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::{LANES, Mask, TABLE, Vector};

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; LANES]);

impl Portable {
    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |word, _| change(word))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $on_words:ident) => {
        impl $name for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u32::$on_words)
            }
        }
    };
}

operator!(Add, add, wrapping_add);
operator!(BitAnd, bitand, bitand);
operator!(BitOr, bitor, bitor);
operator!(BitXor, bitxor, bitxor);

impl Vector for Portable {
    #[inline(always)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn count_ones_of_nibbles(self) -> Self {
        let pairs = self.map(|word| word - (word >> 1 & 0x0505_0505));
        pairs.map(|word| (word & 0x0303_0303) + (word >> 2 & 0x0303_0303))
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([word; LANES])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        let mut lanes = [0; LANES];
        lanes.copy_from_slice(&words[..LANES]);
        Self(lanes)
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        self.0
    }

    #[inline(always)]
    fn compress(self, chosen: Mask, out: &mut [u32]) {
        let out = &mut out[..LANES];
        let mut written = 0;
        for lane in 0..LANES {
            out[written] = self.0[lane];
            written += usize::from(chosen >> lane & 1);
        }
    }

    #[inline(always)]
    fn disjoint(self, other: Self) -> Mask {
        let mut mask = 0;
        for lane in 0..LANES {
            mask |= Mask::from(self.0[lane] & other.0[lane] == 0) << lane;
        }
        mask
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |kept, dropped| kept & !dropped)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        self.map(|word| word << bits)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.map(|word| word >> bits)
    }

    #[inline(always)]
    fn signs(self) -> Self {
        self.map(|word| (word as i32 >> 31) as u32)
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        self.map(|word| table[word as usize % TABLE])
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.map(u32::count_ones)
    }
}
