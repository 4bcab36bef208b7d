//! Lists the signatures of every half board on a set of files.
//!
//! From its edge of the board, a half is an outer strip, an inner strip, and any ranks that are
//! left. Those loose ranks are searched square by square. The strips come from tables: for each way
//! to share the files between them, each outer placement is tried against a vector of inner ones.

use std::ops::Range;
use std::sync::Arc;

use super::cut::{Diagonals, Field, Packing, shifted};
use super::list::{List, Run, word};
use super::sets::{all, members, subsets};
use super::strips::{Placements, Strips};
use super::symmetry::Rule;
use super::watch::{Stopped, Watch};
use crate::vector::{LANES, Mask, Vector, first_lanes};

/// The most ranks that the two strips have together.
pub(super) const STRIP_RANKS: usize = 9;

/// The most ways to share their files between them.
const SHARES: usize = 126;

/// The most words that a vector of outer and a vector of inner placements write to a column.
const BURST: usize = LANES * LANES + LANES;

/// One half of the board.
pub(super) struct Half {
    /// The open files of its ranks, from the edge. An odd board's middle rank is not among them.
    open: Vec<u32>,
    /// Its ranks up to the cut, which for the bottom half include the middle rank.
    height: usize,
    outer: Arc<Strips>,
    inner: Arc<Strips>,
    /// The ways to choose the outer strip's files, by their places among those of both strips.
    shares: Vec<u32>,
}

/// Which halves to list.
#[derive(Clone, Copy)]
pub(super) struct Request {
    pub(super) files: u32,
    /// The diagonals of the middle rank's queen.
    pub(super) taken: Diagonals,
    pub(super) rule: Rule,
    pub(super) packing: Packing,
}

/// Takes a list of halves. A list that outgrows its buffer comes in several parts.
pub(super) type Visit<'a, const WORDS: usize> = dyn FnMut(List<WORDS>) -> Result<(), Stopped> + 'a;

impl Half {
    pub(super) fn new(open: &[u32], height: usize, outer: Arc<Strips>, inner: Arc<Strips>) -> Self {
        let shares = subsets(all(outer.height() + inner.height()), outer.height()).collect();
        Self { open: open.to_vec(), height, outer, inner, shares }
    }

    /// The words of a buffer that holds lists of `len` signatures.
    pub(super) const fn buffer(len: usize) -> usize {
        4 * (len + BURST)
    }

    /// The diagonals of a queen on the middle rank, which is the last of the bottom half.
    pub(super) fn middle_queen(&self, file: usize) -> Diagonals {
        Diagonals::through(self.height - 1, file, self.height)
    }

    /// Shows `visit` the signatures of all the halves that are asked for.
    pub(super) fn list<V: Vector, const WORDS: usize>(
        &self,
        request: Request,
        buffer: &mut [u32],
        watch: &Watch,
        visit: &mut Visit<WORDS>,
    ) -> Result<(), Stopped> {
        let (plain, tied) = buffer.split_at_mut(buffer.len() / 2);
        let mut lister = Lister {
            half: self,
            request,
            plain: Writer::new(plain),
            tied: Writer::new(tied),
            watch,
            visit,
        };
        lister.place_loose::<V>(
            self.outer.height() + self.inner.height(),
            request.files,
            request.taken,
        )?;
        lister.flush()
    }
}

/// A run of signatures that is being written.
struct Writer<'a, const WORDS: usize> {
    columns: [&'a mut [u32]; WORDS],
    len: usize,
}

impl<'a, const WORDS: usize> Writer<'a, WORDS> {
    fn new(mut buffer: &'a mut [u32]) -> Self {
        let stride = buffer.len() / 2;
        Self {
            columns: std::array::from_fn(|_| buffer.split_off_mut(..stride).unwrap_or_default()),
            len: 0,
        }
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.len + BURST > self.columns[0].len()
    }

