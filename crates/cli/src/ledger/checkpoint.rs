//! `--checkpoint`: a count that takes up a file where it was left, and keeps it up to date.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;

use itertools::Itertools;
use standoff_core::{Error, Ledger, Solver};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::ledgers::parse_all;

use crate::files::Destination;
use crate::interrupt;

/// What the keeper of a checkpoint is told.
pub enum News {
    /// How the file was found, or that it is well again.
    Remark(String),
    /// The work goes on from where it was left.
    Resuming(String),
    /// What is saved of work that was stopped.
    Stopped(String),
    /// A save has failed, but the count goes on.
    Trouble(Failure),
}

/// A file that a count is saved in as it goes.
pub struct Checkpoint {
    tell: Box<dyn Fn(News) + Send>,
    path: PathBuf,
    file: Destination,
    /// A ledger for each board that has been begun.
    ledgers: Vec<Ledger>,
    /// Whether the last save failed, so that the file holds less.
    is_failing: bool,
}

impl Checkpoint {
    /// The file is read, or made, when the first board is begun.
    pub fn new(path: &Path, tell: impl Fn(News) + Send + 'static) -> Result<Self> {
        if path == Path::new("-") {
            return Err(Failure::input("<option checkpoint> needs a file, as it is read again"));
        }
        let file = Destination::new(path).map_err(|error| cannot_write(path, &error))?;
        Ok(Self {
            tell: Box::new(tell),
            path: path.into(),
            file,
            ledgers: Vec::new(),
            is_failing: false,
        })
    }

    /// Takes up the file if it has the same work as `first`, or makes it if there is none. Where
    /// that work is left, a save has been tried by the time this returns.
    fn open(&mut self, first: &Ledger) -> Result<()> {
        let Self { path, file, tell, .. } = &*self;
        let unwritable = |error: io::Error| cannot_write(path, &error);
        self.ledgers = match super::read(path) {
            Ok(text) => {
                let ledgers = parse_all(&text).into_iter().collect::<Result<Vec<_>, _>>();
                let ledgers = ledgers.map_err(|error| refusal(path, error))?;
                let saved = &ledgers[place_of(first, &ledgers).unwrap_or(0)];
                saved.require_same_work(first).map_err(|error| refusal(path, error))?;
                file.remove_stale_drafts();
                if saved.is_finished() && ledgers.len() == 1 {
                    tell(News::Remark(format!("{} holds the finished count", path.display())));
                } else {
                    file.check_writable(text.as_bytes()).map_err(unwritable)?;
                    tell(News::Resuming(format!("Resuming from {}", path.display())));
                }
                ledgers
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                file.remove_stale_drafts();
                file.replace(first.to_string().as_bytes()).map_err(unwritable)?;
                vec![first.clone()]
            }
            Err(error) => return Err(refusal(path, error)),
        };
        Ok(())
    }

    /// Does the work that is left of one board. However that ends, what was done is saved.
    pub fn finish(&mut self, blank: Ledger, solver: &Solver, verifies: bool) -> Result<Ledger> {
        if self.ledgers.is_empty() {
            self.open(&blank)?;
        }
        let place = place_of(&blank, &self.ledgers).unwrap_or(self.ledgers.len());
        match self.ledgers.get(place) {
            Some(saved) => {
                saved.require_same_work(&blank).map_err(|error| refusal(&self.path, error))?
            }
            None => self.ledgers.push(blank),
        }
        let mut ledger = self.ledgers[place].clone();
        if ledger.is_finished() && !verifies {
            return Ok(ledger);
        }
        let _saving = interrupt::Saving::begin();
        let mut has_advanced = false;
        let outcome = self.fill(place, solver, &mut ledger, &mut has_advanced)?;
        if let Err(error @ Error::BadLedger { .. }) = outcome {
            return Err(refusal(&self.path, error));
        }
        has_advanced |= self.save(place, ledger.clone());
        if outcome.as_ref().is_err_and(|error| error.is_limit() || *error == Error::Stopped) {
            let saved =
                format!("saved in {}; the same count goes on from there", self.path.display());
            (self.tell)(News::Stopped(match self.is_failing {
                _ if !has_advanced => "nothing new is saved: no job was finished, or a sweep had too little time or memory to save its states".to_owned(),
                false => format!("the work so far is {saved}"),
                true => format!("only earlier work is {saved}"),
            }));
        }
        Ok(outcome.map(|()| ledger)?)
    }

    /// Saves on a thread of its own, so that a slow disk makes saves rarer and holds up no worker.
    fn fill(
        &mut self,
        place: usize,
        solver: &Solver,
        ledger: &mut Ledger,
        has_advanced: &mut bool,
    ) -> Result<standoff_core::Result<()>> {
        let (sender, receiver) = mpsc::sync_channel(0);
        thread::scope(|scope| {
            let saver = || {
                receiver.into_iter().for_each(|ledger| *has_advanced |= self.save(place, ledger))
            };
            thread::Builder::new().spawn_scoped(scope, saver).map_err(|error| {
                Failure::limit(format!("cannot start a thread to save the checkpoint: {error}"))
            })?;
            Ok(solver.fill(ledger, move |ledger| {
                _ = sender.try_send(ledger.clone());
                ControlFlow::Continue(())
            }))
        })
    }

    /// Says whether the ledger is new. A failure does not stop the count, for the disk may have room
    /// again soon, and the answer is good either way.
    fn save(&mut self, place: usize, ledger: Ledger) -> bool {
        let is_new = ledger != self.ledgers[place];
        if !is_new && !self.is_failing {
            return false;
        }
        self.ledgers[place] = ledger;
        let outcome = self.file.replace(self.ledgers.iter().join("").as_bytes());
        match (&outcome, self.is_failing) {
            (Err(error), false) => (self.tell)(News::Trouble(
                cannot_write(&self.path, error)
                    .help("what was saved before is kept, and each later save is tried"),
            )),
            (Ok(()), true) => {
                (self.tell)(News::Remark(format!("{} is saved again", self.path.display())))
            }
            _ => {}
        }
        self.is_failing = outcome.is_err();
        is_new
    }
}

/// Where the ledger of the same board is.
fn place_of(ledger: &Ledger, ledgers: &[Ledger]) -> Option<usize> {
    ledgers.iter().position(|other| other.extent() == ledger.extent())
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::input(format!("cannot write the checkpoint {}: {error}", path.display()))
}

fn refusal(path: &Path, reason: impl Display) -> Failure {
    Failure::input(format!("cannot resume from {}: {reason}", path.display()))
        .help("the file is left as it is; to start afresh, name another or remove it")
}
