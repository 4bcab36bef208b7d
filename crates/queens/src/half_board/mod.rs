//! Counts the ways to put n queens on an n by n board, with any squares closed, without visiting
//! the solutions one by one.
//!
//! A `job` fixes the set of files that the top half uses. The bottom half uses the others, so two
//! halves can only clash on a diagonal that crosses the `cut` between them, and a half comes down
//! to a signature with a bit for each. The job lists the signatures of each `half` by `pairing`
//! placements from the tables of its two `quadrant`s. A `join` then counts the pairs of halves
//! that share no bit, 512 at a time, in a `block` or in `planes`. `symmetry` leaves an eighth
//! of the solutions.
//!
//! The jobs and their values depend on the board alone. Less memory only makes them slower.
//! Saved counts rely on both, so `list_jobs`, `givens` and the classes of `symmetry` are frozen.
//! How a job gets its value may be tuned freely.

mod block;
mod clash_rates;
mod cut;
mod direct;
mod extent;

mod attacks;
mod half;
mod job;
mod join;
mod list;
mod packing;
mod pairing;
mod planes;
mod quadrant;

mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use standoff_simd::{Cpu, Vector, Vectorised};

use self::cut::Cut;
use self::extent::Extent;
use self::half::{Capacity, Half};
use self::job::{Done, Job};
use self::quadrant::Quadrant;
use self::symmetry::Symmetry;
use crate::stop_check::{Stop, StopCheck, Stopped};
use crate::{givens, sets};

pub use self::job::Scratch;

/// The widest board. The next has 39 million jobs, which are too many to list.
pub const WIDEST: usize = 29;

/// From this width, a job takes so many seconds that a sample does only a part of it.
const SAMPLED_IN_PART: usize = 26;

/// The fewest and the most signatures that a thread keeps of one half at a time.
/// The fewest hold the largest group, and the most keep a thread to tens of megabytes.
const SHORTEST_LIST: usize = quadrant::LARGEST_GROUP.next_power_of_two();
const LONGEST_LIST: usize = 1 << 22;

/// The jobs of one board, and the tables that they share.
pub struct Kernel {
    n: usize,
    cpu: Cpu,
    symmetry: Symmetry,
    cut: Cut,
    top: Half,
    bottom: Half,
    /// The files of the top half.
    jobs: Vec<u32>,
    workers: usize,
    capacity: Capacity,
}

impl Kernel {
    /// Prepares the board whose rank `r` is open on the files `open[r]`. Gives `None` if the board
    /// is too wide, or if not even one thread can work within `memory` bytes.
    pub fn new(
        open: &[u32],
        memory: usize,
        threads: usize,
        cpu: Cpu,
        stop: Stop,
    ) -> Result<Option<Self>, Stopped> {
        let n = open.len();
        if !(1..=WIDEST).contains(&n) {
            return Ok(None);
        }
        let stop_check = StopCheck::new(stop);
        let open = givens::settle(open);
        let symmetry = Symmetry::of(&open);

        let memory = memory.min(ample_memory(n));
        let Some(jobs) = list_jobs(&open, &symmetry, memory, &stop_check)? else {
            return Ok(None);
        };
        let memory = memory - size_of_val(&jobs[..]);
        let Halves { top, bottom, tiles, bytes } =
            cpu.vectorise(Tabulate { open: &open, memory: memory / 2, stop_check: &stop_check })?;
        let memory = memory.saturating_sub(bytes);

        let mut capacity = Capacity { side: n / 2, tiles, list: SHORTEST_LIST };
        let workers = threads.max(1).min(memory / Scratch::bytes(capacity));
        if workers == 0 {
            return Ok(None);
        }
        capacity.list = (1 << n).clamp(SHORTEST_LIST, LONGEST_LIST);
        while Scratch::bytes(capacity) > memory / workers {
            capacity.list /= 2;
        }
        let cut = Cut::new(&open);
        Ok(Some(Self { n, cpu, symmetry, cut, top, bottom, jobs, workers, capacity }))
    }

    /// The ranks of its board.
    pub fn side(&self) -> usize {
        self.n
    }

    /// How many jobs there are; none, if the board plainly has no solution.
    pub fn jobs(&self) -> u64 {
        self.jobs.len() as u64
    }

    /// How many of the threads fit in the memory: at least one.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// Memory for one thread. The system only provides the pages that come to be used.
    pub fn scratch(&self) -> Scratch {
        Scratch::new(self.capacity)
    }