    fn take(&mut self) -> Run<'_, WORDS> {
        Run {
            len: std::mem::take(&mut self.len),
            columns: self.columns.each_ref().map(|column| &**column),
        }
    }

    /// Adds each `chosen` outer placement, joined with each inner one that it does not attack.
    #[inline(always)]
    fn add_pairs<V: Vector>(
        &mut self,
        outer: &Outer<WORDS>,
        chosen: Mask,
        inner: &Inner<V, WORDS>,
    ) {
        let mut len = self.len;
        for lane in members(chosen) {
            let attacks = (inner.right & V::splat(outer.right[lane]))
                | (inner.left & V::splat(outer.left[lane]));
            let safe = attacks.disjoint(attacks) & inner.allowed;
            for index in 0..WORDS {
                let joined = inner.signatures[index] | V::splat(outer.signatures[index][lane]);
                joined.compress(safe, &mut self.columns[index][len..]);
            }
            len += safe.count_ones() as usize;
        }
        self.len = len;
    }
}

/// Outer placements, to be taken one by one. Their diagonals are as the inner strip numbers them.
struct Outer<const WORDS: usize> {
    right: [u32; LANES],
    left: [u32; LANES],
    signatures: [[u32; LANES]; WORDS],
}

/// Inner placements, to be taken all at once.
struct Inner<V, const WORDS: usize> {
    right: V,
    left: V,
    signatures: [V; WORDS],
    allowed: Mask,
}

/// Moves some of a strip's diagonals to their place in one word of the signature.
#[derive(Clone, Copy)]
struct Move {
    up: u32,
    down: u32,
    bits: u32,
}

impl Move {
    /// For a strip whose diagonal 0 is the half's diagonal `offset`.
    fn new(field: Field, offset: usize, index: usize) -> Self {
        let shift = field.shift + offset as i32 - 32 * index as i32;
        let bits = word(field.bits, index) & shifted(u32::MAX.into(), shift) as u32;
        Self { up: shift.clamp(0, 31) as u32, down: (-shift).clamp(0, 31) as u32, bits }
    }

    #[inline(always)]
    fn apply<V: Vector>(self, diagonals: V) -> V {
        diagonals.up(self.up).down(self.down) & V::splat(self.bits)
    }
}

/// Reads a table of strips as some ranks of a half.
struct Reader<const WORDS: usize> {
    banned: Placements<u32>,
    right: [Move; WORDS],
    left: [Move; WORDS],
}

impl<const WORDS: usize> Reader<WORDS> {
    #[inline(always)]
    fn new(
        ranks: Range<usize>,
        height: usize,
        taken: Diagonals,
        marks: u32,
        packing: Packing,
    ) -> Self {
        let (right, left) = (height - ranks.end, ranks.start);
        Self {
            banned: Placements {
                right: (taken.right >> right) as u32,
                left: (taken.left >> left) as u32,
                mark: marks,
            },
            right: std::array::from_fn(|index| Move::new(packing.right, right, index)),
            left: std::array::from_fn(|index| Move::new(packing.left, left, index)),
        }
    }

    #[inline(always)]
    fn allowed<V: Vector>(&self, strips: Placements<V>) -> Mask {
        let faults = (strips.right & V::splat(self.banned.right))
            | (strips.left & V::splat(self.banned.left))
            | (strips.mark & V::splat(self.banned.mark));
        faults.disjoint(faults)
    }

    #[inline(always)]
    fn signatures<V: Vector>(&self, strips: Placements<V>) -> [V; WORDS] {
        let mut signatures = [V::splat(0); WORDS];
        for (index, words) in signatures.iter_mut().enumerate() {
            *words = self.right[index].apply(strips.right) | self.left[index].apply(strips.left);
        }
        signatures
    }
}

/// The listing of one request.
struct Lister<'a, 'v, const WORDS: usize> {
    half: &'a Half,
    request: Request,
    plain: Writer<'a, WORDS>,
    tied: Writer<'a, WORDS>,
    watch: &'a Watch<'a>,
    visit: &'a mut Visit<'v, WORDS>,
}

impl<const WORDS: usize> Lister<'_, '_, WORDS> {
    fn flush(&mut self) -> Result<(), Stopped> {
        let list = List { plain: self.plain.take(), tied: self.tied.take() };
        if list.len() == 0 { Ok(()) } else { (self.visit)(list) }
    }

