#![doc = include_str!("../README.md")]
#![allow(unsafe_code, reason = "instructions that not every CPU has")]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod bits;
mod bytes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(any(
    all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"),
    all(target_arch = "wasm32", target_feature = "simd128")
))]
mod quarters;
mod rows;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(test)]
mod tests;

use std::array::from_fn;
use std::ops::{Add, BitAnd, BitOr, BitXor};

/// How many words a [`Vector`] holds.
pub const LANES: usize = 16;

/// How many bytes a [`Vector`] holds.
pub const BYTES: usize = 4 * LANES;

/// How many bytes a block has, which is a quarter of a [`Vector`].
pub const BLOCK: usize = 16;

/// The bytes of a block.
pub type Block = [u8; BLOCK];

/// The place for which [`Vector::shuffle_blocks`] gives 0.
pub const NOWHERE: u8 = 0x80;

/// How many words a [`Vector`] can look up in.
pub const TABLE: usize = 32;

/// A choice among the lanes of a [`Vector`], a bit for each.
pub type Mask = u16;

/// The first `count` lanes, or all if there are fewer.
#[inline(always)]
pub fn first_lanes(count: usize) -> Mask {
    ((1u32 << count.min(LANES)) - 1) as Mask
}

/// The words of a vector, placed where they are quickest to load.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Aligned(pub [u32; LANES]);

impl Aligned {
    /// The words that have these bytes, the lowest first.
    #[inline]
    pub fn of_bytes(byte: impl Fn(usize) -> u8) -> Self {
        Self(from_fn(|lane| u32::from_le_bytes(from_fn(|at| byte(4 * lane + at)))))
    }
}

/// A distance for [`Vector::slide`].
#[derive(Clone, Copy, Default)]
pub struct Shift {
    up: u32,
    down: u32,
}

impl Shift {
    /// Up by fewer than 32 bits; down, if negative.
    #[inline(always)]
    pub fn new(bits: i32) -> Self {
        Self { up: bits.max(0) as u32, down: (-bits).max(0) as u32 }
    }
}

/// Sixteen words of 32 bits, worked on side by side.
pub trait Vector:
    Copy + Add<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Whether `look_up_bytes`, `count_ones_of_bytes`, `parities` and `add_weighted_bytes` are one
    /// instruction each. If not, they are very slow.
    const HAS_BYTE_INSTRUCTIONS: bool = false;

    /// Runs `work` compiled for this vector's instructions. Only code that is inlined into it gains.
    fn run<R>(work: impl FnOnce() -> R) -> R;

    /// The same word in every lane.
    fn splat(word: u32) -> Self;

    /// The first [`LANES`] of `words`, which must have that many.
    fn load(words: &[u32]) -> Self;

    /// All ones in the first `len` lanes, and 0 in the rest. `len` is below 2^31.
    #[inline(always)]
    fn first(len: usize) -> Self {
        const LANE: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        (Self::load(&LANE) + Self::splat((len as u32).wrapping_neg())).signs()
    }

    /// The words in the lanes.
    fn words(self) -> [u32; LANES];

    /// Writes the `chosen` lanes to the front of `out`, which must have room for [`LANES`] words.
    /// The rest of that room may be overwritten.
    fn compress(self, chosen: Mask, out: &mut [u32]);

    /// The lanes that share no bit with the same lane of `other`.
    fn disjoint(self, other: Self) -> Mask;

    /// The bits of `self` that `other` lacks.
    fn without(self, other: Self) -> Self;

    /// Each word shifted up by fewer than 32 bits.
    fn up(self, bits: u32) -> Self;

    /// Each word shifted down by fewer than 32 bits.
    fn down(self, bits: u32) -> Self;

    /// Each word shifted either way. The bits that come in may have any value.
    #[inline(always)]
    fn slide(self, shift: Shift) -> Self {
        self.up(shift.up).down(shift.down)
    }

    /// All ones where a word's highest bit is set, and 0 elsewhere.
    fn signs(self) -> Self;

    /// For each word, the entry of `table` that its lowest five bits number.
    fn look_up(self, table: &[u32; TABLE]) -> Self;

    /// How many bits each word has set.
    fn count_ones(self) -> Self;

    /// The bits of `set` where `self` has a one, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        (self & set) | clear.without(self)
    }

    /// Adds three vectors bit by bit: the sums and the carries.
    #[inline(always)]
    fn full_add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = second ^ third;
        (self ^ odd, (second & third) | (self & odd))
    }

    /// The first block in both blocks of the low half, and the second in both of the high half.
    #[inline(always)]
    fn repeat_blocks(low: &Block, high: &Block) -> Self {
        bytes::repeat_blocks(low, high)
    }

    /// For each byte of `places`, the byte that it numbers in the same block of `self`. A place is
    /// below [`BLOCK`], or else [`NOWHERE`].
    #[inline(always)]
    fn shuffle_blocks(self, places: Self) -> Self {
        bytes::shuffle_blocks(self, places)
    }

    /// How many bits each byte has set, where all are below 16.
    #[inline(always)]
    fn count_ones_of_nibbles(self) -> Self {
        const ONES: Block = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        Self::repeat_blocks(&ONES, &ONES).shuffle_blocks(self)
    }

    /// Adds the two halves byte by byte. Each pair of those bytes then goes to one of the `sums`, with
    /// each byte times its weight of 0 or 1. Nothing may overflow.
    #[inline(always)]
    fn add_folded(self, weights: &[u8; 2 * LANES], sums: &mut [u16; LANES]) {
        bytes::add_folded(self, weights, sums);
    }

    /// The first two of `words`, over and over.
    fn repeat_pair(words: &[u32]) -> Self {
        Self::load(&from_fn::<_, LANES, _>(|lane| words[lane % 2]))
    }

    /// For each byte, the byte of `table` that its lowest six bits number.
    fn look_up_bytes(self, table: Self) -> Self {
        bytes::look_up(self, table)
    }

    /// How many bits each byte has set.
    fn count_ones_of_bytes(self) -> Self {
        bytes::count_ones(self)
    }

    /// For each byte, whether it shares an odd number of bits with each of the eight bytes of `rows`
    /// that lie in the same pair of lanes. The last of those gives the lowest bit.
    fn parities(self, rows: Self) -> Self {
        bytes::parities(self, rows)
    }

    /// Adds to each word the four products of a byte of `bytes` and its weight, which is below 128.
    fn add_weighted_bytes(self, bytes: Self, weights: Self) -> Self {
        self + bytes::weighted_sums(bytes, weights)
    }
}

