//! Counts n queens by splitting them by the colour of their squares.
//!
//! Queens of different colours share no diagonal. So once the ranks and files of the dark queens are
//! fixed, the solutions are the dark placements times the light placements on the other lines. That is
//! a *term*, and the count is the sum of all terms.
//!
//! A colour is two quarters of the `board`: its *head* on the even files, and its *tail* on the odd
//! ones. The heads on given ranks and files are listed, and a `tally` extends them by tails, with a
//! row of its table for each set of odd files. Up to sixteen sets of ranks share one tally, as they differ
//! only in two ranks (`bundles`), and the queens on those are counted without being placed
//! (`last_two`). A `join` multiplies the tables of the two colours. `symmetry` leaves an eighth of
//! the work on an odd board, and a sixth on an even one.

mod board;
mod bundles;
mod file_sets;
mod groups;
mod heads;
mod join;
mod lanes;
mod last_two;
mod level;
mod plan;
mod quads;
mod search;
mod spread;
mod symmetry;
mod tails;
mod tally;
mod terms;
#[cfg(test)]
mod tests;
mod weights;

use standoff_simd::{Cpu, LANES};

use self::file_sets::FileSets;
use self::join::{Join, Purpose};
use self::plan::Plan;
use self::spread::Moments;
use self::terms::Terms;
use crate::givens;
use crate::sets::choose;
use crate::stop_check::{Stop, StopCheck, Stopped};

pub use self::join::Scratch;

/// The widest board.
pub const WIDEST: usize = 2 * board::SIDE;

/// From this width, a job takes so long that a sample does only a part of it.
const SAMPLED_IN_PART: usize = 22;

/// The jobs of one board.
pub struct Kernel {
    open: Vec<u32>,
    cpu: Cpu,
    plan: Plan,
    file_sets: FileSets,
    /// For each size, the dark queens' sets of odd files, with the moments of each colour's share.
    odd_files: Vec<Vec<(u32, [Moments; 2])>>,
    workers: usize,
}

/// The solutions that have one choice of ranks and files for the dark queens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The board that has just those solutions, as the open files of each rank.
    pub open: Vec<u32>,
    /// How many the kernel has found.
    pub solutions: u64,
}

impl Kernel {
    /// Prepares the board whose rank `r` is open on the files `open[r]`. Gives `None` if the board
    /// is too wide, or if not even one thread can work within `memory` bytes.
    pub fn new(open: &[u32], memory: usize, threads: usize, cpu: Cpu) -> Option<Self> {
        let odds = Some(open.len()).filter(|n| (1..=WIDEST).contains(n))? / 2;
        let workers =
            memory.saturating_sub(shared_bytes(odds)) / Scratch::bytes(choose(odds, odds / 2));
        if workers == 0 {
            return None;
        }
        let (open, file_sets) = (givens::settle(open), FileSets::new(odds));
        let moments = |&set: &u32| (set, [set, set ^ file_sets.all].map(|set| Moments::of(set, 1)));
        let odd_files =
            file_sets.of_size.iter().map(|it| it.sets.iter().map(moments).collect()).collect();
        let workers = workers.min(threads.max(1));
        Some(Self { plan: Plan::new(&open), open, cpu, file_sets, odd_files, workers })
    }

    /// How many jobs there are. Symmetry leaves many of them empty.
    pub fn jobs(&self) -> u64 {
        self.plan.jobs
    }

    /// How many of the threads fit in the memory: at least one.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// Memory for one thread. It must not be used again once a job has been stopped.
    pub fn scratch(&self) -> Scratch {
        Scratch::new(self.odd_files.iter().map(Vec::len).max().unwrap_or(0))
    }

    /// The solutions that a job stands for. The values of all jobs add up to the count.
    pub fn count(&self, job: u64, scratch: &mut Scratch, stop: Stop) -> Result<u128, Stopped> {
        self.work(job, Purpose::Sum, scratch, stop)
    }

    /// Does a job, or a random part of a long one, and tells what share of it that was.
    pub fn sample(&self, job: u64, scratch: &mut Scratch, stop: Stop) -> Result<f64, Stopped> {
        if self.open.len() < SAMPLED_IN_PART {
            return self.count(job, scratch, stop).map(|_| 1.0);
        }
        let lane = fastrand::Rng::with_seed(job).usize(..LANES);
        self.work(job, Purpose::Time(lane), scratch, stop).map(|_| 1.0 / LANES as f64)
    }

    /// Does a job just as `count` does, and gives one of its terms at random, unless it is empty.
    pub fn term(
        &self,
        job: u64,
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<Option<Term>, Stopped> {
        let (mut random, mut seen, mut chosen) = (fastrand::Rng::with_seed(job), 0, None);
        let mut look = |terms: &Terms| {
            for pair in terms.pairs.iter().filter(|_| !terms.weigher.rows[0].is_empty()) {
                seen += 1;
                if random.u64(..seen) == 0 {
                    let row = random.u32(..terms.weigher.rows[0].len() as u32) as usize;
                    chosen =
                        Some((terms.weigher.sets(pair, row), terms.solutions(pair, row) as u64));
                }
            }
        };
        self.work(job, Purpose::Look(&mut look), scratch, stop)?;
        Ok(chosen
            .map(|(sets, solutions)| Term { open: board::restricted(&self.open, sets), solutions }))
    }

    fn work(
        &self,
        job: u64,
        purpose: Purpose,
        scratch: &mut Scratch,
        stop: Stop,
    ) -> Result<u128, Stopped> {
        let (job, stop_check) = (&self.plan.job(job), &StopCheck::new(stop));
        self.cpu.vectorise(Join { kernel: self, job, purpose, scratch, stop_check })
    }
}

/// At least what a kernel keeps, for so many odd files. Most of it is the pairs that each set lacks.
fn shared_bytes(odds: usize) -> usize {
    (1 << 18) + (1 << odds) * (odds * odds + 128)
}