    /// Puts a queen on each loose rank from `rank` on, and leaves the other `files` to the strips.
    fn place_loose<V: Vector>(
        &mut self,
        rank: usize,
        files: u32,
        taken: Diagonals,
    ) -> Result<(), Stopped> {
        let Some(&open) = self.half.open.get(rank) else {
            return V::run(
                #[inline(always)]
                || self.join_strips::<V>(files, taken),
            );
        };
        self.watch.spend(LANES)?;
        let barred = (self.request.rule.barred_ranks >> rank & 1) << self.half.open.len();
        for file in members(files & open & !barred) {
            let queen = Diagonals::through(rank, file, self.half.height);
            if !queen.meets(taken) {
                self.place_loose::<V>(rank + 1, files ^ 1 << file, taken | queen)?;
            }
        }
        Ok(())
    }

    /// Adds every way to fill both strips on `files`, clear of the `taken` diagonals.
    #[inline(always)]
    fn join_strips<V: Vector>(&mut self, files: u32, taken: Diagonals) -> Result<(), Stopped> {
        let (half, Request { rule, packing, .. }) = (self.half, self.request);
        let (outer_height, inner_height) = (half.outer.height(), half.inner.height());
        let inner_ranks = outer_height..outer_height + inner_height;
        let outer_reader =
            Reader::<WORDS>::new(0..outer_height, half.height, taken, rule.outer_marks(), packing);
        let inner_reader = Reader::<WORDS>::new(
            inner_ranks,
            half.height,
            taken,
            rule.inner_marks(outer_height),
            packing,
        );
        let loose = packing.signature(taken);

        let mut ranges = [const { (0..0, 0..0) }; SHARES];
        for (outer_range, inner_range) in half.look_up(files, &mut ranges) {
            self.watch.spend(1 + outer_range.len() * inner_range.len() / 4)?;
            for at in outer_range.clone().step_by(LANES) {
                let strips = half.outer.load::<V>(at);
                let allowed = outer_reader.allowed(strips) & first_lanes(outer_range.end - at);
                if allowed == 0 {
                    continue;
                }
                let plain = strips.mark.disjoint(V::splat(rule.tied_edges));
                let mut outer = Outer {
                    right: strips.right.up(inner_height as u32).words(),
                    left: strips.left.down(outer_height as u32).words(),
                    signatures: [[0; LANES]; WORDS],
                };
                for (index, words) in outer_reader.signatures(strips).into_iter().enumerate() {
                    outer.signatures[index] = (words | V::splat(word(loose, index))).words();
                }
                for at in inner_range.clone().step_by(LANES) {
                    if self.plain.is_full() || self.tied.is_full() {
                        self.flush()?;
                    }
                    let strips = half.inner.load::<V>(at);
                    let inner = Inner {
                        right: strips.right,
                        left: strips.left,
                        signatures: inner_reader.signatures(strips),
                        allowed: inner_reader.allowed(strips) & first_lanes(inner_range.end - at),
                    };
                    self.plain.add_pairs(&outer, allowed & plain, &inner);
                    self.tied.add_pairs(&outer, allowed & !plain, &inner);
                }
            }
        }
        Ok(())
    }
}

impl Half {
    /// Where the outer and inner placements are, for each way to share `files` between them. Finding
    /// all before using any lets the CPU wait for many cache misses at once.
    #[inline(always)]
    fn look_up<'a>(
        &self,
        files: u32,
        ranges: &'a mut [(Range<usize>, Range<usize>)],
    ) -> &'a [(Range<usize>, Range<usize>)] {
        let mut subsets = [0; 1 << STRIP_RANKS];
        for (place, file) in members(files).enumerate() {
            let (without, with) = subsets.split_at_mut(1 << place);
            for (with, without) in with.iter_mut().zip(without) {
                *with = *without | 1 << file;
            }
        }
        for (ranges, &share) in ranges.iter_mut().zip(&self.shares) {
            let outer_files = subsets[share as usize];
            *ranges = (self.outer.on(outer_files), self.inner.on(files ^ outer_files));
        }
        &ranges[..self.shares.len()]
    }
}
