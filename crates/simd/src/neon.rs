//! Quarters of a vector as NEON registers.
//!
//! This module is only compiled for targets that always have NEON, which every `unsafe` block here
//! relies on.

use std::arch::aarch64::*;

use super::quarters::{Register, WORDS};
use super::{Mask, TABLE};

#[derive(Clone, Copy)]
pub(super) struct Neon(uint32x4_t);

/// Applies an instruction to the registers of its operands.
macro_rules! apply {
    ($instruction:expr, $($operand:expr),+) => {
        // SAFETY: the CPU has NEON, and the instruction touches no memory.
        Neon(unsafe { $instruction($($operand.0),+) })
    };
}

#[inline]
#[target_feature(enable = "neon")]
fn shuffle(words: uint32x4_t, places: uint32x4_t) -> uint32x4_t {
    vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(words), vreinterpretq_u8_u32(places)))
}

#[inline]
#[target_feature(enable = "neon")]
fn count_ones(words: uint32x4_t) -> uint32x4_t {
    vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(words))))
}

/// Shifts up by a count in each lane, and down if that is negative.
#[inline]
#[target_feature(enable = "neon")]
fn shift(words: uint32x4_t, counts: uint32x4_t) -> uint32x4_t {
    vshlq_u32(words, vreinterpretq_s32_u32(counts))
}

#[inline]
#[target_feature(enable = "neon")]
fn signs(words: uint32x4_t) -> uint32x4_t {
    vcltzq_s32(vreinterpretq_s32_u32(words))
}

/// Looks up the four bytes of each entry. A place beyond one half of the table is left to the other.
#[inline]
#[target_feature(enable = "neon")]
fn look_up(places: uint32x4_t, low: uint8x16x4_t, high: uint8x16x4_t) -> uint32x4_t {
    let places = vandq_u32(places, vdupq_n_u32(TABLE as u32 - 1));
    let bytes = vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), places, 0x0404_0404));
    vreinterpretq_u32_u8(vqtbx4q_u8(vqtbl4q_u8(low, bytes), high, veorq_u8(bytes, vdupq_n_u8(64))))
}

/// Narrows each lane to half its width, gives it its bit of the mask, and adds them up.
#[inline]
#[target_feature(enable = "neon")]
fn zero_lanes([a, b, c, d]: [Neon; 4], bits: uint16x8_t) -> Mask {
    let zero = |words: Neon| vreinterpretq_u16_u32(vceqzq_u32(words.0));
    let (low, high) = (vuzp1q_u16(zero(a), zero(b)), vuzp1q_u16(zero(c), zero(d)));
    vaddvq_u16(vandq_u16(vsliq_n_u16::<8>(low, high), bits))
}

impl Register for Neon {
    #[inline(always)]
    fn from_words(words: [u32; WORDS]) -> Self {
        // SAFETY: the CPU has NEON, and the array is a register long.
        Self(unsafe { vld1q_u32(words.as_ptr()) })
    }

    #[inline(always)]
    fn words(self) -> [u32; WORDS] {
        // SAFETY: the sizes agree, and any bits are valid words.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        apply!(vaddq_u32, self, other)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        apply!(vandq_u32, self, other)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        apply!(vorrq_u32, self, other)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        apply!(veorq_u32, self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        apply!(vbicq_u32, self, other)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        apply!(vbslq_u32, self, set, clear)
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        apply!(shift, self, Self::from_words([bits; WORDS]))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        self.up(bits.wrapping_neg())
    }

    #[inline(always)]
    fn signs(self) -> Self {
        apply!(signs, self)
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        let bytes = table.as_ptr().cast::<u8>();
        // SAFETY: the CPU has NEON, and the table is twice 64 bytes long.
        Self(unsafe { look_up(self.0, vld1q_u8_x4(bytes), vld1q_u8_x4(bytes.add(64))) })
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        apply!(count_ones, self)
    }

    #[inline(always)]
    fn shuffle(self, places: Self) -> Self {
        apply!(shuffle, self, places)
    }

    #[inline(always)]
    fn zero_lanes(quarters: [Self; 4]) -> Mask {
        const BITS: [u16; 8] = [0x101, 0x202, 0x404, 0x808, 0x1010, 0x2020, 0x4040, 0x8080];
        // SAFETY: the CPU has NEON, and the array is a register long.
        unsafe { zero_lanes(quarters, vld1q_u16(BITS.as_ptr())) }
    }

    #[inline(always)]
    fn add_pairs(self, weights: Self, sums: &mut [u16; 2 * WORDS]) {
        // SAFETY: the CPU has NEON, and the array is a register long.
        unsafe {
            let bytes = vmulq_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(weights.0));
            let added = vpadalq_u8(vld1q_u16(sums.as_ptr()), bytes);
            vst1q_u16(sums.as_mut_ptr(), added);
        }
    }
}
