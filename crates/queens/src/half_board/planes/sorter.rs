//! Puts signatures in an order in which neighbours share their busiest bits.
//!
//! It is the order of a Gray code: where two runs meet, they differ in only one of those bits.

use standoff_simd::{LANES, Vector, first_lanes};

use super::super::list::Span;

/// The most signatures that can be sorted.
pub(super) const SORTED: usize = 4096;

/// Signatures with slack for a vector on either side.
#[repr(align(64))]
struct Column([u32; SORTED + 3 * LANES]);

/// The lanes from the last to the first.
const BACKWARDS: [u32; LANES] = [15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0];

/// Room to sort in. Places are taken modulo [`SORTED`] only to spare the checks of their bounds.
pub(super) struct Sorter {
    sorted: Column,
    /// Those that have the bit of a pass, after a vector of slack.
    aside: Column,
}

impl Sorter {
    pub(super) fn new() -> Self {
        Self { sorted: Column([0; _]), aside: Column([0; _]) }
    }

    /// Sorts fewer than [`SORTED`] signatures by some `bits`, of which the first counts most.
    pub(super) fn sort<'a, V: Vector>(
        &'a mut self,
        span: Span<'a, 1>,
        bits: &[u32],
    ) -> Span<'a, 1> {
        let Some((&least, others)) = bits.split_last() else { return span };
        let len = span.len;
        V::run(
            #[inline(always)]
            || {
                assert!(len < SORTED);
                let vectors = span.columns[0].as_chunks::<LANES>().0;
                self.pass::<V>(
                    len,
                    least,
                    #[inline(always)]
                    |_, at| V::load(&vectors[at / LANES]),
                );
                for &bit in others.iter().rev() {
                    self.pass::<V>(
                        len,
                        bit,
                        #[inline(always)]
                        |sorted, at| V::load(&sorted.0[at..]),
                    );
                }
            },
        );
        Span { columns: [&self.sorted.0], len }
    }

    /// Keeps those that lack `bit` in their order, and puts the rest behind them in reverse.
    /// It never writes past the vector that it has just read, so it can work in place.
    #[inline(always)]
    fn pass<V: Vector>(&mut self, len: usize, bit: u32, read: impl Fn(&Column, usize) -> V) {
        let (bit, whole) = (V::splat(1 << bit), len / LANES * LANES);
        let mut kept = 0;
        for at in (0..whole).step_by(LANES) {
            let signatures = read(&self.sorted, at);
            let lacking = signatures.disjoint(bit);
            signatures.compress(lacking, &mut self.sorted.0[kept % SORTED..]);
            signatures.compress(!lacking, &mut self.aside.0[LANES + (at - kept) % SORTED..]);
            kept += lacking.count_ones() as usize;
        }
        let signatures = read(&self.sorted, whole);
        let lacking = signatures.disjoint(bit) & first_lanes(len - whole);
        signatures.compress(lacking, &mut self.sorted.0[kept..]);
        signatures.compress(!lacking, &mut self.aside.0[LANES + whole - kept..]);
        kept += lacking.count_ones() as usize;
        for at in (kept..len).step_by(LANES) {
            let table = self.aside.0[(len - at) % SORTED..].first_chunk().expect("there is slack");
            let reversed = V::load(&BACKWARDS).look_up(table);
            self.sorted.0[at..][..LANES].copy_from_slice(&reversed.words());
        }
    }
}
