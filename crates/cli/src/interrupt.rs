//! Ctrl-C, SIGTERM, and a terminal that closes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use standoff_text::failure::{Failure, Result};

static IS_SAVING: AtomicBool = AtomicBool::new(false);
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal only asks the work to stop. Where that cannot be arranged, the signal keeps
/// its default action, which also stops it.
pub fn listen() {
    for signal in [SIGINT, SIGTERM] {
        _ = signal_hook::flag::register(signal, RAISED.clone());
    }
    #[cfg(target_os = "linux")]
    if ignored_signals().is_some_and(|mask| mask & 1 << (signal_hook::consts::SIGHUP - 1) == 0) {
        _ = signal_hook::flag::register(signal_hook::consts::SIGHUP, RAISED.clone());
    }
}

/// Under `nohup`, SIGHUP is among them, and must stay so.
#[cfg(target_os = "linux")]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

/// While it lives, there is finished work to save before the process may end.
pub struct Saving(());

impl Saving {
    pub fn begin() -> Self {
        IS_SAVING.store(true, Ordering::Relaxed);
        Self(())
    }

    pub fn is_under_way() -> bool {
        IS_SAVING.load(Ordering::Relaxed)
    }
}

impl Drop for Saving {
    fn drop(&mut self) {
        IS_SAVING.store(false, Ordering::Relaxed);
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
