//! One bucket of states on its way through a batch of steps.
//!
//! A step first works on the keys alone, and lists what is to be done to the rows. It then goes
//! through those lists, in loops that hardly branch.

use std::ops::Range;

use standoff_simd::Cpu;

use super::key::Key;
use super::schedule::Transition;
use super::states::{State, States};
use super::step::Step;
use crate::model::Result;
use crate::runtime::{Lease, Run};

/// A bucket has about a thousand states, unless the problem leaves no bits to spread them by.
pub(super) const CHECK_EVERY: usize = 1 << 16;

/// Under [`Fold::Best`], the words of a row that follow its number of ways.
///
/// The high half of the first is a cost, which is lower for a better amount. Its low half is a hash of the
/// decisions, so that ties fall the same way on any number of threads. The second is the trail: its low half
/// has a bit for each of the latest decisions, and its high half is the caller's.
pub(super) const EXTRA_WORDS: usize = 2;

/// What a state keeps of the ways that lead to it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fold {
    /// Their number, for each amount.
    Counts,
    /// One cell for those with the best amount, and [`EXTRA_WORDS`].
    Best { maximise: bool },
}

/// The form of a row of counts: a cell for each amount from `least` on, each of `limbs` words,
/// the lowest first. The layer sees to it that no cell overflows.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) least: usize,
    pub(super) cells: usize,
    pub(super) limbs: usize,
    pub(super) fold: Fold,
}

impl Shape {
    pub(super) fn words(self) -> usize {
        self.cells * self.limbs + if self.fold == Fold::Counts { 0 } else { EXTRA_WORDS }
    }

    /// Where the cell of an amount starts, within the bounds of the row.
    pub(super) fn offset(self, amount: usize) -> usize {
        amount.saturating_sub(self.least).min(self.cells) * self.limbs
    }
}

/// States with their rows, on their way through a batch.
pub(super) trait Bucket<'a, const WORDS: usize>: Sized {
    /// `full` is the amount after which nothing can be taken.
    fn new(shape: Shape, full: Option<usize>, run: &'a Run) -> Result<Self>;

    fn len(&self) -> usize;

    /// Empties it, and makes room for so many states.
    fn clear(&mut self, states: usize) -> Result<()>;

    /// Adds a state. Its row may have fewer cells, of one limb less.
    fn push(&mut self, key: Key<WORDS>, row: &[u64], limbs: usize);

    fn states(&self) -> impl Iterator<Item = (&Key<WORDS>, &[u64])>;

    /// Decides one choice: each state goes on without it, and where it can, also with it.
    /// `least` is the least amount that was viable before.
    fn step(&mut self, transition: &Transition, least: usize) -> Result<()>;
}

/// States with their counts. A state that merges with no other keeps its row from step to step.
pub(super) struct Table<'a, const WORDS: usize> {
    shape: Shape,
    /// There are `len`, from place 1.
    states: Vec<State<WORDS>>,
    len: usize,
    rows: Vec<u64>,
    /// Where the rows that have been used end, and those of them that are free again.
    used: usize,
    free_rows: Vec<usize>,
    /// What a step works in.
    next: Vec<State<WORDS>>,
    slots: Vec<u32>,
    open: Vec<State<WORDS>>,
    copies: Vec<[usize; 2]>,
    sums: Vec<[usize; 2]>,
    /// The states that the lease covers.
    room: usize,
    lease: Lease,
    full: Option<usize>,
    run: &'a Run,
}

impl<const WORDS: usize> Table<'_, WORDS> {
    /// Makes room for so many states, if the memory limit allows.
    fn reserve(&mut self, states: usize) -> Result<()> {
        if states > self.room {
            let room = states + states / 8;
            let each = States::<WORDS>::BYTES
                + 2 * size_of::<State<WORDS>>()
                + 8 * (self.shape.words() + 5);
            // Places in `slots` have 32 bits.
            let more = if room < u32::MAX as usize { room - self.room } else { usize::MAX };
            self.lease.grow(more.saturating_mul(each))?;
            lengthen(&mut self.states, room + 2, State::BLANK);
            lengthen(&mut self.next, room + 2, State::BLANK);
            lengthen(&mut self.open, room + 1, State::BLANK);
            lengthen(&mut self.copies, room + 1, [0; 2]);
            lengthen(&mut self.sums, room + 1, [0; 2]);
            lengthen(&mut self.rows, room * self.shape.words(), 0);
            self.room = room;
        }
        Ok(())
    }
}

