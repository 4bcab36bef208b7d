//! What a question needs from whoever asks it.

use std::time::Duration;

use standoff_core::{Ledger, Progress, Solver};
use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::{Vocabulary, in_a_file};

/// Whoever asks: the command, the terminal browser, a page or another language.
pub trait FrontEnd: Send + Sync {
    /// Whether the user wants the work to end.
    fn is_interrupted(&self) -> bool;

    /// Hears how far the work with this label has got.
    fn progress(&self, label: &str, progress: &Progress);

    /// Its words for the keys, options and questions that messages mention.
    fn vocabulary(&self) -> Vocabulary {
        in_a_file
    }

    /// Whether a request may name a file of this machine, such as a font.
    fn may_name_files(&self) -> bool {
        true
    }

    /// Hears that one board of a range, or one of several files, is left out while the others go on.
    fn left_out(&self, _why: &Failure) {}

    /// What reading the puzzle took. It counts against the time limit of the first board.
    fn time_spent(&self) -> Duration {
        Duration::ZERO
    }

    /// Hears that the work must not be ended from outside when its time is up. Either it has several
    /// limits one after another, or it has something to show or save when it stops.
    fn allow_overtime(&self) {}

    /// Does the jobs of a blank ledger that its checkpoint lacks, and saves them there, if it has one.
    fn resume(&self, _: &Solver, _blank: Ledger, _verifies: bool) -> Option<Result<Ledger>> {
        None
    }
}
