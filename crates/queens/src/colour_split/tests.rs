//! The kernel against a textbook search, on every back end.

use std::sync::atomic::{AtomicUsize, Ordering};

use sha2::{Digest, Sha256};
use standoff_simd::{Cpu, LANES, Vector, Vectorised};

use super::bundles::Bundle;
use super::heads::Heads;
use super::lanes::Lanes;
use super::tails::Tails;
use super::tally::Tally;
use super::{Kernel, Stopped};
use crate::sets::all;
use crate::stop_check::StopCheck;
use crate::tests::{nearly_solved, placements, random, small, textbook};

const PLENTY: usize = 1 << 30;

fn kernel(open: &[u32], cpu: Cpu) -> Kernel {
    Kernel::new(open, PLENTY, 1, cpu).unwrap()
}

fn plain(n: usize) -> Kernel {
    kernel(&vec![all(n); n], Cpu::detect())
}

fn count(kernel: &Kernel) -> u128 {
    let mut scratch = kernel.scratch();
    (0..kernel.jobs()).map(|job| kernel.count(job, &mut scratch, &|| false).unwrap()).sum()
}

/// Tries something with the kernel of a board on every back end.
fn on_all_cpus(open: &[u32], mut check: impl FnMut(&Kernel)) {
    let mut kernel = kernel(open, Cpu::detect());
    for cpu in Cpu::all() {
        kernel.cpu = cpu;
        check(&kernel);
    }
}

fn assert_counts(open: &[u32]) {
    let expected = textbook(open);
    on_all_cpus(open, |kernel| {
        assert_eq!(count(kernel), expected, "{:?} on {open:x?}", kernel.cpu)
    });
}

#[test]
fn counts_small_boards() {
    small().for_each(|open| assert_counts(&open));
}

#[test]
fn completes_wide_boards() {
    nearly_solved(&[14, 19, 22, 25, 28, 31, 32], 11).for_each(|open| assert_counts(&open));
}

#[test]
fn counts_sixteen_queens() {
    // OEIS A000170.
    assert_eq!(count(&plain(16)), 14_772_512);
}

/// On the board of a term, each rank has squares of one colour only, and the colours do not meet.
fn solutions_of_term(open: &[u32]) -> u128 {
    let is_dark = |&rank: &usize| open[rank] & 0x5555_5555 << (rank % 2) != 0;
    let dark: u32 = (0..open.len()).filter(is_dark).map(|rank| 1 << rank).sum();
    placements(open, dark, [0; 3]) * placements(open, !dark, [0; 3])
}

/// Checks a term that has a solution, and those without any that come before it.
fn assert_terms_agree(n: usize) {
    on_all_cpus(&vec![all(n); n], |kernel| {
        let (mut random, mut scratch) = (random(), kernel.scratch());
        let terms = std::iter::repeat_with(|| {
            kernel.term(random.u64(..kernel.jobs()), &mut scratch, &|| false)
        });
        let mut terms = terms.filter_map(Result::unwrap).inspect(|term| {
            assert_eq!(
                solutions_of_term(&term.open),
                term.solutions.into(),
                "{:?} on {term:x?}",
                kernel.cpu
            );
        });
        assert!(terms.any(|term| term.solutions > 0));
    });
}

#[test]
fn terms_agree_with_the_textbook() {
    [17, 20].into_iter().for_each(assert_terms_agree);
}

#[test]
#[ignore = "takes minutes"]
fn terms_of_the_widest_boards_agree_with_the_textbook() {
    (26..=32).for_each(assert_terms_agree);
}

/// The tally of so many copies of some heads, and how many parts it came in.
struct Copies<'a>(&'a Kernel, usize);

impl Vectorised for Copies<'_> {
    type Output = (Vec<[u32; LANES]>, usize);

    fn with<V: Vector>(self) -> Self::Output {
        let (Kernel { plan, file_sets, .. }, stop_check) = (self.0, &StopCheck::new(&|| false));

        let (colour, bundle) =
            (&plan.colours[0], &Bundle { core: 0b1000, sets: vec![0b1011, 0b1100_1000] });
        let tails = &Tails {
            quarter: &colour.tail,
            bundle,
            lanes: &Lanes::new(&colour.tail, bundle),
            file_sets,
            stop_check,
        };
        let (mut sums, mut parts) = (vec![[0; LANES]; file_sets.of_size[3].sets.len()], 0);
        let (mut heads, mut tally) = (Heads::default(), Tally::new(100));
        heads.begin(0b1001_0001);
        let add = |heads: &[_]| {
            tally.add::<V>(&heads.repeat(self.1), tails, &mut |table| {
                parts += 1;
                let counts = table.iter().flat_map(|row| row.0);
                sums.as_flattened_mut()
                    .iter_mut()
                    .zip(counts)
                    .for_each(|(sum, count)| *sum += u32::from(count));
            })
        };
        heads.list::<V>(&colour.head, 0b1100_0001, stop_check, add).unwrap();
        (sums, parts)
    }
}

#[test]
fn a_tally_goes_past_sixteen_bits() {
    const COPIES: u32 = 20_000;
    on_all_cpus(&[all(16); 16], |kernel| {
        let (once, _) = kernel.cpu.vectorise(Copies(kernel, 1));
        let (many, parts) = kernel.cpu.vectorise(Copies(kernel, COPIES as usize));
        assert!(parts > 1 && many.as_flattened().iter().any(|&sum| sum > 1 << 16));
        assert_eq!(many, Vec::from_iter(once.iter().map(|row| row.map(|sum| sum * COPIES))));
    });
}

#[test]
fn declines_what_it_cannot_hold_and_uses_fewer_workers_in_less_memory() {
    let workers = |n: usize, memory| {
        Kernel::new(&vec![u32::MAX; n], memory, 64, Cpu::detect()).map(|it| it.workers())
    };
    assert_eq!(
        [workers(33, PLENTY), workers(18, 100_000), workers(12, PLENTY)],
        [None, None, Some(64)]
    );
    assert!((1..64).contains(&workers(12, 2 << 20).unwrap()));
}

#[test]
fn stops_within_a_job() {
    let (kernel, asked) = (plain(22), AtomicUsize::new(0));
    let stop = || asked.fetch_add(1, Ordering::Relaxed) == 2;
    assert_eq!(kernel.count(kernel.jobs() / 2, &mut kernel.scratch(), &stop), Err(Stopped));
}

/// Boards that are too large to count here, and large enough to be saved. The hashes are of the jobs of
/// the first release, and never change.
#[test]
fn long_lists_of_jobs_are_as_released() {
    let hash = |n: usize| {
        let plan = plain(n).plan;
        let jobs = (0..1000).map(|step| plan.job(plan.jobs * step / 1000));
        let of_jobs = jobs.flat_map(|job| {
            let sets = job.bundles.into_iter().flatten().flat_map(|bundle| bundle.sets.clone());
            sets.chain([job.even_files])
        });
        let numbers = of_jobs.chain(plan.keys.iter().copied()).map(u64::from).chain([plan.jobs]);
        let hash =
            numbers.map(u64::to_le_bytes).fold(Sha256::new(), Sha256::chain_update).finalize();
        String::from_iter(hash[..8].iter().map(|byte| format!("{byte:02x}")))
    };
    assert_eq!(
        [19, 20, 23, 24, 29, 30, 32].map(hash),
        [
            "f180cf484db35300",
            "fdd2ec80eaf3deed",
            "dec23f0d169d77a2",
            "523ae0f809ac5410",
            "c9200dbba454ac7a",
            "082d8913858ce799",
            "f30f0065eda49875"
        ]
    );
}
