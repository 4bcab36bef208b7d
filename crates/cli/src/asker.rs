//! The command as a front end: it builds a request from its flags, and writes what comes back.

use std::cell::Cell;
use std::io::{self};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use standoff_core::{Ledger, Progress, Solver};
use standoff_request::{Ask, FrontEnd, Input, Limits, Part, Report, Request};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::phrase::Vocabulary;
use standoff_text::write::{Format, json};

use crate::args::QuestionArgs;
use crate::ledger::Checkpoint;
use crate::lock::lock;
use crate::output::sink::{Out, Sink};
use crate::output::{console, progress};
use crate::{interrupt, watchdog};

/// Asks questions within some limits, for one destination.
pub struct Asker {
    pub limits: Limits,
    pub format: Format,
    pub sink: Sink,
    terminal: Arc<Terminal>,
    /// Whether the answers may be so many that they are not each shown and kept at once.
    is_listing: bool,
    has_written: Cell<bool>,
}

impl Asker {
    pub fn new(limits: Limits, (format, sink): (Format, Sink)) -> Self {
        progress::start();
        let (terminal, has_written) = Default::default();
        Self { limits, format, sink, terminal, is_listing: false, has_written }
    }

    pub fn open(args: &QuestionArgs, offered: &[Format]) -> Result<Self> {
        Ok(Self::new(args.limits.enforce()?, args.output.open(offered)?))
    }

    pub fn with_checkpoint(self, checkpoint: Option<Checkpoint>) -> Self {
        Self { terminal: Arc::new(Terminal { checkpoint: checkpoint.map(Mutex::new) }), ..self }
    }

    pub fn expect_listing(&mut self) {
        self.sink.keep_flushing();
        self.is_listing = true;
    }

    /// Writes files and JSON as they come, and leaves any other layout to `text`.
    pub fn ask<Q: Ask>(
        &self,
        question: Q,
        input: Input,
        mut text: impl FnMut(&mut Out, Q::Answer<'_>) -> io::Result<()>,
    ) -> Result<Report> {
        let request = Request { question, input: Input { format: self.format, ..input } };
        request.ask(self.limits, self.terminal.clone(), |part| {
            self.has_written.set(true);
            match part {
                Part::File(write) => self.sink.show(|out| write(out)),
                Part::Answer(_) if self.format.is_picture() => Ok(()),
                Part::Answer(answer) => {
                    let write = |out: &mut Out| match self.format {
                        Format::Json => json::write(out, &answer),
                        _ => text(out, answer),
                    };
                    if self.is_listing { self.sink.write(write) } else { self.sink.show(write) }
                }
            }
        })
    }

    /// The same, for a command that has nothing more to write.
    pub fn answer<Q: Ask>(
        self,
        question: Q,
        input: Input,
        text: impl FnMut(&mut Out, Q::Answer<'_>) -> io::Result<()>,
    ) -> Result<Status> {
        let report = self.ask(question, input, text)?;
        self.conclude(&report)
    }

    /// Ends as the report says, and gives its status. An old file is only replaced by a whole answer.
    pub fn conclude(self, report: &Report) -> Result<Status> {
        match report.status {
            Status::Answered | Status::Negative if self.has_written.get() => self.sink.finish()?,
            _ => drop(self.sink),
        }
        Ok(console::conclude(report))
    }
}

#[derive(Default)]
struct Terminal {
    checkpoint: Option<Mutex<Checkpoint>>,
}

impl FrontEnd for Terminal {
    fn is_interrupted(&self) -> bool {
        interrupt::check().is_err()
    }

    fn progress(&self, label: &str, progress: &Progress) {
        if !console::is_quiet() {
            progress::show(label, progress);
        }
    }

    fn vocabulary(&self) -> Vocabulary {
        console::flags
    }

    fn left_out(&self, why: &Failure) {
        console::report(why);
    }

    fn time_spent(&self) -> Duration {
        watchdog::take_reading_time()
    }

    fn allow_overtime(&self) {
        watchdog::lift_deadline();
    }

    fn resume(&self, solver: &Solver, blank: Ledger, verifies: bool) -> Option<Result<Ledger>> {
        Some(lock(self.checkpoint.as_ref()?).finish(blank, solver, verifies))
    }
}
