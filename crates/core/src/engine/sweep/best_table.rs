//! One bucket of states, each with only its best amount, the number of ways to that, and one of those ways.

use std::hint::select_unpredictable;

use super::key::Key;
use super::schedule::Transition;
use super::states::{State, States};
use super::step::Step;
use super::table::{Bucket, CHECK_EVERY, EXTRA_WORDS, Fold, Shape, lengthen};
use crate::model::Result;
use crate::runtime::{Lease, Run};

/// The cost of the amount 0, where higher amounts are better.
const HIGHEST: u32 = 1 << 31;

/// The cost of an amount, and the amount of a cost.
pub(super) fn flipped(number: u32, maximise: bool) -> u32 {
    if maximise { HIGHEST - number } else { number }
}

/// The rows are written afresh at each step.
pub(super) struct BestTable<'a, const WORDS: usize> {
    shape: Shape,
    /// There are `len`, from place 1.
    states: Vec<State<WORDS>>,
    len: usize,
    rows: Vec<u64>,
    /// What a step works in.
    next: Vec<State<WORDS>>,
    next_rows: Vec<u64>,
    slots: Vec<u32>,
    /// The states that the lease covers.
    room: usize,
    lease: Lease,
    run: &'a Run,
}

impl<'a, const WORDS: usize> BestTable<'a, WORDS> {
    fn reserve(&mut self, states: usize) -> Result<()> {
        if states > self.room {
            let room = states + states / 8;
            let each = States::<WORDS>::BYTES + size_of::<State<WORDS>>() + 16 * self.shape.words();
            // Places in `slots` have 32 bits.
            let more = if room < u32::MAX as usize { room - self.room } else { usize::MAX };
            self.lease.grow(more.saturating_mul(each))?;
            lengthen(&mut self.states, room + 2, State::BLANK);
            lengthen(&mut self.next, room + 2, State::BLANK);
            lengthen(&mut self.rows, room * self.shape.words(), 0);
            lengthen(&mut self.next_rows, room * self.shape.words(), 0);
            self.room = room;
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> Bucket<'a, WORDS> for BestTable<'a, WORDS> {
    fn new(shape: Shape, _: Option<usize>, run: &'a Run) -> Result<Self> {
        let (states, len, rows, next, next_rows, slots, room) = Default::default();
        let lease = run.memory().lease(0)?;
        Ok(Self { shape, states, len, rows, next, next_rows, slots, room, lease, run })
    }

    fn len(&self) -> usize {
        self.len
    }

    fn clear(&mut self, states: usize) -> Result<()> {
        self.len = 0;
        self.reserve(states)
    }

    #[inline(always)]
    fn push(&mut self, key: Key<WORDS>, words: &[u64], limbs: usize) {
        let start = self.len * self.shape.words();
        let (ways, extra) = self.rows[start..][..self.shape.words()].split_at_mut(self.shape.limbs);
        ways[self.shape.limbs - 1] = 0;
        ways[..limbs].copy_from_slice(&words[..limbs]);
        extra.copy_from_slice(&words[limbs..]);
        self.len += 1;
        self.states[self.len] = State { key, row: start };
    }

    #[inline(always)]
    fn states(&self) -> impl Iterator<Item = (&Key<WORDS>, &[u64])> {
        let states = self.states.iter().skip(1).take(self.len);
        states.map(|state| (&state.key, &self.rows[state.row..][..self.shape.words()]))
    }

    #[inline(always)]
    fn step(&mut self, transition: &Transition, _: usize) -> Result<()> {
        if self.len == 0 {
            return Ok(());
        }
        self.reserve(2 * self.len)?;
        let (step, limbs) = (Step::<WORDS>::new(transition), self.shape.limbs);
        let maximise = self.shape.fold == Fold::Best { maximise: true };
        let (weight, poorest) = match maximise {
            true => ((transition.weight as u32).wrapping_neg(), transition.least),
            false => (transition.weight as u32, transition.most),
        };
        let highest_cost = flipped(poorest.min(HIGHEST as usize) as u32, maximise);
        let mut next = States::new(&mut self.slots, &mut self.next, 2 * self.len);
        for taken in [false, true] {
            for some in self.states[1..=self.len].chunks(CHECK_EVERY) {
                self.run.check()?;
                for &State { key, row } in some {
                    let from = &self.rows[row..][..limbs + EXTRA_WORDS];
                    let cost =
                        ((from[limbs] >> 32) as u32).wrapping_add(if taken { weight } else { 0 });
                    if (!taken || step.is_open(&key))
                        && cost <= highest_cost
                        && let Some(key) = step.after(key, taken)
                    {
                        let (row, is_new) = next.enter(key, next.len() * from.len());
                        merge(&mut self.next_rows[row..][..from.len()], is_new, from, cost, taken);
                    }
                }
            }
        }
        self.len = next.len();
        std::mem::swap(&mut self.states, &mut self.next);
        std::mem::swap(&mut self.rows, &mut self.next_rows);
        Ok(())
    }
}

/// Takes the ways of one row into another, which holds anything if it `is_new`.
#[inline(always)]
fn merge(to: &mut [u64], is_new: bool, from: &[u64], cost: u32, taken: bool) {
    let (Some((ways, [rank, trail])), Some((more, &[tie, way]))) =
        (to.split_last_chunk_mut(), from.split_last_chunk())
    else {
        unreachable!("a row has its extra words")
    };
    let old = select_unpredictable(is_new, u64::MAX, *rank);
    let tie = (tie as u32 + u32::from(taken)).wrapping_mul(0x9e37_79b1) >> 1;
    let new = u64::from(cost) << 32 | u64::from(tie);
    let mask = |is_kept: bool| u64::from(is_kept).wrapping_neg();
    let (keeps_old, keeps_new, mut carry) =
        (mask(old >> 32 <= new >> 32), mask(new >> 32 <= old >> 32), false);
    for (limb, more) in ways.iter_mut().zip(more) {
        (*limb, carry) = (*limb & keeps_old).carrying_add(more & keeps_new, carry);
    }
    let way = way >> 32 << 32 | u64::from((way as u32) << 1 | u32::from(taken));
    (*rank, *trail) = select_unpredictable(new < old, (new, way), (old, *trail));
}
