//! All the states between two batches of steps, in buckets that cannot merge in the next batch.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use num_bigint::BigUint;
use standoff_simd::Cpu;

use super::best_table::{BestTable, flipped};
use super::key::{Key, has_all};
use super::pages::{PAGE_WORDS, Page, Pool, bytes_of};
use super::schedule::{Schedule, Transition};
use super::states::hash;
use super::table::{Bucket, Fold, Shape, Table};
use crate::engine::offer::Limit;
use crate::model::{Count, Error, Result};
use crate::runtime::jobs::on_threads;
use crate::runtime::{Run, Work, lock};

/// The words of a bucket that, with its table, stays in the cache.
/// On 22 kings and 13 knights, half was a fifth slower or more, and double about the same.
const BUCKET_WORDS: usize = 1 << 14;
/// More buckets than this are slow to write to, all at once.
/// Half and double timed the same, on 22 kings and 13 knights.
const MOST_BUCKETS: usize = 1 << 12;
/// Neither half nor double was faster on both 22 kings and 13 knights.
pub(super) const LONGEST_BATCH: usize = 12;

/// The steps that the buckets of a layer go through apart from each other.
struct Batch<const WORDS: usize> {
    steps: Range<usize>,
    /// The bits that none of the steps touches. They pick a state's bucket.
    untouched: Key<WORDS>,
    buckets: usize,
}

impl<const WORDS: usize> Batch<WORDS> {
    /// As many steps as leave enough bits to spread a layer of about `words` over its buckets.
    fn new(schedule: &Schedule, start: usize, words: usize) -> Self {
        let buckets = (words / BUCKET_WORDS).next_power_of_two().min(MOST_BUCKETS);
        let mut batch = Self { steps: start..start, untouched: [0; WORDS], buckets };
        for step in schedule.steps[start..].iter().take(LONGEST_BATCH) {
            let live = step.mask(|masks| masks.live);
            let before = if batch.steps.is_empty() { live } else { batch.untouched };
            let touched: Key<WORDS> = step.mask(|masks| masks.touched);
            let untouched: Key<WORDS> = std::array::from_fn(|word| before[word] & !touched[word]);
            let spread: u32 = untouched.iter().map(|word| word.count_ones()).sum();
            if !batch.steps.is_empty() && 2 * spread < 3 * buckets.ilog2() {
                break;
            }
            (batch.steps.end, batch.untouched) = (batch.steps.end + 1, untouched);
            if step.is_stop {
                break;
            }
        }
        batch
    }

    #[inline(always)]
    fn bucket_of(&self, key: &Key<WORDS>) -> usize {
        hash::<WORDS>(&std::array::from_fn(|word| key[word] & self.untouched[word])) as usize
            & (self.buckets - 1)
    }
}

/// What one thread has written of a layer.
struct Output {
    buckets: Vec<Vec<Page>>,
    states: usize,
}

pub(super) struct Layer<const WORDS: usize> {
    batch: Batch<WORDS>,
    shape: Shape,
    content: Output,
    /// For each cell, at least its sum over all states, in units of the highest limb.
    bounds: Option<Vec<u128>>,
    /// How many times the states of the layer before.
    growth: usize,
    pool: Pool,
}

impl<const WORDS: usize> Layer<WORDS> {
    /// One way to have decided nothing.
    pub(super) fn first(schedule: &Schedule, fold: Fold, run: &Run) -> Result<Self> {
        let mut layer =
            Self::empty(schedule, 0, Shape { least: 0, cells: 1, limbs: 1, fold }, 1, run)?;
        match fold {
            Fold::Counts => layer.push(&[0; WORDS], &[1])?,
            Fold::Best { maximise } => {
                layer.push(&[0; WORDS], &[1, u64::from(flipped(0, maximise)) << 32, 0])?
            }
        }
        Ok(layer)
    }

    /// A layer before `step`, for about so many states.
    pub(super) fn empty(
        schedule: &Schedule,
        step: usize,
        shape: Shape,
        states: usize,
        run: &Run,
    ) -> Result<Self> {
        let batch = Batch::new(schedule, step, states.saturating_mul(WORDS + shape.words()));
        let (content, pool) = (Output::new(batch.buckets), Pool::new(run)?);
        Ok(Self { batch, shape, content, bounds: None, growth: 1, pool })
    }

    pub(super) fn push(&mut self, key: &Key<WORDS>, row: &[u64]) -> Result<()> {
        self.content.push(key, row, &self.batch, &self.pool)
    }

    pub(super) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn is_growing(&self) -> bool {
        self.growth > 1
    }

    pub(super) fn len(&self) -> usize {
        self.content.states
    }

    /// Each state's key and row.
    pub(super) fn states(&self) -> impl Iterator<Item = (&Key<WORDS>, &[u64])> {
        let pages = self.content.buckets.iter().flatten();
        let records = pages.flat_map(|page| page.chunks(WORDS + self.shape.words()));
        records.filter_map(<[u64]>::split_first_chunk)
    }

