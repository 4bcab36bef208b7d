//! Counts the ways to put n queens on an n by n board, with any squares closed, without visiting
//! the solutions one by one.
//!
//! A job fixes the set of files that the top half uses. The bottom half uses the others, so two
//! halves can only clash on a diagonal that crosses the [`cut`] between them, and a half comes down
//! to a signature with a bit for each. The job lists the signatures of each [`half`] from tables of
//! [`strips`], and a [`join`] counts the pairs that share no bit, a [`block`] of 512 at a time.
//! [`symmetry`] spares up to seven eighths of the work.
//!
//! The jobs and their values depend on the board alone. Less memory only makes them slower.

mod block;
mod cut;
mod givens;
mod half;
mod join;
mod list;
mod sets;
mod strips;
mod symmetry;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::Arc;

use self::block::Block;
use self::cut::{Cut, Diagonals, Layout};
use self::half::{Half, Request};
use self::join::Join;
use self::strips::Strips;
use self::symmetry::Symmetry;
pub(crate) use self::watch::Stopped;
use self::watch::Watch;
use crate::vector::{Cpu, Vector, Vectorised};

/// The diagonals of a strip must fit a word.
const WIDEST: usize = 27;

/// The most ranks of an inner strip. Taller tables would miss the cache, and gain nothing.
const INNER_RANKS: usize = 5;

/// The fewest and the most signatures that a thread keeps of one half at a time.
const SHORTEST_LIST: usize = 1 << 8;
const LONGEST_LIST: usize = 1 << 22;

/// The jobs of one board, and the tables that they share.
pub(crate) struct Kernel {
    n: usize,
    cpu: Cpu,
    symmetry: Symmetry,
    cut: Cut,
    top: Half,
    bottom: Half,
    /// The files of the top half.
    jobs: Vec<u32>,
    workers: usize,
    list_len: usize,
}

/// The memory that one thread works in.
pub(crate) struct Scratch {
    top: Vec<u32>,
    bottom: Vec<u32>,
    room: Vec<u32>,
    block: Box<Block>,
}

impl Scratch {
    const fn bytes(list_len: usize) -> usize {
        (2 * Half::buffer(list_len) + join::room(list_len)) * size_of::<u32>() + size_of::<Block>()
    }
}