    /// The solutions that a job stands for. The values of all jobs add up to the count.
    pub fn count(&self, job: u64, scratch: &mut Scratch, stop: Stop) -> Result<u128, Stopped> {
        Ok(self.work(job, Extent::Whole, scratch, stop)?.solutions)
    }

    /// Does a job, or a random part of a long one, and tells what share of it that was.
    pub fn sample(&self, job: u64, scratch: &mut Scratch, stop: Stop) -> Result<f64, Stopped> {
        let extent = if self.n < SAMPLED_IN_PART { Extent::Whole } else { Extent::Part(job) };
        Ok(self.work(job, extent, scratch, stop)?.share)
    }

    fn work(
        &self,
        job: u64,
        extent: Extent,
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<Done, Stopped> {
        let (top, stop_check) = (self.jobs[job as usize], &StopCheck::new(stop));
        stop_check.ask()?;
        self.cpu.vectorise(Job { kernel: self, top, extent, scratch, stop_check })
    }
}

/// The most that a board takes, however much it is offered and however many threads there are.
fn ample_memory(n: usize) -> usize {
    match n {
        ..=20 => 192 << 20,
        21..=24 => 1792 << 20,
        _ => usize::MAX,
    }
}

/// The sets of files that the top half can use, one of each class; `None` if they take a third of `memory`.
fn list_jobs(
    open: &[u32],
    symmetry: &Symmetry,
    memory: usize,
    stop_check: &StopCheck,
) -> Result<Option<Vec<u32>>, Stopped> {
    let n = open.len();
    let forced = sets::all(n) & !givens::reach(&open[n / 2..]);
    let free = givens::reach(&open[..n / 2]) & !forced;
    let Some(size) = (n / 2).checked_sub(forced.count_ones() as usize) else {
        return Ok(Some(Vec::new()));
    };
    let free = free & !symmetry.never_on_top();
    let tops = || sets::subsets(free, size).map(|files| files | forced);
    let is_job = |&top: &u32| symmetry.cases(top).next().is_some();
    // They are counted first: the allocator would keep what a growing vector leaves behind.
    let mut count = 0;
    for top in tops() {
        stop_check.spend(n)?;
        count += usize::from(is_job(&top));
        if 3 * count * size_of_val(&top) > memory {
            return Ok(None);
        }
    }
    let mut jobs = Vec::with_capacity(count);
    for top in tops() {
        stop_check.spend(n)?;
        jobs.extend(Some(top).filter(is_job));
    }
    Ok(Some(jobs))
}

/// The work of making the tables of a board, in about `memory` bytes.
struct Tabulate<'a> {
    open: &'a [u32],
    memory: usize,
    stop_check: &'a StopCheck<'a>,
}

struct Halves {
    top: Half,
    bottom: Half,
    /// The most tiles that a quadrant fills.
    tiles: usize,
    bytes: usize,
}

impl Vectorised for Tabulate<'_> {
    type Output = Result<Halves, Stopped>;

    fn with<V: Vector>(self) -> Self::Output {
        let (n, side) = (self.open.len(), self.open.len() / 2);
        let top: Vec<u32> = self.open[..side].iter().rev().copied().collect();
        let bottom = self.open[n - side..].to_vec();
        let width = attacks::quadrant_files(side);
        let first_files = [0, n - width];
        let square = |half: &[u32], first_file: usize| -> Vec<u32> {
            half.iter().map(|files| files >> first_file & sets::all(width)).collect()
        };

        // Quadrants with the same open squares share a table.
        let mut squares: Vec<_> = [&top, &bottom]
            .iter()
            .flat_map(|half| first_files.map(|first| square(half, first)))
            .collect();
        squares.sort();
        squares.dedup();
        let mut tables = BTreeMap::new();
        for open in &squares {
            let table = Quadrant::new::<V>(open, self.memory / squares.len(), self.stop_check)?;
            tables.insert(open, Arc::new(table));
        }

        let half = |open: Vec<u32>| Half {
            quadrants: first_files.map(|first| (Arc::clone(&tables[&square(&open, first)]), first)),
            open,
        };
        Ok(Halves {
            top: half(top),
            bottom: half(bottom),
            tiles: tables.values().map(|table| table.most_vectors()).max().unwrap_or(0),
            bytes: tables.values().map(|table| table.bytes()).sum(),
        })
    }
}
