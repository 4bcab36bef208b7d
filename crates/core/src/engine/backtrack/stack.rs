//! The path from the root to the current node, and the verdict on a node.

use std::sync::Arc;

use standoff_simd::bits::{first_one, insert, ones, population, remove};

use super::cut::Subtree;
use super::cut::cover_bound::CoverBound;
use super::layout::{CardinalityBits, Layout, MaskWord};
use crate::problem::propagation::Demand;
use crate::problem::{Problem, Propagator, Selection};
use crate::runtime::Work;

/// What examining a node shows.
pub(super) enum Node {
    Dead,
    /// Nothing is open, and every cardinality constraint and clause is met.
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
struct Branch<'a> {
    /// Lower is better: about how many children there will be.
    score: u32,
    mask: &'a [MaskWord],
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

/// Each node has a row: its open choices, those still to try, its unmet clauses, and its cardinality
/// constraints.
#[derive(Clone)]
pub(super) struct Stack {
    pub(super) layout: Arc<Layout>,
    pub(super) frames: Vec<Frame>,
    rows: Vec<u64>,
    row_words: usize,
    /// Where there are ceilings, the bits on the path to each node.
    paths: Vec<u64>,
    cover_bound: CoverBound,
    propagator: Option<Propagator>,
}

impl Stack {
    pub(super) fn new(layout: &Arc<Layout>) -> Self {
        let row_words = 2 * layout.words + layout.clause_words + layout.cardinalities.len();
        let mut stack = Self {
            layout: Arc::clone(layout),
            frames: Vec::new(),
            rows: vec![0; row_words],
            row_words,
            paths: vec![0; layout.words],
            cover_bound: CoverBound::default(),
            propagator: layout.propagator.clone(),
        };
        stack.reset();
        stack
    }

    /// Goes back to the root, with everything open.
    pub(super) fn reset(&mut self) {
        let layout = &*self.layout;
        self.frames.clear();
        self.frames.push(Frame { bit: 0, spent: false });
        let row = &mut self.rows[..self.row_words];
        row.fill(0);
        layout.problem.open.ones().for_each(|choice| insert(row, layout.bit(choice)));
        (0..layout.clauses.len()).for_each(|clause| insert(&mut row[2 * layout.words..], clause));
    }

    /// Makes a subtree the current node, with nothing left to do above it.
    pub(super) fn enter(&mut self, subtree: &Subtree) {
        let layout = Arc::clone(&self.layout);
        self.reset();
        let (_, tree) = layout.to_cut();
        for choice in subtree.taken(tree) {
            self.frames.iter_mut().rev().take(1).for_each(|frame| frame.spent = true);
            self.descend(layout.bit(choice));
        }
        subtree.closed(tree).for_each(|choice| self.close(layout.bit(choice)));
    }

    #[inline(always)]
    fn top(&self) -> usize {
        (self.frames.len() - 1) * self.row_words
    }

    #[inline(always)]
    pub(super) fn open(&self) -> &[u64] {
        &self.rows[self.top()..][..self.layout.words]
    }

    #[inline(always)]
    pub(super) fn branch(&self) -> &[u64] {
        &self.rows[self.top() + self.layout.words..][..self.layout.words]
    }

    #[inline(always)]
    pub(super) fn unmet(&self) -> &[u64] {
        &self.rows[self.top() + 2 * self.layout.words..][..self.layout.clause_words]
    }

    /// The weight that each cardinality constraint has so far.
    #[inline(always)]
    pub(super) fn placed(&self) -> &[u64] {
        let cardinalities = self.layout.cardinalities.len();
        &self.rows[self.top() + self.row_words - cardinalities..][..cardinalities]
    }

    /// The solution that the path spells.
    pub(super) fn selection(&self) -> Selection {
        self.layout.problem.selection(self.frames[1..].iter().map(|f| self.layout.choice_of[f.bit]))
    }

    /// Whether the path is a solution, given that the node is not dead.
    pub(super) fn is_satisfied(&mut self) -> bool {
        let mut cardinalities = self.layout.cardinalities.iter().zip(self.placed());
        let is_full = first_one(self.unmet()).is_none()
            && cardinalities.all(|(cardinality, &placed)| placed >= cardinality.least);
        let (path, end) =
            (self.frames[1..].iter().map(|frame| frame.bit), self.top() + self.row_words);
        let placed = &self.rows[end - self.layout.cardinalities.len()..end];
        is_full && self.propagator.as_mut().is_none_or(|rules| rules.accepts(path, placed))
    }

