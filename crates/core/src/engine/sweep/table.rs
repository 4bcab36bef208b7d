//! One bucket of states on its way through a batch of steps.

use super::automaton::{DEAD, STATES};
use super::schedule::{Bits, Transition};
use crate::model::Result;
use crate::runtime::{Lease, Run};

pub(super) type Key<const WORDS: usize> = [u64; WORDS];

/// The form of a row of counts: a cell for each amount from `least` on, each of `limbs` words,
/// the lowest first. The layer sees to it that no cell overflows.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) least: usize,
    pub(super) cells: usize,
    pub(super) limbs: usize,
}

impl Shape {
    pub(super) fn words(self) -> usize {
        self.cells * self.limbs
    }

    /// Where the cell of an amount starts, within the bounds of the row.
    pub(super) fn offset(self, amount: usize) -> usize {
        amount.saturating_sub(self.least).min(self.cells) * self.limbs
    }
}

#[derive(Clone, Copy)]
struct State<const WORDS: usize> {
    key: Key<WORDS>,
    /// Where its row starts. A state that merges with no other keeps its row from step to step.
    row: usize,
}

/// States with their rows.
pub(super) struct Table<'a, const WORDS: usize> {
    shape: Shape,
    states: Vec<State<WORDS>>,
    next: Vec<State<WORDS>>,
    /// Open addressing: places in `next`, from 1.
    slots: Vec<u32>,
    rows: Vec<u64>,
    free_rows: Vec<usize>,
    /// The states that the buffers have room for, and that the lease covers.
    room: usize,
    lease: Lease,
    full: Option<usize>,
    run: &'a Run,
}

