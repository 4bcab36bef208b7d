//! Vectors as AVX-512 registers.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor};

use super::avx2::Avx2;
use super::{Block, LANES, Mask, Shift, TABLE, Vector, bytes};

/// Only named once [`detected`] has said yes, which every `unsafe` block here relies on. With
/// `BYTES`, that is [`detected_with_bytes`].
#[derive(Clone, Copy)]
pub(super) struct Avx512<const BYTES: bool>(__m512i);

pub(super) fn detected() -> bool {
    super::avx2::detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

pub(super) fn detected_with_bytes() -> bool {
    detected()
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512bitalg")
        && is_x86_feature_detected!("avx512vnni")
        && is_x86_feature_detected!("gfni")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vpopcntdq")]
fn enabled<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
#[target_feature(enable = "avx512vpopcntdq,avx512vbmi,avx512bitalg,avx512vnni,gfni")]
fn enabled_with_bytes<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Applies an instruction to the registers of its operands.
macro_rules! apply {
    ($instruction:expr, $($operand:expr),+) => {
        // SAFETY: the CPU has AVX-512, and those on bytes are used only with `BYTES`. The
        // instruction touches no memory.
        unsafe { $instruction($($operand.0),+) }
    };
}

macro_rules! operator {
    ($name:ident, $method:ident, $instruction:ident) => {
        impl<const BYTES: bool> $name for Avx512<BYTES> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(apply!($instruction, self, other))
            }
        }
    };
}

operator!(Add, add, _mm512_add_epi32);
operator!(BitAnd, bitand, _mm512_and_si512);
operator!(BitOr, bitor, _mm512_or_si512);
operator!(BitXor, bitxor, _mm512_xor_si512);

// Truth tables of three inputs.
const PARITY: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;
const SELECT: i32 = 0b1100_1010;

impl<const BYTES: bool> Vector for Avx512<BYTES> {
    const HAS_BYTE_INSTRUCTIONS: bool = BYTES;

    #[inline(always)]
    fn run<R>(work: impl FnOnce() -> R) -> R {
        // SAFETY: the CPU has every feature that the function names.
        unsafe { if BYTES { enabled_with_bytes(work) } else { enabled(work) } }
    }

    #[inline(always)]
    fn splat(word: u32) -> Self {
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_set1_epi32(word as i32) })
    }

    #[inline(always)]
    fn load(words: &[u32]) -> Self {
        // SAFETY: the CPU has AVX-512, and the slice is a register long.
        Self(unsafe { _mm512_loadu_si512(words[..LANES].as_ptr().cast()) })
    }

    #[inline(always)]
    fn words(self) -> [u32; LANES] {
        // SAFETY: the sizes agree, and any bits are valid words.
        unsafe { std::mem::transmute(self.0) }
    }

    #[inline(always)]
    fn compress(self, chosen: Mask, out: &mut [u32]) {
        // The instruction that compresses straight to memory is very slow on AMD's CPUs, and the
        // one that zeroes the other lanes waits there for the old value of its register.
        // SAFETY: the CPU has AVX-512, and the slice is a register long.
        unsafe {
            let packed = _mm512_mask_compress_epi32(self.0, chosen, self.0);
            _mm512_storeu_si512(out[..LANES].as_mut_ptr().cast(), packed);
        }
    }

    #[inline(always)]
    fn disjoint(self, other: Self) -> Mask {
        apply!(_mm512_testn_epi32_mask, self, other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(apply!(_mm512_andnot_si512, other, self))
    }

    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Self(apply!(_mm512_sllv_epi32, self, Self::splat(bits)))
    }

    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Self(apply!(_mm512_srlv_epi32, self, Self::splat(bits)))
    }

    #[inline(always)]
    fn slide(self, shift: Shift) -> Self {
        Self(apply!(_mm512_rolv_epi32, self, Self::splat(shift.up.wrapping_sub(shift.down))))
    }

    #[inline(always)]
    fn signs(self) -> Self {
        Self(apply!(_mm512_srai_epi32::<31>, self))
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; TABLE]) -> Self {
        let (low, high) = (Self::load(table), Self::load(&table[LANES..]));
        Self(apply!(_mm512_permutex2var_epi32, low, self, high))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(apply!(_mm512_popcnt_epi32, self))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(apply!(_mm512_ternarylogic_epi32::<SELECT>, self, set, clear))
    }

    #[inline(always)]
    fn full_add(self, second: Self, third: Self) -> (Self, Self) {
        let sums = apply!(_mm512_ternarylogic_epi32::<PARITY>, self, second, third);
        let carries = apply!(_mm512_ternarylogic_epi32::<MAJORITY>, self, second, third);
        (Self(sums), Self(carries))
    }

    #[inline(always)]
    fn repeat_blocks(low: &Block, high: &Block) -> Self {
        // SAFETY: the CPU has AVX-512, and a block is as long as each load.
        unsafe {
            let (low, high) =
                (_mm_loadu_si128(low.as_ptr().cast()), _mm_loadu_si128(high.as_ptr().cast()));
            Self(_mm512_mask_broadcast_i32x4(_mm512_broadcast_i32x4(low), 0xff00, high))
        }
    }

    #[inline(always)]
    fn shuffle_blocks(self, places: Self) -> Self {
        Self(apply!(_mm512_shuffle_epi8, self, places))
    }

    #[inline(always)]
    fn add_folded(self, weights: &[u8; 2 * LANES], sums: &mut [u16; LANES]) {
        // SAFETY: the CPU has AVX-512, and so AVX2.
        let halves =
            unsafe { Avx2(_mm512_castsi512_si256(self.0), _mm512_extracti64x4_epi64::<1>(self.0)) };
        halves.add_folded(weights, sums);
    }

    #[inline(always)]
    fn repeat_pair(words: &[u32]) -> Self {
        let pair = u64::from(words[0]) | u64::from(words[1]) << 32;
        // SAFETY: the CPU has AVX-512.
        Self(unsafe { _mm512_set1_epi64(pair as i64) })
    }

    #[inline(always)]
    fn look_up_bytes(self, table: Self) -> Self {
        if BYTES {
            Self(apply!(_mm512_permutexvar_epi8, self, table))
        } else {
            bytes::look_up(self, table)
        }
    }

    #[inline(always)]
    fn count_ones_of_bytes(self) -> Self {
        if BYTES { Self(apply!(_mm512_popcnt_epi8, self)) } else { bytes::count_ones(self) }
    }

    #[inline(always)]
    fn parities(self, rows: Self) -> Self {
        if BYTES {
            Self(apply!(_mm512_gf2p8affine_epi64_epi8::<0>, self, rows))
        } else {
            bytes::parities(self, rows)
        }
    }

    #[inline(always)]
    fn add_weighted_bytes(self, bytes: Self, weights: Self) -> Self {
        if BYTES {
            Self(apply!(_mm512_dpbusd_epi32, self, bytes, weights))
        } else {
            self + bytes::weighted_sums(bytes, weights)
        }
    }
}