    /// The solutions under the current node.
    pub(super) fn remainder(&self) -> Problem {
        let (layout, path) = (&self.layout, self.frames[1..].iter().map(|frame| frame.bit));
        let mut closed = layout.problem.open.clone();
        path.clone().chain(ones(self.open())).for_each(|bit| closed.remove(layout.choice_of[bit]));
        layout.problem.restrict(path.map(|bit| layout.choice_of[bit]), closed.ones())
    }

    /// Whether the blockers are all placed, and leave a plain problem.
    #[inline(always)]
    pub(super) fn is_past_blockers(&self) -> bool {
        self.propagator.as_ref().is_some_and(|rules| rules.is_past_blockers(self.open()))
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
        let (layout, top, row_words) = (&*self.layout, self.top(), self.row_words);
        let (words, clause_words) = (layout.words, layout.clause_words);
        if self.rows.len() < top + 2 * row_words {
            self.rows.resize(top + 2 * row_words, 0);
        }
        self.frames.push(Frame { bit, spent: false });
        let (parent, child) = self.rows[top..top + 2 * row_words].split_at_mut(row_words);
        let (open, child) = child.split_at_mut(words);
        let (branch, child) = child.split_at_mut(words);
        let (unmet, placed) = child.split_at_mut(clause_words);
        let kept_open = &layout.compatible[bit * words..][..words];
        for word in 0..words {
            (open[word], branch[word]) = (parent[word] & kept_open[word], 0);
        }
        let met = layout.cover.met_by(bit);
        for word in 0..clause_words {
            unmet[word] = parent[2 * words + word] & !met[word];
        }
        if let Some(ceilings) = layout.ceilings.get(bit) {
            let start = (self.frames.len() - 1) * words;
            self.paths.resize(self.paths.len().max(start + words), 0);
            let (before, path) = self.paths[start - words..start + words].split_at_mut(words);
            path.iter_mut().zip(before).for_each(|(word, before)| *word = *before);
            insert(path, bit);
            close_full(ceilings, path, open);
        }
        placed.copy_from_slice(&parent[2 * words + clause_words..]);
        for &(index, weight) in &layout.weights[bit] {
            placed[index] += weight;
            let cardinality = &layout.cardinalities[index];
            if placed[index] >= cardinality.most {
                cardinality.members.iter().for_each(|word| open[word.index as usize] &= !word.bits);
            }
        }
    }

    /// Applies the bound on covers and the rules on attacks, which may close choices. Tells what those
    /// rules want next, unless the node is dead.
    #[inline(always)]
    fn propagate(&mut self) -> Option<Option<Demand>> {
        let (layout, top) = (&*self.layout, self.top());
        let (open, row) = self.rows[top..top + self.row_words].split_at_mut(layout.words);
        let (unmet, placed) = row[layout.words..].split_at(layout.clause_words);

        let room = |number: usize| layout.cardinalities[number].most.saturating_sub(placed[number]);
        if let Some(left) = layout.cover.left(room)
            && !self.cover_bound.suffices(&layout.cover, self.frames.len() - 1, left, open, unmet)
        {
            return None;
        }
        let path = self.frames[1..].iter().map(|frame| frame.bit);
        self.propagator.as_mut().map_or(Ok(None), |rules| rules.propagate(path, placed, open)).ok()
    }

    /// Whether [`Self::examine`] would find the node dead, for a search whose order is fixed.
    #[inline(always)]
    pub(super) fn is_dead(&mut self) -> bool {
        if self.propagate().is_none() {
            return true;
        }
        let open = self.open();
        for (cardinality, &placed) in self.layout.cardinalities.iter().zip(self.placed()) {
            if placed > cardinality.most
                || placed < cardinality.least
                    && u64::from(capacity(cardinality, open)) < cardinality.least - placed
            {
                return true;
            }
        }
        ones(self.unmet()).any(|clause| overlap(&self.layout.clauses[clause], open) == 0)
    }

