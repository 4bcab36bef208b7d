//! The last few pieces of an army, where nearly all the nodes are: plain nested loops over
//! bitsets whose size is known at compile time, down to the [last two](super::last_two).

use standoff_simd::bits::population;
use standoff_simd::{Vector, Vectorised};

use super::last_two::LastTwo;
use super::layout::Layout;
use super::stack::Stack;
use crate::runtime::Work;

/// A tail cannot be interrupted. Four pieces on 256 squares take a few hundredths of a second.
const LONGEST: usize = 4;

/// How many pieces the tail takes. Wide boards get fewer, so that it always ends within moments,
/// and so do problems with an endgame, which is faster.
pub(super) fn length(layout: &Layout) -> usize {
    match layout.block {
        None => 0,
        Some(..=4) if layout.narrow_compatible.is_none() => LONGEST,
        Some(_) => 2,
    }
}

/// The pieces that are still missing, if the problem has a tail.
#[inline(always)]
pub(super) fn missing(stack: &Stack) -> Option<usize> {
    stack.layout.block?;
    let cardinalities = stack.layout.cardinalities.iter().zip(stack.placed());
    Some(cardinalities.map(|(cardinality, placed)| (cardinality.least - placed) as usize).sum())
}

/// The ways to finish a node that lacks `missing` pieces, from 1 to [`length`].
pub(super) fn count(stack: &Stack, missing: usize, last_two: &mut LastTwo) -> u64 {
    match stack.layout.block.filter(|_| missing > 2) {
        Some(1) => Tail::<1>::count(stack, missing, last_two),
        Some(2) => Tail::<2>::count(stack, missing, last_two),
        Some(3) => Tail::<3>::count(stack, missing, last_two),
        Some(4) => Tail::<4>::count(stack, missing, last_two),
        _ => count_short(stack, missing),
    }
}

/// The kind of each missing piece, the last piece first.
#[inline(always)]
fn kinds_missing(stack: &Stack, missing: usize) -> [usize; LONGEST] {
    let (mut kind_of, mut piece) = ([0; LONGEST], missing);
    for (kind, (cardinality, &placed)) in
        stack.layout.cardinalities.iter().zip(stack.placed()).enumerate()
    {
        for _ in placed..cardinality.least {
            piece -= 1;
            kind_of[piece] = kind;
        }
    }
    kind_of
}

/// One or two pieces, on a board of any size.
fn count_short(stack: &Stack, missing: usize) -> u64 {
    let (layout, open) = (&*stack.layout, stack.open());
    let block = layout.words / layout.cardinalities.len();
    let [last, first, ..] = kinds_missing(stack, missing).map(|kind| kind * block);
    layout.cpu.run(
        #[inline(always)]
        || {
            if missing == 1 {
                return population(&open[last..][..block]).into();
            }
            let mut total = 0;
            for word in first..first + block {
                // Of two like pieces, the last stands on a later square.
                let later = if last == first { word + 1 } else { last }..last + block;
                let mut squares = open[word];
                while squares != 0 {
                    let kept_open = &layout.compatible
                        [(64 * word + squares.trailing_zeros() as usize) * layout.words..];
                    squares &= squares - 1;
                    if last == first {
                        total += u64::from((squares & kept_open[word]).count_ones());
                    }
                    for (open, kept_open) in
                        open[later.clone()].iter().zip(&kept_open[later.clone()])
                    {
                        total += u64::from((open & kept_open).count_ones());
                    }
                }
            }
            total
        },
    )
}

/// For each piece of the tail, the squares that are open to it. The last piece comes first.
type Open<const WORDS: usize> = [[u64; WORDS]; LONGEST];

struct Tail<'a, const WORDS: usize> {
    /// For each bit and each kind, the squares that stay open.
    compatible: &'a [[u64; WORDS]],
    kinds: usize,
    kind_of: [usize; LONGEST],
}

/// A tail with the squares that it begins with, ready to be counted on any vector.
struct Counting<'a, const WORDS: usize> {
    tail: Tail<'a, WORDS>,
    open: Open<WORDS>,
    missing: usize,
    last_two: &'a mut LastTwo,
}

impl<const WORDS: usize> Vectorised for Counting<'_, WORDS> {
    type Output = u64;

    fn with<V: Vector>(self) -> u64 {
        let Self { tail, open, missing, last_two } = self;
        V::run(
            #[inline(always)]
            || {
                last_two.begin(
                    &open[1],
                    #[inline(always)]
                    |square| tail.left_to_last(square),
                );
                let mut total = 0;
                if missing == 3 {
                    tail.queue(&open, last_two);
                } else {
                    tail.each::<3>(
                        &open,
                        #[inline(always)]
                        |rest| {
                            if !last_two.has_room::<WORDS>() {
                                total += last_two.drain::<V, WORDS>();
                            }
                            tail.queue(rest, last_two);
                        },
                    );
                }
                total + last_two.drain::<V, WORDS>()
            },
        )
    }
}

impl<const WORDS: usize> Tail<'_, WORDS> {
    fn count(stack: &Stack, missing: usize, last_two: &mut LastTwo) -> u64 {
        let layout = &*stack.layout;
        let kind_of = kinds_missing(stack, missing);
        let tail = Tail {
            compatible: layout.compatible.as_chunks().0,
            kinds: layout.cardinalities.len(),
            kind_of,
        };
        let open: Open<WORDS> = kind_of.map(|kind| stack.open().as_chunks().0[kind]);
        layout.cpu.vectorise(Counting { tail, open, missing, last_two })
    }

    /// The squares that the last piece may take, with the one before it on `square`.
    #[inline(always)]
    fn left_to_last(&self, square: usize) -> [u64; WORDS] {
        let [last, before, ..] = self.kind_of;
        let mut kept_open = self.compatible[(before * WORDS * 64 + square) * self.kinds + last];
        if last == before {
            for (word, kept_open) in kept_open.iter_mut().enumerate() {
                *kept_open &= u64::MAX.unbounded_shl(square.saturating_sub(64 * word) as u32);
            }
        }
        kept_open
    }

    /// Places the first of three pieces in every way, and leaves the nodes to `last_two`.
    #[inline(always)]
    fn queue(&self, open: &Open<WORDS>, last_two: &mut LastTwo) {
        self.each::<2>(
            open,
            #[inline(always)]
            |rest| last_two.push([rest[0], rest[1]]),
        );
    }

    /// Shows `visit` what is left by each square of one piece. Like pieces stand in ascending order.
    #[inline(always)]
    fn each<const PIECE: usize>(&self, open: &Open<WORDS>, mut visit: impl FnMut(&Open<WORDS>)) {
        let kind = self.kind_of[PIECE];
        let alike = self.kind_of.map(|other| if other == kind { !0 } else { 0 });
        let mut open = *open;
        for word in 0..WORDS {
            let mut squares = open[PIECE][word];
            let row = (kind * WORDS + word) * 64;
            while squares != 0 {
                let bit = row + squares.trailing_zeros() as usize;
                let square = squares & squares.wrapping_neg();
                squares ^= square;
                let mut rest = [[0; WORDS]; LONGEST];
                for later in 0..PIECE {
                    open[later][word] &= !(square & alike[later]);
                    let kept_open = &self.compatible[bit * self.kinds + self.kind_of[later]];
                    for index in 0..WORDS {
                        rest[later][index] = open[later][index] & kept_open[index];
                    }
                }
                visit(&rest);
            }
        }
    }
}

/// About the most that a tail can cost.
#[inline(always)]
pub(super) fn work(stack: &Stack) -> Work {
    Work::from(population(stack.open())).pow(3) / 8
}
