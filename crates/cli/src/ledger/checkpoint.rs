//! `--checkpoint`: a count that takes up a file where it was left, and keeps it up to date.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use standoff_core::{Error, Ledger, Solver};
use standoff_format::failure::{Failure, Result};

use super::atomic_file::AtomicFile;
use crate::interrupt;
use crate::output::{console, progress};

pub struct Checkpoint<'a> {
    path: &'a Path,
    file: AtomicFile,
    /// What the file holds.
    saved: Ledger,
    is_failing: bool,
}

impl<'a> Checkpoint<'a> {
    /// Takes up the file if it is for the same work as `blank`, or makes it if there is none.
    /// Where work is left, a save has been tried by the time this returns.
    pub fn open(path: &'a Path, blank: Ledger) -> Result<Self> {
        let unwritable = |error: io::Error| cannot_write(path, &error);
        if path == Path::new("-") {
            return Err(Failure::input("--checkpoint needs a file, as it is read again"));
        }
        let file = AtomicFile::new(path).map_err(unwritable)?;
        let saved = match super::read(path) {
            Ok(text) => {
                let saved: Ledger = text.parse().map_err(|error| refusal(path, error))?;
                saved.require_same_work(&blank).map_err(|error| refusal(path, error))?;
                file.remove_stale_drafts();
                if saved.is_finished() {
                    console::summary(&format!("{} holds the finished count", path.display()));
                } else {
                    file.check_writable(&text).map_err(unwritable)?;
                    console::summary(&format!("Resuming from {}", path.display()));
                    progress::resume();
                }
                saved
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                file.remove_stale_drafts();
                file.replace(&blank.to_string()).map_err(unwritable)?;
                blank
            }
            Err(error) => return Err(refusal(path, error)),
        };
        Ok(Self { path, file, saved, is_failing: false })
    }

    /// Does the jobs that are left. However that ends, those that were finished are saved.
    pub fn finish(mut self, solver: &Solver) -> Result<Ledger> {
        if self.saved.is_finished() {
            return Ok(self.saved);
        }
        let _saving = interrupt::Saving::begin();
        let (before, mut ledger) = (self.saved.clone(), self.saved.clone());
        let outcome = self.fill(solver, &mut ledger)?;
        if let Err(error @ Error::BadLedger { .. }) = outcome {
            return Err(refusal(self.path, error));
        }
        let is_saved = self.save(ledger.clone());
        if outcome.as_ref().is_err_and(|error| error.is_limit() || *error == Error::Stopped) {
            let saved =
                format!("saved in {}; the same command goes on from there", self.path.display());
            console::hint(&match is_saved {
                _ if ledger == before => "no job was finished, so nothing new is saved".to_owned(),
                true => format!("the finished jobs are {saved}"),
                false => format!("only earlier jobs are {saved}"),
            });
        }
        Ok(outcome.map(|()| ledger)?)
    }

    /// Saves on a thread of its own, so that a slow disk makes saves rarer and holds up no worker.
    fn fill(&mut self, solver: &Solver, ledger: &mut Ledger) -> Result<standoff_core::Result<()>> {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let saver = || receiver.into_iter().for_each(|ledger| _ = self.save(ledger));
            thread::Builder::new().spawn_scoped(scope, saver).map_err(|error| {
                Failure::limit(format!("cannot start a thread to save the checkpoint: {error}"))
            })?;
            Ok(solver.fill(ledger, move |ledger| {
                _ = sender.try_send(ledger.clone());
                ControlFlow::Continue(())
            }))
        })
    }

    /// Says whether the file is now up to date. A failure does not stop the count, for the disk
    /// may have room again soon, and the answer is good either way.
    fn save(&mut self, ledger: Ledger) -> bool {
        if ledger == self.saved {
            return true;
        }
        let outcome = self.file.replace(&ledger.to_string());
        match (&outcome, self.is_failing) {
            (Err(error), false) => console::report(
                &cannot_write(self.path, error)
                    .help("what was saved before is kept, and each later save is tried"),
            ),
            (Ok(()), true) => console::summary(&format!("{} is saved again", self.path.display())),
            _ => {}
        }
        self.is_failing = outcome.is_err();
        if outcome.is_ok() {
            self.saved = ledger;
        }
        outcome.is_ok()
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write the checkpoint {}: {error}", path.display()))
}

fn refusal(path: &Path, reason: impl Display) -> Failure {
    Failure::input(format!("cannot resume from {}: {reason}", path.display()))
        .help("the file is left as it is; to start afresh, name another or remove it")
}
