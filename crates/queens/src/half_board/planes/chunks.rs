//! Cuts signatures into chunks of six bits, each in a byte of its own.

use standoff_simd::{Shift, Vector};

/// The bits of a chunk: as many as number the bytes of a vector.
const CHUNK: usize = 6;

/// The chunks of a whole word.
pub(super) const MOST_CHUNKS: usize = 32usize.div_ceil(CHUNK);

/// Words whose byte `i` starts with the chunk `chunks[i]` of `words[i]`.
#[inline(always)]
pub(super) fn gather<V: Vector>(words: [V; 4], chunks: [usize; 4]) -> V {
    let mut gathered = V::splat(0);
    for byte in 0..4 {
        let moved = words[byte].slide(Shift::new(8 * byte as i32 - (CHUNK * chunks[byte]) as i32));
        gathered =
            if byte == 0 { moved } else { V::splat(0xff << (8 * byte)).select(moved, gathered) };
    }
    gathered
}
