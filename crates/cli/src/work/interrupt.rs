//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Result, Status};
use crate::output::{progress, sink};

/// How long the work has to stop by itself. It cannot while it waits for a pipe or for input.
const GRACE: Duration = Duration::from_millis(600);

/// How much longer work that has a checkpoint to save may take. Slurm kills after 30 seconds.
const TIME_TO_SAVE: Duration = Duration::from_secs(20);

static IS_PATIENT: AtomicBool = AtomicBool::new(false);
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal asks the work to stop, and ends the process if it does not.
pub fn listen() {
    let watchdog = thread::Builder::new().spawn(|| {
        while check().is_ok() {
            thread::sleep(Duration::from_millis(100));
        }
        let raised = Instant::now();
        while IS_PATIENT.load(Ordering::Relaxed) && raised.elapsed() < TIME_TO_SAVE {
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(GRACE);
        sink::discard_draft();
        progress::clear();
        process::exit(Status::Interrupted as i32);
    });
    // Where either step fails, the signal keeps its default action, which also stops the work.
    if watchdog.is_ok() {
        for signal in [SIGINT, SIGTERM] {
            _ = signal_hook::flag::register(signal, RAISED.clone());
        }
    }
}

/// While it lives, the watchdog waits for a slow disk rather than cut off the last save.
pub struct Patience(());

impl Patience {
    pub fn ask() -> Self {
        IS_PATIENT.store(true, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for Patience {
    fn drop(&mut self) {
        IS_PATIENT.store(false, Ordering::Relaxed);
    }
}

/// Fails once a signal has come.
pub fn check() -> Result<()> {
    if RAISED.load(Ordering::Relaxed) { Err(Failure::interrupted()) } else { Ok(()) }
}

/// Treats SIGHUP and SIGQUIT likewise, for a command that has a terminal to restore.
pub fn heed_hangup() {
    #[cfg(unix)]
    for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
        _ = signal_hook::flag::register(signal, RAISED.clone());
    }
}