    /// Under [`Fold::Best`], each state's trail.
    pub(super) fn trails(&mut self) -> impl Iterator<Item = &mut u64> {
        let (record, pages) =
            (WORDS + self.shape.words(), self.content.buckets.iter_mut().flatten());
        pages.flat_map(move |page| page.chunks_mut(record)).filter_map(<[u64]>::last_mut)
    }

    /// Under [`Fold::Best`], the best amount of the states that have all the `wanted` bits, and the ways to it.
    pub(super) fn best(&self, wanted: &Key<WORDS>) -> Option<(u32, Count)> {
        let (limbs, rows) =
            (self.shape.limbs, self.states().filter(|(key, _)| has_all(key, wanted)));
        let best = rows.map(|(_, row)| row).min_set_by_key(|row| row[limbs] >> 32);
        let amount = flipped(
            (best.first()?[limbs] >> 32) as u32,
            self.shape.fold == Fold::Best { maximise: true },
        );
        Some((amount, best.iter().map(|row| number(&row[..limbs])).sum()))
    }

    /// The steps that come next.
    pub(super) fn steps(&self) -> Range<usize> {
        self.batch.steps.clone()
    }

    pub(super) fn is_last(&self, schedule: &Schedule) -> bool {
        self.batch.steps.start == schedule.steps.len() || self.content.states == 0
    }

    pub(super) fn bytes(&self) -> usize {
        self.content.states * (WORDS + self.shape.words()) * 8
    }

    /// For each word of a row, its sum over the states that have all the `wanted` bits.
    fn sums(&self, wanted: &Key<WORDS>) -> Vec<u128> {
        let mut sums = vec![0u128; self.shape.words()];
        for (_, row) in self.states().filter(|(key, _)| has_all(key, wanted)) {
            sums.iter_mut().zip(row).for_each(|(sum, &limb)| *sum += u128::from(limb));
        }
        sums
    }

    /// For each amount from 0, the ways to the states that have all the `wanted` bits.
    pub(super) fn counts(&self, wanted: &Key<WORDS>) -> Vec<Count> {
        let below = std::iter::repeat_n(Count::default(), self.shape.least);
        below.chain(self.sums(wanted).chunks(self.shape.limbs).map(number)).collect()
    }

    /// As [`Self::advance`] on all threads, unless the rest of the sweep is expected to pass the limit.
    pub(super) fn advance_within(
        self,
        schedule: &Schedule,
        limit: Limit,
        spent: &mut Work,
        run: &Run,
    ) -> Result<Option<Self>> {
        let most = self.most_states(schedule, limit, spent);
        self.advance(schedule, usize::MAX, most, run)
    }

    /// Adds the next batch to what is spent, and gives the states past which the sweep expects to pass its
    /// limit. Layers grow and later shrink, so half of the present one is a modest guess for the rest.
    pub(super) fn most_states(&self, schedule: &Schedule, limit: Limit, spent: &mut Work) -> usize {
        let each = (12 + 3 * WORDS + self.shape.words() / 2) as Work;
        *spent += (self.len() * self.steps().len()) as Work * each;
        let left = (schedule.steps.len() - self.steps().end) as Work;
        let most = limit
            .filter(|_| left > 0)
            .map(|limit| limit.saturating_sub(*spent) / (each * left) * 2);
        most.and_then(|most| most.try_into().ok()).unwrap_or(usize::MAX)
    }

    /// Takes every bucket through the batch, on up to `threads` if there are several buckets.
    /// `None` if it comes to more than `most` states.
    pub(super) fn advance(
        self,
        schedule: &Schedule,
        threads: usize,
        most: usize,
        run: &Run,
    ) -> Result<Option<Self>> {
        match self.shape.fold {
            Fold::Counts => self.advance_in::<Table<WORDS>>(schedule, threads, most, run),
            Fold::Best { .. } => self.advance_in::<BestTable<WORDS>>(schedule, threads, most, run),
        }
    }

