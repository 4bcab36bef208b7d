//! The methods of a [`Vector`] that work on bytes, done one byte at a time.

use std::array::from_fn;

use super::{BYTES, LANES, Vector};

fn bytes_of(vector: impl Vector) -> [u8; BYTES] {
    let words = vector.words();
    from_fn(|at| words[at / 4].to_le_bytes()[at % 4])
}

fn from_bytes<V: Vector>(byte: impl Fn(usize) -> u8) -> V {
    let word = |lane| u32::from_le_bytes(from_fn(|at| byte(4 * lane + at)));
    V::load(&from_fn::<_, LANES, _>(word))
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
