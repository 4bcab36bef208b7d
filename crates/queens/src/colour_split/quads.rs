//! Turns nodes sideways, so that a diagonal is a nibble with a bit for each of four nodes.

use std::array::from_fn;

use standoff_simd::{Aligned, BLOCK, Block, NOWHERE, Vector};

/// The bytes of a [`Quad`].
pub(super) const QUAD: usize = 4 * BLOCK;

/// Four nodes, as a nibble for each falling diagonal, and then for each rising one from the last. The
/// diagonals through a file are then two blocks, with a nibble for each rank.
pub(super) type Quad = [u8; QUAD];

/// The same bytes in each block.
#[inline(always)]
pub(super) fn blocks<V: Vector>(block: Block) -> V {
    V::repeat_blocks(&block, &block)
}

/// Swaps the bits of `mask` with those that are so much higher.
#[inline(always)]
fn swap_bits<V: Vector>(words: V, mask: u32, distance: u32) -> V {
    let differing = (words ^ words.down(distance)) & V::splat(mask);
    words ^ differing ^ differing.up(distance)
}

/// Turns the four words of each block into a nibble for each of their bits: those of the lower 16, and
/// those of the higher.
#[inline(always)]
fn sideways<V: Vector>(words: V) -> [V; 2] {
    const O: u8 = NOWHERE;
    let bytes =
        words.shuffle_blocks(blocks([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]));
    let nibbles = swap_bits(swap_bits(bytes, 0x00aa_00aa, 7), 0x0000_cccc, 14);
    let (low, high) = (nibbles & V::splat(0x0f0f_0f0f), nibbles.down(4) & V::splat(0x0f0f_0f0f));
    [
        low.shuffle_blocks(blocks([0, 1, 2, 3, O, O, O, O, 4, 5, 6, 7, O, O, O, O]))
            | high.shuffle_blocks(blocks([O, O, O, O, 0, 1, 2, 3, O, O, O, O, 4, 5, 6, 7])),
        low.shuffle_blocks(blocks([8, 9, 10, 11, O, O, O, O, 12, 13, 14, 15, O, O, O, O]))
            | high.shuffle_blocks(blocks([O, O, O, O, 8, 9, 10, 11, O, O, O, O, 12, 13, 14, 15])),
    ]
}

/// Writes the two quads of an octet.
#[inline(always)]
pub(super) fn turn<V: Vector>(octet: &Aligned, quads: &mut [Quad; 2]) {
    let order = V::repeat_blocks(&from_fn(|at| at as u8), &from_fn(|at| 15 - at as u8));
    let [low, high] = sideways(V::load(&octet.0));
    let (low, high) = (low.shuffle_blocks(order).words(), high.shuffle_blocks(order).words());
    for (at, quad) in quads.iter_mut().enumerate() {
        let blocks = [&low[4 * at..], &high[4 * at..], &high[8 + 4 * at..], &low[8 + 4 * at..]];
        for (word, bytes) in quad.as_chunks_mut().0.iter_mut().enumerate() {
            *bytes = blocks[word / 4][word % 4].to_le_bytes();
        }
    }
}