impl<'a, const WORDS: usize> Bucket<'a, WORDS> for Table<'a, WORDS> {
    fn new(shape: Shape, full: Option<usize>, run: &'a Run) -> Result<Self> {
        let (states, rows, free_rows, next, slots, open, copies, sums) = Default::default();
        let (len, used, room, lease) = (0, 0, 0, run.memory().lease(0)?);
        Ok(Self {
            shape,
            states,
            len,
            rows,
            used,
            free_rows,
            next,
            slots,
            open,
            copies,
            sums,
            room,
            lease,
            full,
            run,
        })
    }

    fn len(&self) -> usize {
        self.len
    }

    fn clear(&mut self, states: usize) -> Result<()> {
        (self.len, self.used) = (0, 0);
        self.free_rows.clear();
        self.reserve(states)
    }

    #[inline(always)]
    fn push(&mut self, key: Key<WORDS>, cells: &[u64], limbs: usize) {
        let row = &mut self.rows[self.used..][..self.shape.words()];
        if limbs == self.shape.limbs && cells.len() >= row.len() {
            row.copy_from_slice(&cells[..row.len()]);
        } else {
            row.fill(0);
            let pairs = row.chunks_mut(self.shape.limbs).zip(cells.chunks(limbs));
            pairs.for_each(|(wide, cell)| {
                wide.iter_mut().zip(cell).for_each(|(to, &from)| *to = from)
            });
        }
        self.len += 1;
        self.states[self.len] = State { key, row: self.used };
        self.used += self.shape.words();
    }

    #[inline(always)]
    fn states(&self) -> impl Iterator<Item = (&Key<WORDS>, &[u64])> {
        let states = self.states.iter().skip(1).take(self.len);
        states.map(|state| (&state.key, &self.rows[state.row..][..self.shape.words()]))
    }

    #[inline(always)]
    fn step(&mut self, transition: &Transition, least: usize) -> Result<()> {
        if self.len == 0 {
            return Ok(());
        }
        self.reserve(2 * self.len)?;
        let (shape, step, weight) = (self.shape, Step::<WORDS>::new(transition), transition.weight);
        // The cells that stay viable without the choice, and those that do so with it.
        let kept = shape.offset(transition.least)..shape.offset(transition.most + 1);
        let kept = kept.start.min(kept.end)..kept.end;
        let end = shape.offset((transition.most + 1).saturating_sub(weight));
        let raised = shape.offset(transition.least.saturating_sub(weight)).min(end)..end;
        // Of those, the cells that still have room for more.
        let roomy = self.full.map(|full| {
            raised.start..shape.offset(full.saturating_sub(weight)).clamp(raised.start, end)
        });

        let (states, rows) = (&self.states[1..=self.len], &mut self.rows[..]);
        let mut open = 0;
        for state in states {
            self.open[open] = *state;
            open += usize::from(step.is_open(&state.key));
        }
        while self.free_rows.len() < open {
            self.free_rows.push(self.used);
            self.used += shape.words();
        }
        let mut next = States::new(&mut self.slots, &mut self.next, self.len + open);

        // With the choice. All these rows are new, so none is read after it has changed.
        let (mut copies, mut sums, free) = (0, 0, self.free_rows.len());
        for some in self.open[..open].chunks(CHECK_EVERY) {
            self.run.check()?;
            for &State { key, row } in some {
                if any(rows, row, &raised)
                    && let Some(key) = step.after(key, true)
                {
                    // Full placements have no future to tell apart, so they all share one state.
                    let is_full = roomy.as_ref().is_some_and(|roomy| !any(rows, row, roomy));
                    let key = if is_full { [0; WORDS] } else { key };
                    let (target, is_new) = next.enter(key, self.free_rows[free - 1 - copies]);
                    (self.copies[copies], self.sums[sums]) = ([target, row], [target, row]);
                    (copies, sums) = (copies + usize::from(is_new), sums + usize::from(!is_new));
                }
            }
        }
        self.free_rows.truncate(free - copies);
        let (cpu, to) = (Cpu::detect(), raised.start + weight * shape.limbs);
        cpu.copy_rows(
            rows,
            &self.copies[..copies],
            [to, raised.start],
            raised.len(),
            shape.words(),
        );
        cpu.add_rows(rows, &self.sums[..sums], [to, raised.start], raised.len(), shape.limbs);

        // Without it.
        sums = 0;
        for some in states.chunks(CHECK_EVERY) {
            for &State { key, row } in some {
                let is_viable = transition.least == least || any(rows, row, &kept);
                if is_viable && let Some(key) = step.after(key, false) {
                    let (target, is_new) = next.enter(key, row);
                    self.sums[sums] = [target, row];
                    sums += usize::from(!is_new);
                } else {
                    self.free_rows.push(row);
                }
            }
            if some.len() == CHECK_EVERY {
                self.run.check()?;
            }
        }
        cpu.add_rows(rows, &self.sums[..sums], [kept.start; 2], kept.len(), shape.limbs);
        self.free_rows.extend(self.sums[..sums].iter().map(|&[_, row]| row));
        self.len = next.len();
        std::mem::swap(&mut self.states, &mut self.next);
        Ok(())
    }
}

/// Lengthens a buffer, and gives it no more room than that.
pub(super) fn lengthen<T: Clone>(buffer: &mut Vec<T>, length: usize, blank: T) {
    buffer.reserve_exact(length.saturating_sub(buffer.len()));
    buffer.resize(length.max(buffer.len()), blank);
}

/// Whether any of these words of a row is above 0. The highest are the likeliest to be.
#[inline(always)]
fn any(rows: &[u64], row: usize, words: &Range<usize>) -> bool {
    match &rows[row + words.start..row + words.end] {
        [.., below, last] if below | last != 0 => true,
        words => words.iter().rev().any(|&word| word != 0),
    }
}
