//! The path from the root to the current node, and the verdict on a node.

use std::sync::Arc;

use super::layout::{Layout, Part};
use super::reach::Reach;
use super::{first_one, insert, ones, population, remove};
use crate::problem::Word;
use crate::run::Work;

/// What examining a node shows.
pub(super) enum Node {
    Dead,
    /// Nothing is open, and every quota and need is met.
    Solved,
    /// The choices to try are in [`Stack::branch`].
    Fork(Fork),
}

#[derive(Clone, Copy)]
pub(super) struct Fork {
    /// Whether every solution has one of the choices. If not, the node goes on without them.
    pub(super) complete: bool,
    /// About `wanted` in `among` solutions have one of them.
    pub(super) wanted: u32,
    pub(super) among: u32,
}

/// The open choices of a mask that are worth branching on.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    /// Lower is better: about how many children there will be.
    score: u32,
    mask: &'a [Part],
    /// Whether to branch on the first of them alone.
    first_only: bool,
    fork: Fork,
}

const COMPLETE: Fork = Fork { complete: true, wanted: 1, among: 1 };

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The bit that was taken to get here.
    pub(super) bit: usize,
    /// Whether the node has given all that it has, but for its children.
    pub(super) spent: bool,
}

/// Each node has a row: its open choices, those still to try, its unmet needs, and its tallies.
pub(super) struct Stack {
    pub(super) layout: Arc<Layout>,
    pub(super) frames: Vec<Frame>,
    rows: Vec<u64>,
    stride: usize,
    reach: Reach,
}

impl Stack {
    pub(super) fn new(layout: &Arc<Layout>) -> Self {
        let stride = 2 * layout.words + layout.need_words + layout.tallies.len();
        let mut stack = Self {
            layout: Arc::clone(layout),
            frames: Vec::new(),
            rows: vec![0; stride],
            stride,
            reach: Reach::default(),
        };
        stack.reset();
        stack
    }

    /// Goes back to the root, with everything open.
    pub(super) fn reset(&mut self) {
        let layout = &*self.layout;
        self.frames.clear();
        self.frames.push(Frame { bit: 0, spent: false });
        let row = &mut self.rows[..self.stride];
        row.fill(0);
        layout.problem.open.ones().for_each(|choice| insert(row, layout.bit(choice)));
        (0..layout.needs.len()).for_each(|need| insert(&mut row[2 * layout.words..], need));
    }

    #[inline(always)]
    fn top(&self) -> usize {
        (self.frames.len() - 1) * self.stride
    }

    #[inline(always)]
    pub(super) fn open(&self) -> &[u64] {
        &self.rows[self.top()..][..self.layout.words]
    }

    #[inline(always)]
    pub(super) fn open_mut(&mut self) -> &mut [u64] {
        let top = self.top();
        &mut self.rows[top..][..self.layout.words]
    }

    #[inline(always)]
    pub(super) fn branch(&self) -> &[u64] {
        &self.rows[self.top() + self.layout.words..][..self.layout.words]
    }

    #[inline(always)]
    pub(super) fn unmet(&self) -> &[u64] {
        &self.rows[self.top() + 2 * self.layout.words..][..self.layout.need_words]
    }

    /// The weight that each tally has so far.
    #[inline(always)]
    pub(super) fn placed(&self) -> &[u64] {
        let tallies = self.layout.tallies.len();
        &self.rows[self.top() + self.stride - tallies..][..tallies]
    }

    /// The solution that the path spells.
    pub(super) fn word(&self) -> Word {
        self.layout.problem.word(self.frames[1..].iter().map(|f| self.layout.choice_of[f.bit]))
    }

    /// Whether the path is a solution, given that the node is not dead.
    pub(super) fn is_satisfied(&self) -> bool {
        let mut tallies = self.layout.tallies.iter().zip(self.placed());
        first_one(self.unmet()).is_none() && tallies.all(|(tally, &placed)| placed >= tally.least)
    }

    /// Rules a bit out for this node.
    #[inline(always)]
    pub(super) fn close(&mut self, bit: usize) {
        let top = self.top();
        remove(&mut self.rows[top..], bit);
        remove(&mut self.rows[top + self.layout.words..], bit);
    }

    /// Enters the child that takes `bit`. This node goes on without it afterwards.
    #[inline(always)]
    pub(super) fn descend(&mut self, bit: usize) {
        self.close(bit);
        let (layout, top, stride) = (&*self.layout, self.top(), self.stride);
        let (words, need_words) = (layout.words, layout.need_words);
        if self.rows.len() < top + 2 * stride {
            self.rows.resize(top + 2 * stride, 0);
        }
        self.frames.push(Frame { bit, spent: false });
        let (parent, child) = self.rows[top..top + 2 * stride].split_at_mut(stride);
        let (open, child) = child.split_at_mut(words);
        let (branch, child) = child.split_at_mut(words);
        let (unmet, placed) = child.split_at_mut(need_words);
        let spared = &layout.spares[bit * words..][..words];
        for word in 0..words {
            (open[word], branch[word]) = (parent[word] & spared[word], 0);
        }
        let met = &layout.meets[bit * need_words..][..need_words];
        for word in 0..need_words {
            unmet[word] = parent[2 * words + word] & !met[word];
        }
        placed.copy_from_slice(&parent[2 * words + need_words..]);
        for &(index, weight) in &layout.weights[bit] {
            placed[index] += weight;
            let tally = &layout.tallies[index];
            if placed[index] >= tally.most {
                tally.members.iter().for_each(|part| open[part.word as usize] &= !part.bits);
            }
        }
    }

