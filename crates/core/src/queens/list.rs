//! Lists of signatures, and how to sift them.
//!
//! A signature is `WORDS` words long, 1 or 2, and a list has a column for each word.

use crate::vector::{LANES, Mask, Vector, first_lanes};

/// Signatures of one weight. Each column goes on for a vector's length after the last of them.
#[derive(Clone, Copy)]
pub(super) struct Run<'a, const WORDS: usize> {
    pub(super) columns: [&'a [u32]; WORDS],
    pub(super) len: usize,
}

/// The signatures of some halves, apart by whether they tie under the rule of symmetry.
#[derive(Clone, Copy)]
pub(super) struct List<'a, const WORDS: usize> {
    pub(super) plain: Run<'a, WORDS>,
    pub(super) tied: Run<'a, WORDS>,
}

/// One word of a signature.
#[inline(always)]
pub(super) fn word(signature: u64, index: usize) -> u32 {
    (signature >> (32 * index)) as u32
}

/// Chooses among a vector of signatures, and may rewrite them.
pub(super) trait Sieve<V, const WORDS: usize>: Copy {
    fn pass(self, signatures: &mut [V; WORDS]) -> Mask;
}

/// Takes a bit out of each signature, and moves the higher ones down to close the gap.
#[inline(always)]
pub(super) fn remove_bit<V: Vector, const WORDS: usize>(signatures: &mut [V; WORDS], bit: u32) {
    for index in 0..WORDS {
        let mut lowered = signatures[index].down(1);
        if index + 1 < WORDS {
            lowered = lowered | signatures[index + 1].up(31);
        }
        signatures[index] =
            V::splat(word((1 << bit) - 1, index)).select(signatures[index], lowered);
    }
}

/// The signatures that have none of `bits`.
#[inline(always)]
pub(super) fn lacking<V: Vector, const WORDS: usize>(signatures: &[V; WORDS], bits: u64) -> Mask {
    let mut mask = Mask::MAX;
    for (index, words) in signatures.iter().enumerate() {
        mask &= words.disjoint(V::splat(word(bits, index)));
    }
    mask
}

impl<'a, const WORDS: usize> Run<'a, WORDS> {
    /// The first `len` signatures, and the rest.
    pub(super) fn split_at(self, len: usize) -> (Self, Self) {
        (
            Self { len, ..self },
            Self { columns: self.columns.map(|column| &column[len..]), len: self.len - len },
        )
    }

    #[inline(always)]
    fn sift<'b, V: Vector>(
        self,
        sieve: impl Sieve<V, WORDS>,
        room: &mut &'b mut [u32],
    ) -> Run<'b, WORDS> {
        let stride = self.len + LANES;
        let out = std::mem::take(room);
        let mut len = 0;
        let mut signatures = [V::splat(0); WORDS];
        let mut at = 0;
        while at < self.len {
            for (words, column) in signatures.iter_mut().zip(self.columns) {
                *words = V::load(&column[at..]);
            }
            let passed = sieve.pass(&mut signatures) & first_lanes(self.len - at);
            for (index, words) in signatures.iter().enumerate() {
                words.compress(passed, &mut out[index * stride + len..]);
            }
            len += passed.count_ones() as usize;
            at += LANES;
        }
        let (out, rest) = out.split_at_mut((WORDS - 1) * stride + len + LANES);
        *room = rest;
        let out = &*out;
        Run { columns: std::array::from_fn(|index| &out[index * stride..]), len }
    }
}

impl<'a, const WORDS: usize> List<'a, WORDS> {
    pub(super) fn len(self) -> usize {
        self.plain.len + self.tied.len
    }

    /// The most words that [`List::sift`] takes for a list of `len` signatures.
    pub(super) const fn room(len: usize) -> usize {
        WORDS * (len + 2 * LANES)
    }

    /// The signatures that pass the sieve, in words taken from the front of `room`.
    #[inline(always)]
    pub(super) fn sift<'b, V: Vector>(
        self,
        sieve: impl Sieve<V, WORDS>,
        room: &mut &'b mut [u32],
    ) -> List<'b, WORDS> {
        List { plain: self.plain.sift(sieve, room), tied: self.tied.sift(sieve, room) }
    }

    /// The first `len` signatures, and the rest.
    pub(super) fn split_at(self, len: usize) -> (Self, Self) {
        let plain = self.plain.split_at(len.min(self.plain.len));
        let tied = self.tied.split_at(len - plain.0.len);
        (Self { plain: plain.0, tied: tied.0 }, Self { plain: plain.1, tied: tied.1 })
    }

    /// The first word of each signature.
    pub(super) fn narrow(self) -> List<'a, 1> {
        let narrow = |run: Run<'a, WORDS>| Run { columns: [run.columns[0]], len: run.len };
        List { plain: narrow(self.plain), tied: narrow(self.tied) }
    }
}
