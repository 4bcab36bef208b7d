//! Ends the process when work that was asked to stop does not, or passes one of its [`limits`].

mod limits;

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{process, thread};

use standoff_text::failure::Status;

use crate::interrupt::{self, Saving};
use crate::output::{file, progress};

pub use limits::{enforce, lift_deadline, lift_limits};

/// How long the work has to stop by itself. It cannot while it waits for a pipe or for input.
const GRACE: Duration = Duration::from_millis(600);

/// How much longer work that has a checkpoint to save may take. Slurm kills after 30 seconds.
const TIME_TO_SAVE: Duration = Duration::from_secs(20);

static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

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

/// The time since the start of the process, for the first puzzle that asks.
pub fn take_reading_time() -> Duration {
    static IS_TAKEN: AtomicBool = AtomicBool::new(false);
    if IS_TAKEN.swap(true, Ordering::Relaxed) { Duration::ZERO } else { STARTED.elapsed() }
}

fn exit(status: Status) -> ! {
    file::abandon();
    progress::clear();
    process::exit(status as i32)
}