/// Work that can be done with any [`Vector`].
pub trait Vectorised {
    /// What the work gives.
    type Output;

    /// Does the work. Its hot parts belong inside [`Vector::run`].
    fn with<V: Vector>(self) -> Self::Output;
}

/// A page should not have to load code that it never runs.
const HAS_PORTABLE: bool = cfg!(any(not(target_feature = "simd128"), test));

macro_rules! levels {
    ($($(#[doc = $doc:literal])? #[cfg($target:meta)] $level:ident: $vector:ty, if $test:expr;)*) => {
        /// The instructions that a CPU offers.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        enum Level {
            Portable,
            $($(#[doc = $doc])? #[cfg($target)] $level,)*
        }

        /// The levels that this machine runs, from the plainest.
        fn offered() -> impl DoubleEndedIterator<Item = Cpu> {
            let levels = [Level::Portable, $(#[cfg($target)] Level::$level,)*];
            levels.into_iter().map(Cpu).filter(|cpu| match cpu.0 {
                Level::Portable => HAS_PORTABLE,
                $(#[cfg($target)] Level::$level => $test,)*
            })
        }

        impl Cpu {
            /// Does `work` with the best vectors of this CPU.
            pub fn vectorise<W: Vectorised>(self, work: W) -> W::Output {
                match self.0 {
                    Level::Portable if !HAS_PORTABLE => unreachable!(),
                    Level::Portable => work.with::<portable::Portable>(),
                    $(#[cfg($target)] Level::$level => work.with::<$vector>(),)*
                }
            }
        }
    };
}

levels! {
    #[cfg(target_arch = "x86_64")]
    Avx2: avx2::Avx2, if avx2::detected();
    #[cfg(target_arch = "x86_64")]
    Avx512: avx512::Avx512<false>, if avx512::detected();
    /// With VBMI, BITALG, VNNI and GFNI.
    #[cfg(target_arch = "x86_64")]
    Avx512Bytes: avx512::Avx512<true>, if avx512::detected_with_bytes();
    // The rest are part of the target.
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon: quarters::Quarters<neon::Neon>, if true;
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128: quarters::Quarters<simd128::Simd128>, if true;
}

/// Proof that this machine runs a level of instructions, and those below it.
#[derive(Clone, Copy, Debug)]
pub struct Cpu(Level);

impl Cpu {
    /// The best that this machine offers.
    pub fn detect() -> Self {
        offered().next_back().unwrap_or(Self(Level::Portable))
    }

    /// Every level that this machine runs, from the plainest.
    pub fn all() -> Vec<Self> {
        offered().collect()
    }

    /// Whether it has vector instructions that this crate uses.
    pub fn has_vectors(self) -> bool {
        self.0 != Level::Portable
    }

    /// Whether those are of 512 bits.
    pub fn has_avx512(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return matches!(self.0, Level::Avx512 | Level::Avx512Bytes);
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs `work` compiled for this CPU, up to AVX2. Only code that is inlined into it gains.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 | Level::Avx512 | Level::Avx512Bytes => avx2::Avx2::run(work),
            _ => work(),
        }
    }
}
