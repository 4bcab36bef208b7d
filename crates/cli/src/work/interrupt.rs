//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{process, thread};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::{Failure, Result, Status};
use crate::output::{progress, sink};

/// How long the work has to stop by itself. It cannot while it waits for a pipe or for input.
const GRACE: Duration = Duration::from_millis(600);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal asks the work to stop, and ends the process if it does not.
pub fn listen() {
    let watchdog = thread::Builder::new().spawn(|| {
        while check().is_ok() {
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
