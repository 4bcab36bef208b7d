//! Turns the diagonals that a half attacks into its signature.

use std::ops::BitOr;

use standoff_simd::{Shift, Vector};

/// Diagonals, by the way they run as they near the cut. Both kinds are numbered from the left, from
/// the first that touches the half or the quadrant.
#[derive(Clone, Copy, Default)]
pub(super) struct Diagonals {
    pub(super) right: u64,
    pub(super) left: u64,
}

impl Diagonals {
    /// The two through a square of a half or quadrant of `side` ranks.
    pub(super) fn through(rank: usize, file: usize, side: usize) -> Self {
        Self { right: 1 << (file + rank), left: 1 << (file + side - 1 - rank) }
    }

    /// The two through a square of the middle rank, which would be rank -1.
    pub(super) fn through_middle(file: usize, side: usize) -> Self {
        Self { right: 1 << file >> 1, left: 1 << (file + side) }
    }

    /// As they are numbered in a quadrant that starts at `first_file`.
    pub(super) fn seen_from(self, first_file: usize) -> Self {
        Self { right: self.right >> first_file, left: self.left >> first_file }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.right & other.right | self.left & other.left != 0
    }
}

impl BitOr for Diagonals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { right: self.right | other.right, left: self.left | other.left }
    }
}

/// Moves a run of diagonals to its place in a signature.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    /// The bits of the signature that it fills.
    pub(super) bits: u64,
    /// How far up the diagonals move; down, if negative.
    pub(super) shift: i32,
}

#[inline(always)]
fn shifted(bits: u64, shift: i32) -> u64 {
    bits.unbounded_shl(shift.max(0) as u32).unbounded_shr((-shift).max(0) as u32)
}

/// How a half makes its signatures. Each direction has a field, and a second one beyond the diagonal
/// of the middle rank's queen.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) right: [Field; 2],
    pub(super) left: [Field; 2],
}

impl Packing {
    /// Gives each direction a word, with a bit for each file of the rank beyond the half.
    pub(super) fn by_file(side: usize) -> Self {
        let word = u64::from(u32::MAX);
        Self {
            right: [Field { bits: word, shift: 1 }, Field::default()],
            left: [Field { bits: word << 32, shift: 32 - side as i32 }, Field::default()],
        }
    }

    #[inline(always)]
    pub(super) fn signature(&self, diagonals: Diagonals) -> u64 {
        let pack = |field: Field, diagonals| shifted(diagonals, field.shift) & field.bits;
        let packed =
            |at: usize| pack(self.right[at], diagonals.right) | pack(self.left[at], diagonals.left);
        packed(0) | packed(1)
    }

    /// The same packing for words whose bits 0 are the diagonals `first_right` and `first_left`.
    /// Only their bits in `diagonals` count.
    #[inline(always)]
    pub(super) fn packer<const WORDS: usize>(
        &self,
        first_right: i32,
        first_left: i32,
        diagonals: u32,
    ) -> Packer<WORDS> {
        let mut moves = [[[Move::default(); 2]; WORDS]; 2];
        for (at, moves) in moves.iter_mut().enumerate() {
            for (index, moves) in moves.iter_mut().enumerate() {
                let of = |field: Field, first| {
                    Move::new(
                        diagonals,
                        field.shift + first - 32 * index as i32,
                        word(field.bits, index),
                    )
                };
                *moves = [of(self.right[at], first_right), of(self.left[at], first_left)];
            }
        }
        Packer { moves, has_second_fields: self.right[1].bits | self.left[1].bits != 0 }
    }
}

/// Takes some bits of a word to another place, and drops the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    shift: Shift,
    bits: u32,
}

impl Move {
    /// Moves the bits `from` up by `shift`, and keeps those that land on the bits `to`.
    #[inline(always)]
    pub(super) fn new(from: u32, shift: i32, to: u32) -> Self {
        Self {
            shift: Shift::new(shift.clamp(-31, 31)),
            bits: shifted(from.into(), shift) as u32 & to,
        }
    }

    #[inline(always)]
    pub(super) fn apply<V: Vector>(self, words: V) -> V {
        words.slide(self.shift) & V::splat(self.bits)
    }
}

/// Makes a vector of signatures at a time.
#[derive(Clone, Copy)]
pub(super) struct Packer<const WORDS: usize> {
    /// By field, word and direction.
    moves: [[[Move; 2]; WORDS]; 2],
    has_second_fields: bool,
}

impl<const WORDS: usize> Packer<WORDS> {
    #[inline(always)]
    pub(super) fn signatures<V: Vector>(&self, right: V, left: V) -> [V; WORDS] {
        let mut signatures = [V::splat(0); WORDS];
        for (at, moves) in self.moves.iter().enumerate() {
            if at == 0 || self.has_second_fields {
                for (words, [from_right, from_left]) in signatures.iter_mut().zip(moves) {
                    *words = *words | from_right.apply(right) | from_left.apply(left);
                }
            }
        }
        signatures
    }
}

/// One word of a signature.
#[inline(always)]
pub(super) fn word(signature: u64, index: usize) -> u32 {
    (signature >> (32 * index)) as u32
}
