//! The end of a search for one kind of piece, sixteen nodes at a time.
//!
//! Once few choices are open they are numbered anew, clique by clique, so that a node fits in a few
//! words and a lane of a vector. Every lane then does the same, without a branch: it takes its
//! first choice, and also goes on without it. A node is dropped when fewer of its cliques are left
//! than pieces are missing, which one addition shows for all the cliques at once.
#![allow(clippy::needless_range_loop, reason = "the number of a word indexes several arrays")]

mod nodes;
mod numbering;

use standoff_simd::{LANES, Mask, Vector, Vectorised, first_lanes};

use self::nodes::Nodes;
use self::numbering::Numbering;
use super::stack::Stack;
use super::{Layout, tail};
use crate::model::Result;
use crate::runtime::Run;

/// The words of a node, and the choices that they hold.
const WORDS: usize = 4;
const CHOICES: usize = 32 * WORDS;

/// The nodes that are expanded together, so that no vector waits for the one before.
/// On 9 nightriders, double was a quarter slower, and half about a tenth faster.
const BATCH: usize = 8 * LANES;
/// So many batches take a few milliseconds, and cannot overflow a lane's sum.
const BATCHES_TO_A_CHECK: u32 = 1 << 13;

/// An estimate, for the planner, of what it costs to number the choices anew.
pub(super) const SETUP_WORK: f64 = 600.0;
/// The same for each node of the plain search, which branches more wisely.
pub(super) const NODE_WORK: f64 = 8.0;

/// Whether the current node is an endgame. The last two pieces are left to the [`tail`].
#[inline(always)]
pub(super) fn applies(stack: &Stack) -> bool {
    stack.layout.narrow_compatible.is_some()
        && tail::missing(stack).is_none_or(|missing| missing > 2)
        && stack.open_choices() as usize <= CHOICES
}

/// The nodes that wait, as a column for each word. The last column holds minus the pieces missing.
#[derive(Default)]
pub(super) struct Endgame {
    columns: [Vec<u32>; WORDS + 1],
    waiting: usize,
}

impl Endgame {
    /// The solutions under the current node.
    pub(super) fn count(&mut self, stack: &Stack, run: &Run) -> Result<u128> {
        let (layout, missing) = (&*stack.layout, tail::missing(stack));
        let numbering = Numbering::new(layout, stack.open());
        match missing {
            Some(missing) if numbering.cliques < missing => Ok(0),
            _ => layout.cpu.vectorise(Search { endgame: self, layout, numbering, missing, run }),
        }
    }

    /// Makes room for two children of each node of a batch.
    #[inline(always)]
    fn reserve(&mut self) {
        let room = self.waiting + 2 * BATCH + LANES;
        if self.columns[0].len() < room {
            self.columns.iter_mut().for_each(|column| column.resize(2 * room, 0));
        }
    }

    /// Adds those of the `lanes` that can still lead to a solution.
    #[inline(always)]
    fn keep<V: Vector, const ANY: bool>(
        &mut self,
        nodes: Nodes<V>,
        lanes: Mask,
        ends: &[u32; WORDS],
    ) {
        let viable = if ANY {
            let mut open = V::splat(0);
            for word in nodes.open {
                open = open | word;
            }
            !open.disjoint(open)
        } else {
            (nodes.cliques(ends) + nodes.minus_missing).disjoint(V::splat(1 << 31))
        } & lanes;
        for word in 0..WORDS {
            nodes.open[word].compress(viable, &mut self.columns[word][self.waiting..]);
        }
        nodes.minus_missing.compress(viable, &mut self.columns[WORDS][self.waiting..]);
        self.waiting += viable.count_ones() as usize;
    }
}

/// One endgame, ready to be played on any vector.
struct Search<'a> {
    endgame: &'a mut Endgame,
    layout: &'a Layout,
    numbering: Numbering,
    /// `None` for any number of pieces.
    missing: Option<usize>,
    run: &'a Run,
}

impl Vectorised for Search<'_> {
    type Output = Result<u128>;

    fn with<V: Vector>(self) -> Result<u128> {
        V::run(
            #[inline(always)]
            || match self.missing {
                Some(missing) => self.search::<V, false>(missing as u32),
                None => self.search::<V, true>(0),
            },
        )
    }
}

impl Search<'_> {
    #[inline(always)]
    fn search<V: Vector, const ANY: bool>(self, missing: u32) -> Result<u128> {
        let Self { endgame, layout, numbering, run, .. } = self;
        let compatible = numbering.compatible::<V>(layout);
        endgame.waiting = 0;
        endgame.reserve();
        // The children of the root are the rows of the table.
        for first in (0..numbering.len).step_by(LANES) {
            let nodes = Nodes::load(
                &compatible[first / 32],
                first % 32,
                V::splat(1u32.wrapping_sub(missing)),
            );
            endgame.keep::<V, ANY>(nodes, !0, &numbering.ends);
        }
        let mut total = if ANY { 1 + numbering.len as u128 } else { 0 };
        let mut batch = [[0; BATCH]; WORDS + 1];
        while endgame.waiting > 0 {
            let mut sums = V::splat(0);
            for _ in 0..BATCHES_TO_A_CHECK {
                let len = endgame.waiting.min(BATCH);
                if len == 0 {
                    break;
                }
                endgame.reserve();
                endgame.waiting -= len;
                for (batch, column) in batch.iter_mut().zip(&mut endgame.columns) {
                    // The lanes past the last node are empty, and so count for nothing.
                    column[endgame.waiting + len..][..LANES].fill(0);
                    batch.copy_from_slice(&column[endgame.waiting..][..BATCH]);
                }
                for first in (0..len).step_by(LANES) {
                    let nodes = Nodes::load(&batch, first, V::load(&batch[WORDS][first..]));
                    let [taken, passed] = nodes.children(&compatible);
                    let lanes = first_lanes(len - first);
                    endgame.keep::<V, ANY>(passed, lanes, &numbering.ends);
                    if ANY {
                        endgame.keep::<V, ANY>(taken, lanes, &numbering.ends);
                    } else {
                        // The last piece may stand on any square that is left.
                        let goes_on = (taken.minus_missing + V::splat(1)).signs();
                        sums = sums + taken.size().without(goes_on);
                        let lanes = lanes & !goes_on.disjoint(goes_on);
                        endgame.keep::<V, ANY>(taken, lanes, &numbering.ends);
                    }
                }
                total += if ANY { len as u128 } else { 0 };
            }
            total += sums.words().map(u128::from).iter().sum::<u128>();
            if endgame.waiting > 0 {
                run.check()?;
            }
        }
        Ok(total)
    }
}
