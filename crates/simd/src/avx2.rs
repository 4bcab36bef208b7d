//! Vectors as pairs of AVX2 registers.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::{Block, LANES, Mask, TABLE, Vector};

/// Only named once [`detected`] has said yes, which every `unsafe` block here relies on.
#[derive(Clone, Copy)]
pub(super) struct Avx2(pub(super) __m256i, pub(super) __m256i);

pub(super) fn detected() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// For each choice among eight lanes, the chosen ones in order, a byte for each.
static CHOSEN_LANES: [u64; 256] = {
    let mut table = [0; 256];
    let mut choice = 1usize;
    while choice < 256 {
        table[choice] = table[choice & (choice - 1)] << 8 | choice.trailing_zeros() as u64;
        choice += 1;
    }
    table
};

#[inline]
#[target_feature(enable = "avx2")]
fn compressed(words: __m256i, chosen: u8) -> __m256i {
    let order = _mm_cvtsi64_si128(CHOSEN_LANES[usize::from(chosen)] as i64);
    _mm256_permutevar8x32_epi32(words, _mm256_cvtepu8_epi32(order))
}

#[inline]
#[target_feature(enable = "avx2")]
fn zero_lanes(words: __m256i) -> Mask {
    let zero = _mm256_cmpeq_epi32(words, _mm256_setzero_si256());
    _mm256_movemask_ps(_mm256_castsi256_ps(zero)) as Mask
}

/// Looks up the count of each nibble, then adds those of a word.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(words: __m256i) -> __m256i {
    let counts =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    let nibble = _mm256_set1_epi8(15);
    let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(words, nibble));
    let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi16::<4>(words), nibble));
    let pairs = _mm256_maddubs_epi16(_mm256_add_epi8(low, high), _mm256_set1_epi8(1));
    _mm256_madd_epi16(pairs, _mm256_set1_epi16(1))
}

/// Looks in each quarter of the table, and picks by the next two bits.
#[inline]
#[target_feature(enable = "avx2")]
fn look_up(places: __m256i, [a, b, c, d]: [__m256i; 4]) -> __m256i {
    let look = |quarter| _mm256_castsi256_ps(_mm256_permutevar8x32_epi32(quarter, places));
    let is_odd = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(places));
    let is_high = _mm256_castsi256_ps(_mm256_slli_epi32::<27>(places));
    let low = _mm256_blendv_ps(look(a), look(b), is_odd);
    _mm256_castps_si256(_mm256_blendv_ps(low, _mm256_blendv_ps(look(c), look(d), is_odd), is_high))
}

/// Applies an instruction to both registers of its operands.
macro_rules! on_both {
    ($instruction:ident, $($operand:expr),+) => {
        // SAFETY: the CPU has AVX2, and the instruction touches no memory.
        unsafe { Avx2($instruction($($operand.0),+), $instruction($($operand.1),+)) }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl $name for Avx2 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                on_both!($instruction, self, other)
            }
        }
    };
}

operator!(Add, add, _mm256_add_epi32);
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Vector for Avx2 {
    #[inline(always)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: the CPU has every feature that `enabled` names.
        unsafe { enabled(work) }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the CPU has AVX2.
        let half = unsafe { _mm256_set1_epi32(word as i32) };
        Self(half, half)
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        let from = words[..LANES].as_ptr().cast::<__m256i>();
        // SAFETY: the CPU has AVX2, and the slice is two registers long.
        unsafe { Self(_mm256_loadu_si256(from), _mm256_loadu_si256(from.add(1))) }
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        // SAFETY: the sizes agree, and any bits are valid words.
        unsafe { std::mem::transmute([self.0, self.1]) }
    }

    #[inline(always)]
    fn compress(self, chosen: Mask, out: &mut [u32]) {
        let to = out[..LANES].as_mut_ptr();
        let [low, high] = chosen.to_le_bytes();
        // SAFETY: the CPU has AVX2. Each store is 8 words long and starts at most 8 into the 16.
        unsafe {
            _mm256_storeu_si256(to.cast(), compressed(self.0, low));
            _mm256_storeu_si256(to.add(low.count_ones() as usize).cast(), compressed(self.1, high));
        }
    }

    #[inline(always)]
    fn disjoint(self, other: Self) -> Mask {
        let shared = self & other;
        // SAFETY: the CPU has AVX2.
        unsafe { zero_lanes(shared.0) | zero_lanes(shared.1) << 8 }
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        on_both!(_mm256_andnot_si256, other, self)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        on_both!(_mm256_sllv_epi32, self, Self::splat(bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        on_both!(_mm256_srlv_epi32, self, Self::splat(bits))
    }

    #[inline(always)]
    fn signs(self) -> Self {
        on_both!(_mm256_srav_epi32, self, Self::splat(31))
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        let (low, high) = (Self::load(table), Self::load(&table[LANES..]));
        let quarters = [low.0, low.1, high.0, high.1];
        // SAFETY: the CPU has AVX2.
        unsafe { Self(look_up(self.0, quarters), look_up(self.1, quarters)) }
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        on_both!(count_ones, self)
    }

    #[inline(always)]
    fn repeat_blocks(low: &Block, high: &Block) -> Self {
        // SAFETY: the CPU has AVX2, and a block is as long as each load.
        unsafe {
            let (low, high) =
                (_mm_loadu_si128(low.as_ptr().cast()), _mm_loadu_si128(high.as_ptr().cast()));
            Self(_mm256_broadcastsi128_si256(low), _mm256_broadcastsi128_si256(high))
        }
    }

    #[inline(always)]
    fn shuffle_blocks(self, places: Self) -> Self {
        on_both!(_mm256_shuffle_epi8, self, places)
    }

    #[inline(always)]
    fn add_folded(self, weights: &[u8; 2 * LANES], sums: &mut [u16; LANES]) {
        let (weights, sums) = (weights.as_ptr().cast(), sums.as_mut_ptr().cast::<__m256i>());
        // SAFETY: the CPU has AVX2, and both arrays are a register long.
        unsafe {
            let pairs =
                _mm256_maddubs_epi16(_mm256_add_epi8(self.0, self.1), _mm256_loadu_si256(weights));
            _mm256_storeu_si256(sums, _mm256_add_epi16(pairs, _mm256_loadu_si256(sums)));
        }
    }
}
