//! The command as a front end: questions see its signals, its progress bar and its messages.

use std::sync::Arc;
use std::time::Duration;

use standoff_core::Progress;
use standoff_text::Failure;
use standoff_text::question::{Context, FrontEnd, Limits};

use super::{console, progress};
use crate::interrupt;

struct Terminal;

impl FrontEnd for Terminal {
    fn is_interrupted(&self) -> bool {
        interrupt::check().is_err()
    }

    fn progress(&self, label: &str, progress: &Progress) {
        if !console::is_quiet() {
            progress::show(label, progress);
        }
    }

    fn left_out(&self, why: &Failure) {
        console::report(why);
    }
}

/// What the command lends to a question.
pub fn context(limits: Limits, reading: Duration) -> Context {
    progress::start();
    Context::new(limits, Arc::new(Terminal), reading)
}
