//! Vectors as four registers of 128 bits, for the CPUs that have nothing wider.

use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::{Block, LANES, Mask, TABLE, Vector};

/// How many words a [`Register`] holds.
pub(super) const WORDS: usize = LANES / 4;

/// A quarter of a [`Vector`]. What is not described here is as it is there.
pub(super) trait Register: Copy {
    fn from_words(words: [u32; WORDS]) -> Self;
    fn words(self) -> [u32; WORDS];
    fn add(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn select(self, set: Self, clear: Self) -> Self;
    fn up(self, bits: u32) -> Self;
    fn down(self, bits: u32) -> Self;
    fn signs(self) -> Self;
    fn look_up(self, table: &[u32; TABLE]) -> Self;
    fn count_ones(self) -> Self;

    /// For each byte of `places`, the byte of `self` that it numbers, or 0 if there is none.
    fn shuffle(self, places: Self) -> Self;

    /// The lanes of a whole vector that are 0.
    fn zero_lanes(quarters: [Self; 4]) -> Mask;

    /// Adds each pair of bytes to one of the `sums`, with each byte times its weight of 0 or 1.
    fn add_pairs(self, weights: Self, sums: &mut [u16; 2 * WORDS]);

    #[inline(always)]
    fn from_bytes(bytes: &Block) -> Self {
        Self::from_words(std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word])))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Quarters<R>([R; 4]);

/// For each choice among four lanes, the places of the chosen ones' bytes, in order.
static CHOSEN_BYTES: [[u32; WORDS]; 16] = {
    let mut table = [[0; WORDS]; 16];
    let mut choice = 1usize;
    while choice < 16 {
        let [a, b, c, _] = table[choice & (choice - 1)];
        table[choice] = [0x0302_0100 + 0x0404_0404 * choice.trailing_zeros(), a, b, c];
        choice += 1;
    }
    table
};

/// Applies a method to all the registers of its operands.
macro_rules! on_all {
    ($method:expr, $($operand:expr),+) => {
        Quarters([
            $method($($operand.0[0]),+),
            $method($($operand.0[1]),+),
            $method($($operand.0[2]),+),
            $method($($operand.0[3]),+),
        ])
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $on_registers:ident) => {
        impl<R: Register> $name for Quarters<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                on_all!(R::$on_registers, self, other)
            }
        }
    };
}

operator!(Add, add, add);
operator!(BitAnd, bitand, and);
operator!(BitOr, bitor, or);
operator!(BitXor, bitxor, xor);

impl<R: Register> Vector for Quarters<R> {
    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Self([R::from_words([word; WORDS]); 4])
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        let quarters = words[..LANES].as_chunks();
        on_all!(R::from_words, quarters)
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        let mut words = [0; LANES];
        words.copy_from_slice(on_all!(R::words, self).0.as_flattened());
        words
    }

    #[inline(always)]
    fn compress(self, chosen: Mask, out: &mut [u32]) {
        // Each nibble comes to hold its own count of bits. AArch64 has no instruction for that on a
        // plain register.
        let pairs = chosen - (chosen >> 1 & 0x5555);
        let counts = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
        let (out, mut written) = (&mut out[..LANES], 0);
        for (quarter, words) in self.0.into_iter().enumerate() {
            let nibble = |bits: Mask| usize::from(bits >> (WORDS * quarter) & 15);
            let packed = words.shuffle(R::from_words(CHOSEN_BYTES[nibble(chosen)]));
            out[written..written + WORDS].copy_from_slice(&packed.words());
            written += nibble(counts);
        }
    }

    #[inline(always)]
    fn disjoint(self, other: Self) -> Mask {
        R::zero_lanes((self & other).0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        on_all!(R::without, self, other)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        on_all!(|words| R::up(words, bits), self)
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        on_all!(|words| R::down(words, bits), self)
    }

    #[inline(always)]
    fn signs(self) -> Self {
        on_all!(R::signs, self)
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        on_all!(|places| R::look_up(places, table), self)
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        on_all!(R::count_ones, self)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        on_all!(R::select, self, set, clear)
    }

    #[inline(always)]
    fn full_add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = second ^ third;
        (self ^ odd, odd.select(self, second))
    }

    #[inline(always)]
    fn repeat_blocks(low: &Block, high: &Block) -> Self {
        let (low, high) = (R::from_bytes(low), R::from_bytes(high));
        Self([low, low, high, high])
    }

    #[inline(always)]
    fn shuffle_blocks(self, places: Self) -> Self {
        on_all!(R::shuffle, self, places)
    }

    #[inline(always)]
    fn add_folded(self, weights: &[u8; 2 * LANES], sums: &mut [u16; LANES]) {
        for (at, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            self.0[at]
                .add(self.0[2 + at])
                .add_pairs(R::from_bytes(&weights.as_chunks().0[at]), sums);
        }
    }
}