    /// Finds out whether the node can still be solved, and where its options are fewest.
    #[inline(always)]
    pub(super) fn examine(&mut self) -> Node {
        let Some(demand) = self.propagate() else { return Node::Dead };
        let (layout, top) = (&*self.layout, self.top());
        let (open, row) = self.rows[top..top + self.row_words].split_at_mut(layout.words);
        let (branch, row) = row.split_at_mut(layout.words);
        let (unmet, placed) = row.split_at(layout.clause_words);

        let fork = Fork { complete: false, wanted: 1, among: 4 };
        let mut best = Branch { score: u32::MAX, mask: &[], first_only: true, fork };
        for (cardinality, &placed) in layout.cardinalities.iter().zip(placed) {
            if placed > cardinality.most {
                return Node::Dead;
            }
            if placed < cardinality.least {
                match shortfall(cardinality, (cardinality.least - placed) as u32, open) {
                    None => return Node::Dead,
                    Some(branch_here) if branch_here.score < best.score => best = branch_here,
                    Some(_) => {}
                }
            }
        }
        for clause in ones(unmet) {
            let mask = &layout.clauses[clause];
            match overlap(mask, open) {
                0 => return Node::Dead,
                score if score < best.score => {
                    best = Branch { score, mask, first_only: false, fork: COMPLETE };
                }
                _ => {}
            }
        }

        let fork = match demand {
            Some(Demand::OneOf(options)) => (options < best.score).then_some(COMPLETE),
            Some(Demand::Blockers) => Some(Fork { complete: false, wanted: 1, among: 1 }),
            None => None,
        };
        if let Some((fork, rules)) = fork.zip(self.propagator.as_ref()) {
            (0..branch.len()).for_each(|word| branch[word] = open[word] & rules.options()[word]);
            // Another rule may have closed all that one demands.
            return if fork.complete && first_one(branch).is_none() {
                Node::Dead
            } else {
                Node::Fork(fork)
            };
        }
        branch.fill(0);
        for word in best.mask {
            branch[word.index as usize] = open[word.index as usize] & word.bits;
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
        let rules = self.propagator.as_mut().map_or(0, Propagator::take_work);
        self.layout.node_work + std::mem::take(&mut self.cover_bound.work) + rules
    }

    pub(super) fn open_choices(&self) -> u32 {
        population(self.open())
    }
}

/// Closes the members of those ceilings that a path has filled.
#[inline(always)]
fn close_full(ceilings: &[MaskWord], path: &[u64], open: &mut [u64]) {
    let (mut first, mut held) = (0, 0);
    for (place, word) in ceilings.iter().enumerate() {
        held += (path[word.index as usize] & word.bits).count_ones();
        if word.weight != 0 {
            let is_full = if held >= word.weight { u64::MAX } else { 0 };
            ceilings[first..=place]
                .iter()
                .for_each(|it| open[it.index as usize] &= !(it.bits & is_full));
            (first, held) = (place + 1, 0);
        }
    }
}

#[inline(always)]
fn overlap(mask: &[MaskWord], open: &[u64]) -> u32 {
    mask.iter().map(|word| (open[word.index as usize] & word.bits).count_ones()).sum()
}

/// The most weight that the open members of a cardinality constraint can add to it.
#[inline(always)]
fn capacity(cardinality: &CardinalityBits, open: &[u64]) -> u32 {
    let (mut capacity, mut members) =
        (overlap(&cardinality.singles, open) * cardinality.heaviest, 0);
    for word in &cardinality.cliques {
        members |= open[word.index as usize] & word.bits;
        capacity += u32::from(members != 0) * word.weight;
        members = if word.weight == 0 { members } else { 0 };
    }
    capacity
}

/// Where to branch for a cardinality constraint that lacks `missing`, or `None` if its cliques cannot
/// give that.
#[inline(always)]
fn shortfall<'a>(
    cardinality: &'a CardinalityBits,
    missing: u32,
    open: &[u64],
) -> Option<Branch<'a>> {
    let singles = overlap(&cardinality.singles, open);
    let (mut capacity, mut among) = (singles * cardinality.heaviest, singles);
    // The smallest clique that is not empty, as its size less 1 above the index of its last word.
    let mut smallest = u64::MAX;
    let mut size = 0;
    for (index, word) in cardinality.cliques.iter().enumerate() {
        size += (open[word.index as usize] & word.bits).count_ones();
        if word.weight != 0 {
            capacity += if size == 0 { 0 } else { word.weight };
            smallest = smallest.min(u64::from(size.wrapping_sub(1)) << 32 | index as u64);
            among += std::mem::take(&mut size);
        }
    }
    let slack = capacity.checked_sub(missing)?;

    let (size, weight, mask) = if singles > 0 {
        (1, cardinality.heaviest, &cardinality.singles[..])
    } else {
        let last = smallest as u32 as usize;
        let first = cardinality.cliques[..last].iter().rposition(|word| word.weight != 0);
        let mask = &cardinality.cliques[first.map_or(0, |before| before + 1)..=last];
        ((smallest >> 32) as u32 + 1, cardinality.cliques[last].weight, mask)
    };
    let first_only = singles > 0;
    Some(if slack < weight {
        Branch { score: size, mask, first_only, fork: COMPLETE }
    } else if missing == 1 {
        Branch { score: among, mask: &cardinality.members, first_only: false, fork: COMPLETE }
    } else {
        let fork = Fork { complete: false, wanted: missing * size, among: among * weight };
        Branch { score: (among + 1).saturating_sub(missing).max(2), mask, first_only, fork }
    })
}
