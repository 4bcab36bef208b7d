//! Quarters of a vector as WebAssembly's values of 128 bits.
//!
//! A module that uses them is refused whole by a host that lacks them, so they are chosen when it
//! is built, by the target feature `simd128`.

use std::arch::wasm32::*;

use super::quarters::{Register, WORDS};
use super::{Mask, TABLE};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

impl Register for Simd128 {
    #[inline(always)]
    fn from_words([a, b, c, d]: [u32; WORDS]) -> Self {
        Self(u32x4(a, b, c, d))
    }

    #[inline(always)]
    fn words(self) -> [u32; WORDS] {
        // SAFETY: the sizes agree, and any bits are valid words.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(u32x4_add(self.0, other.0))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(v128_bitselect(set.0, clear.0, self.0))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }

    #[inline(always)]
    fn signs(self) -> Self {
        Self(i32x4_shr(self.0, 31))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))))
    }

    #[inline(always)]
    fn shuffle(self, places: Self) -> Self {
        Self(u8x16_swizzle(self.0, places.0))
    }

    /// Word by word, as a shuffle reaches only an eighth of the table.
    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        Self::from_words(self.words().map(|word| table[word as usize % TABLE]))
    }

    /// Narrowing saturates, so only a lane that is 0 becomes a byte that is 0.
    #[inline(always)]
    fn zero_lanes([a, b, c, d]: [Self; 4]) -> Mask {
        let bytes = i8x16_narrow_i16x8(i16x8_narrow_i32x4(a.0, b.0), i16x8_narrow_i32x4(c.0, d.0));
        u8x16_bitmask(u8x16_eq(bytes, u8x16_splat(0)))
    }

    #[inline(always)]
    fn add_pairs(self, weights: Self, sums: &mut [u16; 2 * WORDS]) {
        let pairs = u16x8_extadd_pairwise_u8x16(v128_and(self.0, i8x16_neg(weights.0)));
        let sums = sums.as_mut_ptr().cast::<v128>();
        // SAFETY: the array is a value long.
        unsafe { v128_store(sums, u16x8_add(v128_load(sums), pairs)) }
    }
}
