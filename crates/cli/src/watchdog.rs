//! Ends the process when work that was asked to stop does not, or passes a limit that it does not
//! watch itself, as reading and writing may.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use standoff_core::Error;
use standoff_format::failure::{Failure, Status};

use crate::interrupt::{self, Saving};
use crate::machine::ResidentMemory;
use crate::output::{console, progress, sink};

/// How long the work has to stop by itself. It cannot while it waits for a pipe or for input.
const GRACE: Duration = Duration::from_millis(600);

/// How much longer work that has a checkpoint to save may take. Slurm kills after 30 seconds.
const TIME_TO_SAVE: Duration = Duration::from_secs(20);

/// How long past its time the work may run, to stop by itself and say how far it got.
const OVERTIME: Duration = Duration::from_millis(300);

/// What the program takes with nothing to do is 7 MB of this.
const MEMORY_BESIDE_THE_WORK: u64 = 10_000_000;

/// About the most that one thread can fill, in bytes a second.
const FASTEST_GROWTH: f64 = 4e9;

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);
static HAS_DEADLINE: AtomicBool = AtomicBool::new(true);
static HAS_CEILING: AtomicBool = AtomicBool::new(true);

/// From now on a signal asks the work to stop, and ends the process if it does not.
pub fn start() {
    LazyLock::force(&STARTED);
    let watchdog = thread::Builder::new().spawn(|| {
        while interrupt::check().is_ok() {
            thread::sleep(Duration::from_millis(100));
        }
        let raised = Instant::now();
        while Saving::is_under_way() && raised.elapsed() < TIME_TO_SAVE {
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(GRACE);
        exit(Status::Interrupted);
    });
    if watchdog.is_ok() {
        interrupt::listen();
    }
}

/// The time since the start of the process.
pub fn elapsed() -> Duration {
    STARTED.elapsed()
}

/// Holds the whole process to the limits that the user gave.
pub fn enforce(timeout: Option<Duration>, memory: Option<u64>) {
    if timeout.is_none() && memory.is_none() {
        return;
    }
    // Without the thread, the engines still keep the limits.
    _ = thread::Builder::new().spawn(move || {
        let mut resident = memory.and_then(|_| ResidentMemory::new());
        loop {
            let is_late = timeout.is_some_and(|timeout| elapsed() > timeout + OVERTIME);
            if is_late && HAS_DEADLINE.load(Ordering::Relaxed) {
                fail(&Error::TimedOut.into());
            }
            let mut pause = Duration::from_millis(40);
            if let (Some(limit), Some(bytes)) = (memory, resident.as_mut().and_then(|r| r.bytes()))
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

fn exit(status: Status) -> ! {
    sink::discard_draft();
    progress::clear();
    process::exit(status as i32)
}