impl<'a, const WORDS: usize> Table<'a, WORDS> {
    pub(super) fn new(shape: Shape, full: Option<usize>, run: &'a Run) -> Result<Self> {
        let (states, next, slots, rows, free_rows) = Default::default();
        Ok(Self {
            shape,
            states,
            next,
            slots,
            rows,
            free_rows,
            room: 0,
            lease: run.memory().lease(0)?,
            full,
            run,
        })
    }

    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.rows.clear();
        self.free_rows.clear();
    }

    /// Makes room for so many states, if the memory limit allows.
    pub(super) fn reserve(&mut self, states: usize) -> Result<()> {
        if states > self.room {
            let room = states + states / 8;
            let each =
                2 * size_of::<State<WORDS>>() + 4 * size_of::<u32>() + 8 * (self.shape.words() + 1);
            // Places in `slots` have 32 bits.
            let more = if room < u32::MAX as usize { room - self.room } else { usize::MAX };
            self.lease.grow(more.saturating_mul(each))?;
            self.states.reserve_exact(room - self.states.len());
            self.next.reserve_exact(room);
            self.rows.reserve_exact(room * self.shape.words() - self.rows.len());
            self.room = room;
        }
        Ok(())
    }

    /// Adds a state. Its row may have fewer cells, and narrower ones.
    #[inline(always)]
    pub(super) fn push(&mut self, key: Key<WORDS>, cells: &[u64], limbs: usize) {
        let row = self.rows.len();
        if limbs == self.shape.limbs {
            self.rows.extend_from_slice(cells);
        } else {
            for cell in cells.chunks(limbs) {
                self.rows.extend(
                    cell.iter().copied().chain(std::iter::repeat(0)).take(self.shape.limbs),
                );
            }
        }
        self.rows.resize(row + self.shape.words(), 0);
        self.states.push(State { key, row });
    }

    #[inline(always)]
    pub(super) fn states(&self) -> impl Iterator<Item = (&Key<WORDS>, &[u64])> {
        self.states.iter().map(|state| (&state.key, &self.rows[state.row..][..self.shape.words()]))
    }

    /// Decides one choice: each state goes on without it, and where it can, also with it.
    /// `least` is the least amount that was viable before.
    #[inline(always)]
    pub(super) fn step(&mut self, step: &Transition, least: usize) -> Result<()> {
        self.reserve(2 * self.states.len())?;
        let shape = self.shape;
        let [closed, sets, due, released] =
            [&step.closed, &step.sets, &step.due, &step.released].map(narrow::<WORDS>);
        // The cells that stay viable without the choice, and those that do so with it.
        let kept = shape.offset(step.least)..shape.words();
        let end = shape.offset((step.most + 1).saturating_sub(step.weight));
        let raised = shape.offset(step.least.saturating_sub(step.weight)).min(end)..end;
        // Of those, the cells that still have room for more.
        let roomy = self.full.map(|full| {
            raised.start..shape.offset(full.saturating_sub(step.weight)).clamp(raised.start, end)
        });
        let has_rules = due != [0; WORDS] || !step.counters.is_empty() || !step.automata.is_empty();
        let finish = |mut key: Key<WORDS>, taken: bool| {
            let viable = !has_rules || keeps_rules(&mut key, step, taken);
            viable.then(|| std::array::from_fn(|word| key[word] & !released[word]))
        };

        self.slots.clear();
        self.slots.resize((4 * self.states.len()).next_power_of_two(), 0);
        for number in 0..self.states.len() {
            let State { key, row } = self.states[number];
            if number % (1 << 16) == 0 {
                self.run.check()?;
            }
            // The row is read for the choice before it is handed on, and perhaps added to.
            if (0..WORDS).all(|word| key[word] & closed[word] == 0)
                && any(&self.rows[row..][raised.clone()])
                && let Some(key) = finish(std::array::from_fn(|word| key[word] | sets[word]), true)
            {
                // Full placements have no future to tell apart, so they all share one state.
                let is_full = roomy.clone().is_some_and(|roomy| !any(&self.rows[row..][roomy]));
                let key = if is_full { [0; WORDS] } else { key };
                let target = match self.find(&key) {
                    Ok(target) => target,
                    Err(slot) => {
                        let fresh = self.fresh_row();
                        self.insert(slot, key, fresh)
                    }
                };
                self.add(
                    target + raised.start + step.weight * shape.limbs,
                    row + raised.start,
                    raised.len(),
                );
            }
            let viable = step.least == least || any(&self.rows[row..][kept.clone()]);
            match finish(key, false).filter(|_| viable).map(|key| (key, self.find(&key))) {
                Some((key, Err(slot))) => drop(self.insert(slot, key, row)),
                Some((_, Ok(target))) => {
                    self.add(target + kept.start, row + kept.start, kept.len());
                    self.free_rows.push(row);
                }
                None => self.free_rows.push(row),
            }
        }
        std::mem::swap(&mut self.states, &mut self.next);
        self.next.clear();
        Ok(())
    }

    /// The row of the next state with this key, or else the slot where it belongs.
    #[inline(always)]
    fn find(&self, key: &Key<WORDS>) -> Result<usize, usize> {
        let mask = self.slots.len() - 1;
        let mut slot = (hash(key) >> 32) as usize & mask;
        while let Some(place) = self.slots[slot].checked_sub(1) {
            let state = &self.next[place as usize];
            if state.key == *key {
                return Ok(state.row);
            }
            slot = (slot + 1) & mask;
        }
        Err(slot)
    }

    #[inline(always)]
    fn insert(&mut self, slot: usize, key: Key<WORDS>, row: usize) -> usize {
        self.next.push(State { key, row });
        self.slots[slot] = self.next.len() as u32;
        row
    }

    #[inline(always)]
    fn fresh_row(&mut self) -> usize {
        let words = self.shape.words();
        let Some(row) = self.free_rows.pop() else {
            self.rows.resize(self.rows.len() + words, 0);
            return self.rows.len() - words;
        };
        self.rows[row..][..words].fill(0);
        row
    }

    /// Adds whole cells of one row to those of another.
    #[inline(always)]
    fn add(&mut self, to: usize, from: usize, words: usize) {
        let [to, from] =
            self.rows.get_disjoint_mut([to..to + words, from..from + words]).expect("two rows");
        match self.shape.limbs {
            1 => to.iter_mut().zip(from).for_each(|(to, from)| *to += *from),
            2 => {
                for (to, from) in to.as_chunks_mut::<2>().0.iter_mut().zip(from.as_chunks::<2>().0)
                {
                    let (low, carry) = to[0].overflowing_add(from[0]);
                    *to = [low, to[1] + from[1] + u64::from(carry)];
                }
            }
            _ => {
                let mut carry = false;
                to.iter_mut()
                    .zip(from)
                    .for_each(|(to, from)| (*to, carry) = to.carrying_add(*from, carry));
                debug_assert!(!carry);
            }
        }
    }
}

/// Brings the sums and automata of a key up to date, and says whether they and the needs are in order.
#[inline(always)]
fn keeps_rules<const WORDS: usize>(key: &mut Key<WORDS>, step: &Transition, taken: bool) -> bool {
    (0..WORDS).all(|word| step.due[word] & !key[word] == 0)
        && step.counters.iter().all(|counter| {
            let (word, mask) = (&mut key[counter.field.word], counter.field.mask);
            let sum =
                ((*word & mask) >> mask.trailing_zeros()) + if taken { counter.weight } else { 0 };
            *word = *word & !mask | sum << mask.trailing_zeros();
            counter.viable.contains(&sum)
        })
        && step.automata.iter().all(|(field, transitions)| {
            let (word, shift) = (&mut key[field.word], field.mask.trailing_zeros());
            let state =
                transitions[usize::from(taken)][((*word & field.mask) >> shift) as usize % STATES];
            *word = *word & !field.mask | u64::from(state) << shift;
            state != DEAD
        })
}

pub(super) fn narrow<const WORDS: usize>(bits: &Bits) -> Key<WORDS> {
    std::array::from_fn(|word| bits[word])
}

/// Whether any cell is above 0. The highest are the likeliest to be.
#[inline(always)]
fn any(cells: &[u64]) -> bool {
    cells.iter().rev().any(|&word| word != 0)
}

/// All its bits are well mixed.
#[inline(always)]
pub(super) fn hash<const WORDS: usize>(key: &Key<WORDS>) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
