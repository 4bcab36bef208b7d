//! The methods of a [`Vector`] that work on bytes, done one byte at a time.

use std::array::from_fn;

use super::{Aligned, BLOCK, BYTES, Block, LANES, Vector};

#[inline(always)]
fn blocks_of(vector: impl Vector) -> [Block; 4] {
    let mut blocks = [[0; BLOCK]; 4];
    for (bytes, word) in blocks.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(vector.words())
    {
        *bytes = word.to_le_bytes();
    }
    blocks
}

#[inline(always)]
fn load<V: Vector>(blocks: [Block; 4]) -> V {
    let mut words = [0; LANES];
    for (word, &bytes) in words.iter_mut().zip(blocks.as_flattened().as_chunks().0) {
        *word = u32::from_le_bytes(bytes);
    }
    V::load(&words)
}

#[inline(always)]
fn bytes_of(vector: impl Vector) -> [u8; BYTES] {
    let words = vector.words();
    from_fn(|at| words[at / 4].to_le_bytes()[at % 4])
}

#[inline(always)]
fn from_bytes<V: Vector>(byte: impl Fn(usize) -> u8) -> V {
    V::load(&Aligned::of_bytes(byte).0)
}

#[inline(always)]
pub(super) fn repeat_blocks<V: Vector>(low: &Block, high: &Block) -> V {
    load([*low, *low, *high, *high])
}

#[inline(always)]
pub(super) fn shuffle_blocks<V: Vector>(vector: V, places: V) -> V {
    let (blocks, mut places) = (blocks_of(vector), blocks_of(places));
    for (block, places) in blocks.iter().zip(&mut places) {
        // Every place has an entry here, so none needs a test.
        let mut entries = [0; 1 << 8];
        entries[..BLOCK].copy_from_slice(block);
        for place in places {
            *place = entries[usize::from(*place)];
        }
    }
    load(places)
}

#[inline(always)]
pub(super) fn add_folded(vector: impl Vector, weights: &[u8; 2 * LANES], sums: &mut [u16; LANES]) {
    let blocks = blocks_of(vector);
    let pair =
        |bytes: &[u8], lane: usize| u16::from_le_bytes([bytes[2 * lane], bytes[2 * lane + 1]]);
    for (lane, sum) in sums.iter_mut().enumerate() {
        let folded = pair(blocks.as_flattened(), lane) + pair(blocks.as_flattened(), LANES + lane);
        let weighed = folded & (0xff * pair(weights, lane));
        *sum += (weighed & 0xff) + (weighed >> 8);
    }
}

pub(super) fn look_up<V: Vector>(places: V, table: V) -> V {
    let (places, table) = (bytes_of(places), bytes_of(table));
    from_bytes(|at| table[usize::from(places[at]) % BYTES])
}

pub(super) fn count_ones<V: Vector>(vector: V) -> V {
    let bytes = bytes_of(vector);
    from_bytes(|at| bytes[at].count_ones() as u8)
}

pub(super) fn parities<V: Vector>(vector: V, rows: V) -> V {
    let (bytes, rows) = (bytes_of(vector), bytes_of(rows));
    from_bytes(|at| {
        let parity = |row: &u8| ((row & bytes[at]).count_ones() % 2) as u8;
        rows[at / 8 * 8..][..8].iter().fold(0, |bits, row| bits << 1 | parity(row))
    })
}

pub(super) fn weighted_sums<V: Vector>(bytes: V, weights: V) -> V {
    let (bytes, weights) = (bytes_of(bytes), bytes_of(weights));
    let product = |at: usize| u32::from(bytes[at]) * u32::from(weights[at]);
    V::load(&from_fn::<_, LANES, _>(|lane| (4 * lane..4 * lane + 4).map(product).sum()))
}
