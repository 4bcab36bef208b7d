//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` works.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use standoff_format::failure::{Failure, Result};

static IS_SAVING: AtomicBool = AtomicBool::new(false);
static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on a signal only asks the work to stop. Where that cannot be arranged, the signal keeps
/// its default action, which also stops it.
pub fn listen() {
    for signal in [SIGINT, SIGTERM] {
        _ = signal_hook::flag::register(signal, RAISED.clone());
    }
}

/// While it lives, there is a checkpoint to save before the process may end.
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
