//! The kernel against a textbook search, on every back end and with little memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use sha2::{Digest, Sha256};
use standoff_simd::Cpu;

use super::{Extent, Kernel, Stopped};
use crate::sets::all;
use crate::tests::{nearly_solved, small, textbook};

const PLENTY: usize = 1 << 30;

fn kernel(open: &[u32], memory: usize, cpu: Cpu) -> Option<Kernel> {
    Kernel::new(open, memory, 1, cpu, &|| false).unwrap()
}

/// The kernel in close to the least memory that it accepts.
fn cramped(open: &[u32], cpu: Cpu) -> Kernel {
    (1..).find_map(|steps| kernel(open, (steps * steps) << 12, cpu)).unwrap()
}

/// The values of every `stride`-th job.
fn values(kernel: &Kernel, stride: usize) -> Vec<u128> {
    let mut scratch = kernel.scratch();
    (0..kernel.jobs())
        .step_by(stride)
        .map(|job| kernel.count(job, &mut scratch, &|| false).unwrap())
        .collect()
}

/// The values of every `stride`-th job, on which all back ends and amounts of memory must agree.
fn agreed_values(open: &[u32], stride: usize) -> Vec<u128> {
    let expected = values(&kernel(open, PLENTY, Cpu::detect()).unwrap(), stride);
    for cpu in Cpu::all() {
        assert_eq!(
            values(&kernel(open, PLENTY, cpu).unwrap(), stride),
            expected,
            "{cpu:?} on {open:x?}"
        );
        assert_eq!(values(&cramped(open, cpu), stride), expected, "cramped {cpu:?} on {open:x?}");
    }
    expected
}

fn assert_counts(open: &[u32]) {
    assert_eq!(agreed_values(open, 1).iter().sum::<u128>(), textbook(open), "{open:x?}");
}

#[test]
fn counts_small_boards() {
    small().for_each(|open| assert_counts(&open));
}

#[test]
fn completes_wide_boards() {
    nearly_solved(&[14, 19, 22, 25, 26, 27, 28, 29], 13).for_each(|open| assert_counts(&open));
}

#[test]
fn long_lists_give_the_same_values_everywhere() {
    for n in 16..=20 {
        let open = vec![all(n); n];
        let jobs = kernel(&open, PLENTY, Cpu::detect()).unwrap().jobs() as usize;
        assert!(agreed_values(&open, jobs / 2 + 1).iter().any(|&value| value > 0));
    }
}

#[test]
fn counts_sixteen_queens() {
    // OEIS A000170.
    let kernel = kernel(&[all(16); 16], PLENTY, Cpu::detect()).unwrap();
    assert_eq!(values(&kernel, 1).iter().sum::<u128>(), 14_772_512);
}

#[test]
fn parts_of_a_job_scale_up_to_the_whole() {
    for n in [18, 19] {
        let kernel = cramped(&vec![all(n); n], Cpu::detect());
        let (job, mut scratch) = (kernel.jobs() / 2, kernel.scratch());
        let mut work = |extent| kernel.work(job, extent, &mut scratch, &|| false).unwrap();
        let whole = work(Extent::Whole);
        assert_eq!(whole.share, 1.0);
        let parts: Vec<_> = (0..200).map(|seed| work(Extent::Part(seed))).collect();
        assert!(parts.iter().all(|part| part.share > 0.0 && part.share < 0.5));
        let scaled: f64 = parts.iter().map(|part| part.solutions as f64 / part.share).sum();
        let ratio = scaled / 200.0 / whole.solutions as f64;
        assert!((0.75..1.33).contains(&ratio), "{ratio} for {n}");
    }
}

#[test]
fn declines_what_it_cannot_hold() {
    assert!(kernel(&[u32::MAX; 32], PLENTY, Cpu::detect()).is_none());
    assert!(kernel(&[all(18); 18], 100_000, Cpu::detect()).is_none());
    assert!(kernel(&[1], 0, Cpu::detect()).is_none());
}

#[test]
fn uses_fewer_workers_in_less_memory() {
    let workers = |memory| {
        Kernel::new(&[all(12); 12], memory, 64, Cpu::detect(), &|| false)
            .unwrap()
            .unwrap()
            .workers()
    };
    assert_eq!(workers(PLENTY), 64);
    assert!((1..64).contains(&workers(2 << 20)));
}

#[test]
fn stops_while_preparing_and_within_a_job() {
    assert!(Kernel::new(&[all(24); 24], PLENTY, 1, Cpu::detect(), &|| true).is_err());
    let kernel = kernel(&[all(22); 22], PLENTY, Cpu::detect()).unwrap();
    let asked = AtomicUsize::new(0);
    let stop = || asked.fetch_add(1, Ordering::Relaxed) == 2;
    assert_eq!(kernel.count(kernel.jobs() / 2, &mut kernel.scratch(), &stop), Err(Stopped));
}

/// Boards that are too large to count here, and large enough to be saved. The hashes are of the lists
/// of the first release, and never change.
#[test]
fn long_lists_of_jobs_are_as_released() {
    let hash = |n: usize| {
        let (open, never) = (crate::givens::settle(&vec![all(n); n]), || false);
        let jobs = super::list_jobs(
            &open,
            &super::Symmetry::of(&open),
            PLENTY,
            &super::StopCheck::new(&never),
        );
        let jobs = jobs.unwrap().unwrap();
        let numbers = jobs.iter().map(|&job| u64::from(job)).chain([jobs.len() as u64]);
        let hash =
            numbers.map(u64::to_le_bytes).fold(Sha256::new(), Sha256::chain_update).finalize();
        String::from_iter(hash[..16].iter().map(|byte| format!("{byte:02x}")))
    };
    assert_eq!(
        [18, 19, 20, 21, 22, 23].map(hash),
        [
            "8e00e157686a0c842210b6700394a251",
            "6ccb84f14d04e0b44159a19cfe51b358",
            "a6b97c3ca9cbdca358cf5347cd975d51",
            "d97dcbfadfb899eee0e424901b8f67a4",
            "349ad62ed58cdc8a57b5fa80b4fe58a4",
            "dbeca44e97d8e995f74a3f8be6134451"
        ]
    );
}
