//! Lists of signatures, and how to write and sift them.
//!
//! A signature is `WORDS` words long, 1 or 2, and a list has a column for each word.

use standoff_simd::{LANES, Mask, Vector, first_lanes};

use super::packing::{Packer, word};

/// Signatures of one weight. Each column goes on for a vector's length after the last of them.
#[derive(Clone, Copy)]
pub(super) struct Span<'a, const WORDS: usize> {
    pub(super) columns: [&'a [u32]; WORDS],
    pub(super) len: usize,
}

/// The signatures of some halves, apart by whether they tie under the rule of symmetry.
#[derive(Clone, Copy)]
pub(super) struct List<'a, const WORDS: usize> {
    pub(super) plain: Span<'a, WORDS>,
    pub(super) tied: Span<'a, WORDS>,
}

/// A span that is being written.
pub(super) struct Writer<'a, const WORDS: usize> {
    columns: [&'a mut [u32]; WORDS],
    /// Short, so that the compiler sees that adding a vector's length cannot overflow.
    len: u32,
}

impl<'a, const WORDS: usize> Writer<'a, WORDS> {
    /// The words that a writer of `capacity` signatures takes.
    pub(super) const fn room(capacity: usize) -> usize {
        WORDS * (capacity + LANES)
    }

    /// Takes its words from the front of `room`.
    #[inline(always)]
    pub(super) fn new(capacity: usize, room: &mut &'a mut [u32]) -> Self {
        let columns = std::array::from_fn(|_| {
            let column;
            (column, *room) = std::mem::take(room).split_at_mut(capacity + LANES);
            column
        });
        Self { columns, len: 0 }
    }

    /// How many more signatures fit.
    pub(super) fn free(&self) -> usize {
        self.columns[0].len() - LANES - self.len as usize
    }

    /// Lends the writer to a hot loop as a local copy, which the compiler can keep in registers.
    #[inline(always)]
    pub(super) fn write(&mut self, work: impl FnOnce(&mut Writer<WORDS>)) {
        let mut local =
            Writer { columns: self.columns.each_mut().map(|column| &mut **column), len: self.len };
        work(&mut local);
        self.len = local.len;
    }

    #[inline(always)]
    pub(super) fn push<V: Vector>(&mut self, signatures: [V; WORDS], chosen: Mask) {
        for (words, column) in signatures.iter().zip(&mut self.columns) {
            words.compress(chosen, &mut column[self.len as usize..self.len as usize + LANES]);
        }
        self.len += chosen.count_ones();
    }

    #[inline(always)]
    fn push_all<V: Vector>(&mut self, signatures: [V; WORDS], len: usize) {
        for (words, column) in signatures.iter().zip(&mut self.columns) {
            column[self.len as usize..self.len as usize + LANES].copy_from_slice(&words.words());
        }
        self.len += len as u32;
    }

    /// What was written. The writer starts anew.
    pub(super) fn drain(&mut self) -> Span<'_, WORDS> {
        Span {
            len: std::mem::take(&mut self.len) as usize,
            columns: self.columns.each_ref().map(|column| &**column),
        }
    }

    #[inline(always)]
    fn finish(self) -> Span<'a, WORDS> {
        Span { len: self.len as usize, columns: self.columns.map(|column| &*column) }
    }
}

/// Takes a bit out of each signature, and moves the higher ones down to close the gap.
#[inline(always)]
fn remove_bit<V: Vector, const WORDS: usize>(mut signatures: [V; WORDS], bit: u32) -> [V; WORDS] {
    for index in 0..WORDS {
        let mut lowered = signatures[index].down(1);
        if index + 1 < WORDS {
            lowered = lowered | signatures[index + 1].up(31);
        }
        signatures[index] =
            V::splat(word((1 << bit) - 1, index)).select(signatures[index], lowered);
    }
    signatures
}

/// The signatures that have none of `bits`.
#[inline(always)]
fn lacking<V: Vector, const WORDS: usize>(signatures: [V; WORDS], bits: u64) -> Mask {
    let mut shared = V::splat(0);
    for (index, &words) in signatures.iter().enumerate() {
        shared = shared | words & V::splat(word(bits, index));
    }
    shared.disjoint(shared)
}

impl<'a, const WORDS: usize> Span<'a, WORDS> {
    /// The first `len` signatures, and the rest.
    #[inline(always)]
    fn split_at(self, len: usize) -> (Self, Self) {
        (
            Self { len, ..self },
            Self { columns: self.columns.map(|column| &column[len..]), len: self.len - len },
        )
    }