impl Kernel {
    /// Prepares the board whose rank `r` is open on the files `open[r]`. Gives `None` if the board
    /// is too wide, or if not even one thread can work within `memory` bytes.
    pub(crate) fn new(
        open: &[u32],
        memory: usize,
        threads: usize,
        cpu: Cpu,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<Option<Self>, Stopped> {
        let n = open.len();
        if !(1..=WIDEST).contains(&n) {
            return Ok(None);
        }
        let watch = Watch::new(stop);
        let open = givens::settle(open);
        let symmetry = Symmetry::of(&open);
        let memory = memory.min(match n {
            ..=20 => 192 << 20,
            21..=24 => 1792 << 20,
            _ => usize::MAX,
        });
        let Some(jobs) = list_jobs(&open, &symmetry, memory, &watch)? else {
            return Ok(None);
        };
        let memory = memory - jobs.capacity() * size_of::<u32>();

        let top_ranks = &open[..n / 2];
        let bottom_ranks: Vec<u32> = open.iter().rev().take(n / 2).copied().collect();
        let outer = symmetry::edge_depth(n);
        let copies = if top_ranks == bottom_ranks { 1 } else { 2 };
        let tables = |inner| copies * (Strips::bytes(n, outer) + Strips::bytes(n, inner));
        let tallest = INNER_RANKS.min(n / 2 - outer);
        let inner = (1..=tallest).rev().find(|&inner| tables(inner) <= memory / 2).unwrap_or(0);
        let spare = memory.saturating_sub(tables(inner));
        let workers = threads.max(1).min(spare / Scratch::bytes(SHORTEST_LIST));
        if workers == 0 {
            return Ok(None);
        }
        let mut list_len = LONGEST_LIST.min(1 << n).max(SHORTEST_LIST);
        while Scratch::bytes(list_len) > spare / workers {
            list_len /= 2;
        }

        let mut tabulated: Vec<(&[u32], Arc<Strips>)> = Vec::new();
        let mut strips = |ranks| {
            if let Some((_, strips)) = tabulated.iter().find(|(known, _)| *known == ranks) {
                return Ok(Arc::clone(strips));
            }
            let strips = Arc::new(cpu.vectorise(Tabulate { n, ranks, watch: &watch })?);
            tabulated.push((ranks, Arc::clone(&strips)));
            Ok(strips)
        };
        let top = Half::new(
            top_ranks,
            n / 2,
            strips(&top_ranks[..outer])?,
            strips(&top_ranks[outer..][..inner])?,
        );
        let bottom = Half::new(
            &bottom_ranks,
            n.div_ceil(2),
            strips(&bottom_ranks[..outer])?,
            strips(&bottom_ranks[outer..][..inner])?,
        );
        Ok(Some(Self {
            n,
            cpu,
            symmetry,
            cut: Cut::new(&open),
            top,
            bottom,
            jobs,
            workers,
            list_len,
        }))
    }

    /// How many jobs there are; none, if the board plainly has no solution.
    pub(crate) fn jobs(&self) -> u64 {
        self.jobs.len() as u64
    }

    /// How many of the threads fit in the memory: at least one.
    pub(crate) fn workers(&self) -> usize {
        self.workers
    }

    /// Memory for one thread. The system only provides the pages that come to be used.
    pub(crate) fn scratch(&self) -> Scratch {
        let buffer = || vec![0; Half::buffer(self.list_len)];
        Scratch {
            top: buffer(),
            bottom: buffer(),
            room: vec![0; join::room(self.list_len)],
            block: Block::new(),
        }
    }

    /// The solutions that a job stands for. The values of all jobs add up to the count.
    pub(crate) fn count(
        &self,
        job: u64,
        scratch: &mut Scratch,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> Result<u128, Stopped> {
        let watch = Watch::new(stop);
        watch.ask()?;
        self.cpu.vectorise(Job {
            kernel: self,
            top: self.jobs[job as usize],
            scratch,
            watch: &watch,
        })
    }
}

/// The sets of files that the top half can use, one of each class; `None` if they outgrow `memory`.
fn list_jobs(
    open: &[u32],
    symmetry: &Symmetry,
    memory: usize,
    watch: &Watch,
) -> Result<Option<Vec<u32>>, Stopped> {
    let n = open.len();
    let forced = sets::all(n) & !givens::reach(&open[n / 2..]);
    let free = givens::reach(&open[..n / 2]) & !forced;
    let mut jobs = Vec::new();
    let Some(size) = (n / 2).checked_sub(forced.count_ones() as usize) else {
        return Ok(Some(jobs));
    };
    for top in sets::subsets(free, size).map(|files| files | forced) {
        watch.spend(n)?;
        if symmetry.cases(top).next().is_some() {
            // A vector that grows needs its old place and one twice as large.
            if 3 * jobs.len() * size_of::<u32>() > memory {
                return Ok(None);
            }
            jobs.push(top);
        }
    }
    jobs.shrink_to_fit();
    Ok((jobs.capacity() * size_of::<u32>() <= memory).then_some(jobs))
}

struct Tabulate<'a> {
    n: usize,
    ranks: &'a [u32],
    watch: &'a Watch<'a>,
}

impl Vectorised for Tabulate<'_> {
    type Output = Result<Strips, Stopped>;

    fn with<V: Vector>(self) -> Self::Output {
        Strips::new::<V>(self.n, self.ranks, self.watch)
    }
}

struct Job<'a> {
    kernel: &'a Kernel,
    top: u32,
    scratch: &'a mut Scratch,
    watch: &'a Watch<'a>,
}

impl Vectorised for Job<'_> {
    type Output = Result<u128, Stopped>;

    fn with<V: Vector>(self) -> Self::Output {
        let layout = self.kernel.cut.layout(self.top);
        if layout.width <= 32 { self.count::<V, 1>(&layout) } else { self.count::<V, 2>(&layout) }
    }
}

impl Job<'_> {
    fn count<V: Vector, const WORDS: usize>(self, layout: &Layout) -> Result<u128, Stopped> {
        let Self { kernel, top, scratch, watch } = self;
        let mut total = 0;
        let request = Request {
            files: top,
            taken: Diagonals::default(),
            rule: kernel.symmetry.top_rule(top),
            packing: layout.top,
        };
        kernel.top.list::<V, WORDS>(request, &mut scratch.top, watch, &mut |tops| {
            for case in kernel.symmetry.cases(top) {
                let files = sets::all(kernel.n) ^ top ^ case.middle.map_or(0, |file| 1 << file);
                let taken =
                    case.middle.map(|file| kernel.bottom.middle_queen(file)).unwrap_or_default();
                let request = Request { files, taken, rule: case.rule, packing: layout.bottom };
                let traffic = V::run(
                    #[inline(always)]
                    || layout.traffic(top, files),
                );
                let mut join =
                    Join { traffic, weights: case.weights, block: &mut scratch.block, watch };
                kernel.bottom.list::<V, WORDS>(
                    request,
                    &mut scratch.bottom,
                    watch,
                    &mut |bottoms| {
                        let taken = layout.bottom.signature(taken);
                        total += u128::from(join.count::<V, WORDS>(
                            tops,
                            bottoms,
                            layout.width,
                            taken,
                            &mut scratch.room,
                        )?);
                        Ok(())
                    },
                )?;
            }
            Ok(())
        })?;
        Ok(total)
    }
}