    fn advance_in<'a, B: Bucket<'a, WORDS>>(
        self,
        schedule: &Schedule,
        threads: usize,
        most: usize,
        run: &'a Run,
    ) -> Result<Option<Self>> {
        let steps = &schedule.steps[self.steps()];
        let (last, (limbs, mut bounds)) = (&steps[steps.len() - 1], self.limbs_for(steps));
        let shape_from = |least: usize| match self.shape.fold {
            fold @ Fold::Counts => {
                Shape { least, cells: (last.most + 1).saturating_sub(least), limbs, fold }
            }
            Fold::Best { .. } => Shape { limbs, ..self.shape },
        };
        let (working, shape) = (shape_from(self.shape.least), shape_from(last.least));
        let expected = self.content.states.saturating_mul(self.growth * (WORDS + shape.words()));
        let batch = Batch::new(schedule, self.batch.steps.end, expected);

        let (waiting, made) = (Mutex::new(self.content.buckets), AtomicUsize::new(0));
        let take_bucket = || {
            let mut waiting = lock(&waiting);
            waiting.pop().filter(|_| made.load(Ordering::Relaxed) <= most)
        };
        // Each thread has a table, and a page under way for each bucket. The states keep half the room.
        let each = bytes_of(8 * BUCKET_WORDS + batch.buckets * PAGE_WORDS);
        let room = run.memory().free().saturating_add(self.pool.spare_bytes());
        let threads = threads.min(self.batch.buckets / 2).min(room / 2 / each);
        let outputs = on_threads(threads, run, || {
            let mut table = B::new(working, schedule.full, run)?;
            let mut output = Output::new(batch.buckets);
            while let Some(pages) = take_bucket() {
                Cpu::detect().run(
                    #[inline(always)]
                    || {
                        load(&mut table, pages, self.shape, &self.pool)?;
                        let mut least = working.least;
                        for step in steps {
                            if table.len() > most {
                                break;
                            }
                            table.step(step, std::mem::replace(&mut least, step.least))?;
                        }
                        if made.fetch_add(table.len(), Ordering::Relaxed) + table.len() > most {
                            return Ok(());
                        }
                        let offset = working.offset(shape.least);
                        for (key, row) in table.states() {
                            output.push(key, &row[offset..], &batch, &self.pool)?;
                        }
                        Ok::<_, Error>(())
                    },
                )?;
            }
            Ok(output)
        })?;
        let content = outputs.into_iter().reduce(Output::join).expect("this thread has an output");
        let growth =
            ((content.states + self.content.states / 2) / self.content.states).clamp(1, 16);
        bounds.drain(..bounds.len().min(shape.least - working.least));
        let next = Self { batch, shape, content, bounds: Some(bounds), growth, pool: self.pool };
        Ok((made.into_inner() <= most).then_some(next))
    }

    /// The limbs with which no cell overflows in these steps, and the bounds after them. No cell
    /// passes the sum over all states, and a step adds to the sum of an amount at most the sum of
    /// the amount that it raises. The true sums are taken only when the bounds come too high.
    fn limbs_for(&self, steps: &[Transition]) -> (usize, Vec<u128>) {
        let Shape { least, limbs, cells, fold } = self.shape;
        let after = |mut sums: Vec<u128>| {
            if fold != Fold::Counts {
                return vec![sums[0] << steps.len()];
            }
            for step in steps {
                sums.resize((step.most + 1).saturating_sub(least).max(sums.len()), 0);
                (step.weight..sums.len())
                    .rev()
                    .for_each(|cell| sums[cell] += sums[cell - step.weight]);
            }
            sums
        };
        let fit = |sums: &Vec<u128>| sums.iter().all(|&sum| sum <= u64::MAX.into());
        let measured = || {
            let lower_limbs = if limbs > 1 { self.content.states as u128 } else { 0 };
            let highest =
                self.sums(&[0; WORDS]).into_iter().skip(limbs - 1).step_by(limbs).take(cells);
            after(highest.map(|sum| sum + lower_limbs).collect())
        };
        match self.bounds.clone().map(after).filter(fit).unwrap_or_else(measured) {
            bounds if fit(&bounds) => (limbs, bounds),
            bounds => (limbs + 1, bounds.into_iter().map(|sum| (sum >> 64) + 1).collect()),
        }
    }
}

/// From its limbs, the lowest first.
fn number<T: Copy + Into<u128>>(limbs: &[T]) -> Count {
    Count(limbs.iter().rev().fold(BigUint::ZERO, |high, &limb| (high << 64) + limb.into()))
}

#[inline(always)]
fn load<'a, const WORDS: usize>(
    table: &mut impl Bucket<'a, WORDS>,
    pages: Vec<Page>,
    shape: Shape,
    pool: &Pool,
) -> Result<()> {
    let record = WORDS + shape.words();
    table.clear(pages.iter().map(|page| page.len() / record).sum())?;
    for page in pages {
        for (key, row) in page.chunks_exact(record).filter_map(<[u64]>::split_first_chunk) {
            table.push(*key, row, shape.limbs);
        }
        pool.give_back(page);
    }
    Ok(())
}

impl Output {
    fn new(buckets: usize) -> Self {
        Self { buckets: vec![Vec::new(); buckets], states: 0 }
    }

    /// Files a state for the next batch.
    #[inline(always)]
    fn push<const WORDS: usize>(
        &mut self,
        key: &Key<WORDS>,
        row: &[u64],
        batch: &Batch<WORDS>,
        pool: &Pool,
    ) -> Result<()> {
        let (record, pages) = (WORDS + row.len(), &mut self.buckets[batch.bucket_of(key)]);
        let page = match pages.last_mut().filter(|page| page.len() + record <= page.capacity()) {
            Some(page) => page,
            None => pages.push_mut(pool.take(record)?),
        };
        page.extend(*key);
        page.extend_from_slice(row);
        self.states += 1;
        Ok(())
    }

    fn join(mut self, other: Self) -> Self {
        self.buckets.iter_mut().zip(other.buckets).for_each(|(mine, theirs)| mine.extend(theirs));
        self.states += other.states;
        self
    }
}