    /// Shows `visit` each vector of signatures, and how many of its lanes are filled.
    #[inline(always)]
    fn for_each<V: Vector>(self, mut visit: impl FnMut([V; WORDS], usize)) {
        let (whole, rest) = (self.len / LANES, self.len % LANES);
        let vectors = self.columns.map(|column| &column.as_chunks::<LANES>().0[..whole + 1]);
        let mut signatures = [V::splat(0); WORDS];
        for at in 0..whole {
            for (words, vectors) in signatures.iter_mut().zip(vectors) {
                *words = V::load(&vectors[at]);
            }
            visit(signatures, LANES);
        }
        for (words, vectors) in signatures.iter_mut().zip(vectors) {
            *words = V::load(&vectors[whole]);
        }
        visit(signatures, rest);
    }

    #[inline(always)]
    fn split<'b, V: Vector, const ALL: bool>(
        self,
        bit: u32,
        room: &mut &'b mut [u32],
    ) -> [Span<'b, WORDS>; 2] {
        let (mut lacks, mut others) = (Writer::new(self.len, room), Writer::new(self.len, room));
        self.for_each::<V>(
            #[inline(always)]
            |signatures, len| {
                let (lacking, shorter) =
                    (lacking(signatures, 1 << bit), remove_bit(signatures, bit));
                lacks.push(shorter, lacking & first_lanes(len));
                if ALL {
                    others.push_all(shorter, len);
                } else {
                    others.push(shorter, !lacking & first_lanes(len));
                }
            },
        );
        [lacks.finish(), others.finish()]
    }
}

impl<'a, const WORDS: usize> List<'a, WORDS> {
    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.plain.len + self.tied.len
    }

    /// The most words that it takes to split a list of `len` signatures.
    pub(super) const fn room(len: usize) -> usize {
        2 * Writer::<WORDS>::room(len + LANES)
    }

    /// The signatures that lack `bit` and those that have it, both with the bit taken out.
    #[inline(always)]
    pub(super) fn lacking_and_having<'b, V: Vector>(
        self,
        bit: u32,
        room: &mut &'b mut [u32],
    ) -> [List<'b, WORDS>; 2] {
        List::zip(self.plain.split::<V, false>(bit, room), self.tied.split::<V, false>(bit, room))
    }

    /// The signatures that lack `bit` and all of them, both with the bit taken out.
    #[inline(always)]
    pub(super) fn lacking_and_all<'b, V: Vector>(
        self,
        bit: u32,
        room: &mut &'b mut [u32],
    ) -> [List<'b, WORDS>; 2] {
        List::zip(self.plain.split::<V, true>(bit, room), self.tied.split::<V, true>(bit, room))
    }

    #[inline(always)]
    fn zip(plain: [Span<'a, WORDS>; 2], tied: [Span<'a, WORDS>; 2]) -> [Self; 2] {
        [0, 1].map(|part| Self { plain: plain[part], tied: tied[part] })
    }

    /// The first `len` signatures, and the rest.
    #[inline(always)]
    pub(super) fn split_at(self, len: usize) -> (Self, Self) {
        let plain = self.plain.split_at(len.min(self.plain.len));
        let tied = self.tied.split_at(len - plain.0.len);
        (Self { plain: plain.0, tied: tied.0 }, Self { plain: plain.1, tied: tied.1 })
    }

    /// The first word of each signature.
    #[inline(always)]
    pub(super) fn narrow(self) -> List<'a, 1> {
        let narrow = |span: Span<'a, WORDS>| Span { columns: [span.columns[0]], len: span.len };
        List { plain: narrow(self.plain), tied: narrow(self.tied) }
    }
}

impl List<'_, 2> {
    /// Of signatures with a word for each direction, those that lack the `banned` bits, packed anew.
    #[inline(always)]
    pub(super) fn repack<'b, V: Vector, const WORDS: usize>(
        self,
        banned: u64,
        packer: Packer<WORDS>,
        room: &mut &'b mut [u32],
    ) -> List<'b, WORDS> {
        let (mut plain, mut tied) =
            (Writer::new(self.plain.len, room), Writer::new(self.tied.len, room));
        for (span, writer) in [(self.plain, &mut plain), (self.tied, &mut tied)] {
            writer.write(
                #[inline(always)]
                |writer| {
                    span.for_each::<V>(
                        #[inline(always)]
                        |[right, left], len| {
                            writer.push(
                                packer.signatures(right, left),
                                lacking([right, left], banned) & first_lanes(len),
                            );
                        },
                    );
                },
            );
        }
        List { plain: plain.finish(), tied: tied.finish() }
    }
}
