//! A count as a list of independent jobs: the unit of threads, progress, checkpoints and shards.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use num_integer::Integer;

use crate::model::{Count, Engine, Error, Result};
use crate::runtime::{Fingerprint, Recipe, Run, lock};

/// Counts one job after another, with buffers of its own.
pub(crate) type Worker<'a> = Box<dyn FnMut(u64) -> Result<Count> + 'a>;

/// Does a part of one job after another, and tells what share of the job that was: above 0, and
/// at most 1. The time that it took, divided by the share, is a fair guess at the job's.
pub(crate) type Sampler<'a> = Box<dyn FnMut(u64) -> Result<f64> + 'a>;

/// A part of a job that is a problem of its own, so that another engine can count it too.
pub(crate) struct Part {
    /// The choices that all its solutions have, and those that none has.
    pub(crate) forced: Vec<usize>,
    pub(crate) forbidden: Vec<usize>,
    /// What the job makes of them, which is so many times their number.
    pub(crate) count: Count,
    pub(crate) weight: u32,
}

/// Numbered jobs whose counts add up to the answer. The list depends on the problem alone.
pub(crate) trait Jobs: Sync {
    fn engine(&self) -> Engine;

    fn recipe(&self) -> Recipe;

    /// Adds what tells this list from another that has the same recipe and length. That is nothing
    /// if the jobs follow from the puzzle, which a ledger knows already.
    fn describe(&self, _: &mut Fingerprint) {}

    fn len(&self) -> u64;

    /// How many workers fit in memory and are worth starting.
    fn most_workers(&self) -> usize;

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a>;

    /// A worker for estimates of time. It does whole jobs, unless they are too long to wait for.
    fn sampler<'a>(&'a self, run: &'a Run) -> Sampler<'a> {
        let mut worker = self.worker(run);
        Box::new(move |job| worker(job).map(|_| 1.0))
    }

    /// Does a job, and gives one of its parts at random, unless it is empty.
    fn part(&self, _job: u64, _: &Run) -> Result<Option<Part>> {
        Err(Error::Unverified { engine: self.engine() })
    }
}

/// Does all the jobs.
pub(crate) fn total(jobs: &dyn Jobs, run: &Run) -> Result<Count> {
    let (mut total, mut done) = (Count::default(), 0.0);
    let order = Shuffle::new(jobs.len());
    let add = |_, count| {
        total += count;
        done += 1.0;
        Ok(done / jobs.len() as f64)
    };
    each(jobs, jobs.len(), |turn| order.job(turn), run, add)?;
    Ok(total)
}

/// Does `turns` jobs on all threads, and hands each turn with its count to `finished`, which says
/// what share of the work is done.
pub(crate) fn each(
    jobs: &dyn Jobs,
    turns: u64,
    job_of: impl Fn(u64) -> u64 + Sync,
    run: &Run,
    mut finished: impl FnMut(u64, Count) -> Result<f64> + Send,
) -> Result<()> {
    run.working(jobs.engine());
    let (job_of, halt) = (&job_of, |error| run.halt(error));
    let worker = || {
        let mut worker = jobs.worker(run);
        move |turn| worker(job_of(turn)).map_err(halt)
    };
    let finished = |turn, count| finished(turn, count).map_err(halt);
    in_turns(turns, jobs.most_workers(), run, worker, finished)?;
    run.credit(jobs.engine());
    Ok(())
}

/// Shares `turns` out among at most `most` threads, each with a `worker` of its own. `finished`
/// gets their results one at a time, and says what share of the work is done.
pub(crate) fn in_turns<T, W: FnMut(u64) -> Result<T>>(
    turns: u64,
    most: usize,
    run: &Run,
    worker: impl Fn() -> W + Sync,
    finished: impl FnMut(u64, T) -> Result<f64> + Send,
) -> Result<()> {
    let (next, finished) = (AtomicU64::new(0), Mutex::new(finished));
    on_threads(most.min(usize::try_from(turns).unwrap_or(usize::MAX)), run, || {
        let mut worker = worker();
        loop {
            let turn = next.fetch_add(1, Ordering::Relaxed);
            if turn >= turns {
                return Ok(());
            }
            run.check()?;
            let result = worker(turn)?;
            let mut finished = lock(&finished);
            run.advance(finished(turn, result)?);
        }
    })
    .map(drop)
}

/// Runs `work` on this thread and on others, `most` in all at most. Each call must take work from
/// a common queue until none is left, so that a thread which the system refuses is not missed.
pub(crate) fn on_threads<T: Send>(
    most: usize,
    run: &Run,
    work: impl Fn() -> Result<T> + Sync,
) -> Result<Vec<T>> {
    let threads = if most > 1 { most.min(run.threads()) } else { 1 };
    if threads == 1 {
        return Ok(vec![work()?]);
    }
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mine = work();
        let join = |other: std::thread::ScopedJoinHandle<'_, _>| {
            other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        others.into_iter().map(join).chain([mine]).collect()
    })
}

/// A fixed, well-mixed order of jobs. Any run of turns is a fair sample, which makes estimates of
/// the time left true, and shards even. Saved counts know their jobs by turn, so it is frozen.
pub(crate) struct Shuffle {
    len: u64,
    stride: u64,
}

impl Shuffle {
    /// Steps by the golden section, which spreads most evenly.
    pub(crate) fn new(len: u64) -> Self {
        let coprime = |stride: &u64| stride.gcd(&len) == 1;
        let golden = ((u128::from(len) * 0x9e37_79b9_7f4a_7c15) >> 64) as u64;
        Self { len, stride: (golden..len).find(coprime).unwrap_or(1) }
    }

    pub(crate) fn job(&self, turn: u64) -> u64 {
        (u128::from(turn) * u128::from(self.stride) % u128::from(self.len)) as u64
    }
}