    /// Finds out whether the node can still be solved, and where its options are fewest.
    #[inline(always)]
    pub(super) fn examine(&mut self) -> Node {
        let (layout, top) = (&*self.layout, self.top());
        let (open, row) = self.rows[top..top + self.stride].split_at_mut(layout.words);
        let (branch, row) = row.split_at_mut(layout.words);
        let (unmet, placed) = row.split_at(layout.need_words);

        if let Some(purses) = &layout.purses {
            let left =
                purses.iter().map(|&t| layout.tallies[t].most.saturating_sub(placed[t])).sum();
            if !self.reach.suffices(layout, self.frames.len() - 1, left, open, unmet) {
                return Node::Dead;
            }
        }
        let fork = Fork { complete: false, wanted: 1, among: 4 };
        let mut best = Candidate { score: u32::MAX, mask: &[], first_only: true, fork };
        for (tally, &placed) in layout.tallies.iter().zip(placed) {
            if placed > tally.most {
                return Node::Dead;
            }
            if placed < tally.least {
                match shortfall(tally, (tally.least - placed) as u32, open) {
                    None => return Node::Dead,
                    Some(candidate) if candidate.score < best.score => best = candidate,
                    Some(_) => {}
                }
            }
        }
        for need in ones(unmet) {
            let mask = &layout.needs[need];
            match overlap(mask, open) {
                0 => return Node::Dead,
                score if score < best.score => {
                    best = Candidate { score, mask, first_only: false, fork: COMPLETE };
                }
                _ => {}
            }
        }

        branch.fill(0);
        for part in best.mask {
            branch[part.word as usize] = open[part.word as usize] & part.bits;
        }
        if best.first_only {
            let pool = if best.mask.is_empty() { &*open } else { &*branch };
            let Some(first) = first_one(pool) else { return Node::Solved };
            branch.fill(0);
            insert(branch, first);
        }
        Node::Fork(best.fork)
    }

    /// What the last node cost.
    #[inline(always)]
    pub(super) fn take_work(&mut self) -> Work {
        self.layout.node_work + std::mem::take(&mut self.reach.work)
    }

    pub(super) fn open_choices(&self) -> u32 {
        population(self.open())
    }
}

#[inline(always)]
fn overlap(mask: &[Part], open: &[u64]) -> u32 {
    mask.iter().map(|part| (open[part.word as usize] & part.bits).count_ones()).sum()
}

/// Where to branch for a tally that lacks `missing`, or `None` if its cliques cannot give that.
#[inline(always)]
fn shortfall<'a>(
    tally: &'a super::layout::Tally,
    missing: u32,
    open: &[u64],
) -> Option<Candidate<'a>> {
    let loners = overlap(&tally.loners, open);
    let (mut capacity, mut among) = (loners * tally.heaviest, loners);
    // The smallest clique that is not empty, as its size less 1 above the index of its last part.
    let mut smallest = u64::MAX;
    let mut size = 0;
    for (index, part) in tally.cliques.iter().enumerate() {
        size += (open[part.word as usize] & part.bits).count_ones();
        if part.weight != 0 {
            capacity += if size == 0 { 0 } else { part.weight };
            smallest = smallest.min(u64::from(size.wrapping_sub(1)) << 32 | index as u64);
            among += std::mem::take(&mut size);
        }
    }
    let slack = capacity.checked_sub(missing)?;

    let (size, weight, mask) = if loners > 0 {
        (1, tally.heaviest, &tally.loners[..])
    } else {
        let last = smallest as u32 as usize;
        let first = tally.cliques[..last].iter().rposition(|part| part.weight != 0);
        let mask = &tally.cliques[first.map_or(0, |before| before + 1)..=last];
        ((smallest >> 32) as u32 + 1, tally.cliques[last].weight, mask)
    };
    let first_only = loners > 0;
    Some(if slack < weight {
        Candidate { score: size, mask, first_only, fork: COMPLETE }
    } else if missing == 1 {
        Candidate { score: among, mask: &tally.members, first_only: false, fork: COMPLETE }
    } else {
        let fork = Fork { complete: false, wanted: missing * size, among: among * weight };
        Candidate { score: (among + 1).saturating_sub(missing).max(2), mask, first_only, fork }
    })
}
