//! The shorter list of a join, as tables of the signatures that fit each value of a chunk.

use standoff_simd::{Aligned, BYTES, LANES, Vector};

use super::chunks::gather;

/// A vector with this byte in each `place`.
macro_rules! bytes {
    (|$place:ident| $byte:expr) => {{
        let (mut words, mut $place) = ([0; LANES], 0);
        while $place < BYTES {
            words[$place / 4] |= ($byte as u32) << (8 * ($place % 4));
            $place += 1;
        }
        Aligned(words)
    }};
}

/// For each value of three bits, the set of those that share no bit with it.
const DISJOINT: [u8; 8] = [0xff, 0x55, 0x33, 0x11, 0x0f, 0x05, 0x03, 0x01];

/// For the low three bits of each value of a chunk, and for the high three: the values that fit.
const FITTING: [Aligned; 2] = [bytes!(|at| DISJOINT[at % 8]), bytes!(|at| DISJOINT[at / 8])];

/// For the same bits: the set of their value alone.
const ALONE: [Aligned; 2] = [bytes!(|at| 1 << (at % 8)), bytes!(|at| 1 << (at / 8))];

/// Brings the first bytes of all words together, then the second, and so on.
const BY_BYTE: Aligned = bytes!(|at| at % LANES * 4 + at / LANES);

/// Sixteen signatures, from which their tables are quickly made.
#[derive(Clone, Copy, Default)]
pub(super) struct Tabled {
    /// Eight bytes for each chunk and each eight signatures: which of them fit each value of the
    /// low three bits.
    low: [Aligned; 2],
    /// The same for the high three bits, but a byte for each signature and a bit for each value.
    high: [Aligned; 2],
}

impl Tabled {
    /// Takes the lanes where `present` is all ones. The others fit nothing.
    #[inline(always)]
    pub(super) fn set<V: Vector, const CHUNKS: usize>(&mut self, signatures: V, present: V) {
        const EACH_LANE: Aligned = bytes!(|at| at % LANES * 4);
        let present = V::load(&EACH_LANE.0).look_up_bytes(present);
        for part in 0..CHUNKS.div_ceil(4) {
            let chunks = if part == 0 { [0, 1, 2, 3] } else { [4, 5, 5, 5] };
            let mut gathered = gather([signatures; 4], chunks);
            if part == 1 && CHUNKS == 6 {
                // The last chunk has only two bits, and the probes have any value in the other four.
                gathered = gathered & V::splat(0x033f);
            }
            let chunks = V::load(&BY_BYTE.0).look_up_bytes(gathered);
            let low = chunks.look_up_bytes(V::load(&FITTING[0].0));
            self.low[part].0 = V::load(&ALONE[0].0).parities(low).words();
            self.high[part].0 = (chunks.look_up_bytes(V::load(&FITTING[1].0)) & present).words();
        }
    }

    /// For each value of a chunk, which of the first or the second `eight` fit it.
    #[inline(always)]
    pub(super) fn table<V: Vector>(&self, eight: usize, chunk: usize) -> V {
        let (part, at) = (chunk / 4, chunk % 4 * 4 + 2 * eight);
        V::repeat_pair(&self.low[part].0[at..])
            & V::load(&ALONE[1].0).parities(V::repeat_pair(&self.high[part].0[at..]))
    }
}
