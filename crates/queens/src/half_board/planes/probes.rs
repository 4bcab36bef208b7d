//! The longer list of a join, as a plane of bytes for each chunk.

use standoff_simd::{Aligned, BYTES, LANES, Vector};

use super::super::list::List;
use super::chunks::{MOST_CHUNKS, gather};
use super::sorter::SORTED;

/// The most groups of probes. A set of them fits a word.
const GROUPS: usize = SORTED / BYTES;

/// A vector for each group. The extra one keeps the columns apart in the cache.
type Column = [Aligned; GROUPS + 1];

/// A one in each byte of a word.
const EACH_BYTE: u32 = 0x0101_0101;

/// The bits that all lanes have.
#[inline(always)]
pub(super) fn shared_bits<V: Vector>(signatures: V) -> u32 {
    signatures.words().into_iter().fold(u32::MAX, |shared, signature| shared & signature)
}

/// Probes in groups of 64. Byte `i` of a word is for that lane of a group's `i`-th vector.
pub(super) struct Probes {
    pub(super) planes: [Column; MOST_CHUNKS],
    /// Against a plain signature and against a tied one, in units of a tied pair. 0 for padding.
    pub(super) weights: [Column; 2],
    /// The bits that all of a group have.
    shared: [u32; GROUPS],
    groups: usize,
}

impl Probes {
    pub(super) fn new() -> Self {
        let column = [Aligned::default(); _];
        Self { planes: [column; _], weights: [column; _], shared: [0; _], groups: 0 }
    }

    /// Adds a group.
    #[inline(always)]
    fn push<V: Vector, const CHUNKS: usize>(&mut self, signatures: [V; 4], weights: [V; 2]) {
        let ([a, b, c, d], group) = (signatures, self.groups);
        for chunk in 0..CHUNKS {
            self.planes[chunk][group].0 = gather(signatures, [chunk; 4]).words();
        }
        self.weights[0][group].0 = weights[0].words();
        self.weights[1][group].0 = weights[1].words();
        self.shared[group] = shared_bits(a & b & c & d);
        self.groups = group + 1;
    }

    /// Starts anew with a list. The tied signatures follow the plain ones from the next vector on.
    #[inline(always)]
    pub(super) fn fill<V: Vector, const CHUNKS: usize>(
        &mut self,
        List { plain, tied }: List<1>,
        plain_weight: u32,
    ) {
        self.groups = 0;
        let (whole, _) = plain.columns[0][..plain.len].as_chunks::<BYTES>();
        for words in whole {
            let signatures = [
                V::load(words),
                V::load(&words[LANES..]),
                V::load(&words[2 * LANES..]),
                V::load(&words[3 * LANES..]),
            ];
            self.push::<V, CHUNKS>(
                signatures,
                [V::splat(plain_weight * EACH_BYTE), V::splat(EACH_BYTE)],
            );
        }
        let (mut span, mut at, mut weight) = (plain, BYTES * whole.len(), plain_weight);
        let mut tied = Some(tied);
        loop {
            let (mut signatures, mut weights) = ([V::splat(0); 4], [V::splat(0); 2]);
            for (byte, signatures) in signatures.iter_mut().enumerate() {
                if at == span.len
                    && let Some(tied) = tied.take()
                {
                    (span, at, weight) = (tied, 0, 1);
                }
                if at == span.len && byte == 0 {
                    return;
                }
                let present = V::first(span.len - at);
                *signatures = present.select(V::load(&span.columns[0][at..]), V::splat(u32::MAX));
                weights[0] = weights[0] | present & V::splat(weight << (8 * byte));
                weights[1] = weights[1] | present & V::splat(1 << (8 * byte));
                at = span.len.min(at + LANES);
            }
            self.push::<V, CHUNKS>(signatures, weights);
        }
    }

    /// The groups in which some probe may lack all of `bits`.
    #[inline(always)]
    pub(super) fn lacking<V: Vector>(&self, bits: u32) -> u64 {
        let mut groups = 0;
        for first in (0..GROUPS).step_by(LANES) {
            groups |= u64::from(V::load(&self.shared[first..]).disjoint(V::splat(bits))) << first;
        }
        groups & u64::MAX.unbounded_shr((GROUPS - self.groups) as u32)
    }
}
