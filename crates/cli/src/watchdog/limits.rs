//! The limits of time and memory, for reading, writing and whatever else does not watch them itself.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use standoff_core::Error;
use standoff_text::failure::Failure;

use super::{STARTED, exit};
use crate::machine::ResidentMemory;
use crate::output::console;

/// How long past its time the work may run, to stop by itself and say how far it got.
const OVERTIME: Duration = Duration::from_millis(300);

/// Stacks, the puzzle, buffers, and what the allocator keeps for each thread. With a limit of 12 MB, a sweep on
/// four threads passed its limit by at most 1.5 MB.
const MEMORY_BESIDE_THE_WORK: u64 = 4_000_000;

/// About the most that one thread can fill, in bytes a second.
const FASTEST_GROWTH: f64 = 4e9;

static HAS_DEADLINE: AtomicBool = AtomicBool::new(true);
static HAS_CEILING: AtomicBool = AtomicBool::new(true);

/// Holds the whole process to the limits that the user gave.
pub fn enforce(timeout: Option<Duration>, memory: Option<u64>) {
    if timeout.is_none() && memory.is_none() {
        return;
    }
    let mut resident = memory.and_then(|_| ResidentMemory::new());
    // Without the thread, the engines still keep the limits.
    _ = thread::Builder::new().spawn(move || {
        loop {
            let is_late = timeout.is_some_and(|timeout| STARTED.elapsed() > timeout + OVERTIME);
            if is_late && HAS_DEADLINE.load(Ordering::Relaxed) {
                fail(&Error::TimedOut.into());
            }
            let mut pause = Duration::from_millis(40);
            if let (Some(limit), Some(bytes)) = (memory, resident.as_mut().and_then(|r| r.added()))
            {
                // The allocator keeps some of what large tables give back.
                let ceiling = limit.saturating_add(MEMORY_BESIDE_THE_WORK.max(limit / 8));
                if bytes > ceiling && HAS_CEILING.load(Ordering::Relaxed) {
                    fail(&Failure::out_of_memory(limit));
                }
                let safe = ceiling.saturating_sub(bytes) as f64 / FASTEST_GROWTH;
                pause = pause.min(Duration::from_secs_f64(safe.max(0.001)));
            }
            thread::sleep(pause);
        }
    });
}

/// For work that has several time limits, one after another, or that must end by itself.
pub fn lift_deadline() {
    HAS_DEADLINE.store(false, Ordering::Relaxed);
}

/// For work that must end by itself, as it has a terminal to restore.
pub fn lift_limits() {
    lift_deadline();
    HAS_CEILING.store(false, Ordering::Relaxed);
}

fn fail(failure: &Failure) -> ! {
    console::report(failure);
    exit(failure.status())
}
