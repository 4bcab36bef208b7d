//! The last few pieces of an army, where nearly all the nodes are: plain nested loops over
//! bitsets whose size is known at compile time, and a population count for the very last.

use super::layout::Layout;
use super::stack::Stack;
use crate::runtime::Work;
use crate::simd::bits::population;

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
    let quotas = stack.layout.quotas.iter().zip(stack.placed());
    Some(quotas.map(|(quota, placed)| (quota.least - placed) as usize).sum())
}

/// The ways to finish a node that lacks `missing` pieces, from 1 to [`length`].
pub(super) fn count(stack: &Stack, missing: usize) -> u64 {
    match stack.layout.block {
        Some(1) => Tail::<1>::count(stack, missing),
        Some(2) => Tail::<2>::count(stack, missing),
        Some(3) => Tail::<3>::count(stack, missing),
        Some(4) => Tail::<4>::count(stack, missing),
        _ => count_wide(stack, missing),
    }
}

/// The kind of each missing piece, the last piece first.
#[inline(always)]
fn kinds_missing(stack: &Stack, missing: usize) -> [usize; LONGEST] {
    let (mut kind_of, mut piece) = ([0; LONGEST], missing);
    for (kind, (quota, &placed)) in stack.layout.quotas.iter().zip(stack.placed()).enumerate() {
        for _ in placed..quota.least {
            piece -= 1;
            kind_of[piece] = kind;
        }
    }
    kind_of
}

/// One or two pieces, on a board of any size.
fn count_wide(stack: &Stack, missing: usize) -> u64 {
    let (layout, open) = (&*stack.layout, stack.open());
    let block = layout.words / layout.quotas.len();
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

impl<const WORDS: usize> Tail<'_, WORDS> {
    fn count(stack: &Stack, missing: usize) -> u64 {
        let layout = &*stack.layout;
        let kind_of = kinds_missing(stack, missing);
        let tail = Tail {
            compatible: layout.compatible.as_chunks().0,
            kinds: layout.quotas.len(),
            kind_of,
        };
        let open: Open<WORDS> = kind_of.map(|kind| stack.open().as_chunks().0[kind]);
        layout.cpu.run(
            #[inline(always)]
            || match missing {
                1 => population(&open[0]).into(),
                2 => tail.two(&open),
                3 => tail.three(&open),
                _ => tail.each::<3>(
                    &open,
                    #[inline(always)]
                    |rest| tail.three(rest),
                ),
            },
        )
    }

    #[inline(always)]
    fn two(&self, open: &Open<WORDS>) -> u64 {
        self.each::<1>(
            open,
            #[inline(always)]
            |rest| population(&rest[0]).into(),
        )
    }

    #[inline(always)]
    fn three(&self, open: &Open<WORDS>) -> u64 {
        self.each::<2>(
            open,
            #[inline(always)]
            |rest| self.two(rest),
        )
    }

    /// Adds up `ways` over the squares of one piece. Like pieces stand in ascending order.
    #[inline(always)]
    fn each<const PIECE: usize>(
        &self,
        open: &Open<WORDS>,
        ways: impl Fn(&Open<WORDS>) -> u64,
    ) -> u64 {
        let kind = self.kind_of[PIECE];
        let alike = self.kind_of.map(|other| if other == kind { !0 } else { 0 });
        let (mut open, mut total) = (*open, 0);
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
                total += ways(&rest);
            }
        }
        total
    }
}

/// About the most that a tail can cost.
#[inline(always)]
pub(super) fn work(stack: &Stack) -> Work {
    Work::from(population(stack.open())).pow(3) / 8
}
