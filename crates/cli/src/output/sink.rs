//! Where the answer goes: standard output, or a file that appears whole or not at all.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{process, thread};

use super::file::{self, OutputFile};
use super::progress;
use crate::boards::Look;
use crate::files::{Role, claim};
use crate::interrupt;
use crate::lock::lock;
use anstream::{AutoStream, ColorChoice};

use standoff_text::failure::{Failure, Result, Status};

pub type Out = BufWriter<Target>;

/// A buffered destination. An old file is replaced only by [`Sink::finish`].
pub struct Sink {
    writer: Arc<Mutex<Out>>,
    pub look: Look,
}

pub enum Target {
    Standard {
        on_terminal: bool,
        stream: AutoStream<io::Stdout>,
    },
    /// A device or a named pipe, which cannot be replaced.
    Stream(File),
    File(OutputFile),
}

impl Sink {
    fn new(target: Target, look: Look) -> Self {
        Self { writer: Arc::new(Mutex::new(BufWriter::with_capacity(1 << 16, target))), look }
    }

    pub fn standard_output() -> Self {
        let look = Look {
            colour: AutoStream::choice(&io::stdout()) != ColorChoice::Never,
            columns: terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into()),
        };
        // A console of Windows must be set up for colours, or have them translated. A pipe gets every byte.
        let on_terminal = io::stdout().is_terminal();
        let stream = match on_terminal && look.colour {
            true => AutoStream::always(io::stdout()),
            false => AutoStream::always_ansi(io::stdout()),
        };
        Self::new(Target::Standard { on_terminal, stream }, look)
    }

    /// Writes a whole answer to standard output.
    pub fn print(answer: &[u8]) -> Result<Status> {
        Self::standard_output().answer(|out| out.write_all(answer))
    }

    /// Writes a whole answer.
    pub fn answer(self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<Status> {
        self.write(write)?;
        self.finish().map(|()| Status::Answered)
    }

    /// Checks that `path` can be written, and leaves it as it is.
    pub fn file(path: &Path) -> Result<Self> {
        claim(path, Role::Output)?;
        let target = Target::open(path).map_err(|error| {
            let cause = error.get_ref().map_or(error.kind().to_string(), ToString::to_string);
            Failure::input(format!("cannot write {}: {cause}", path.display()))
        })?;
        let colour = ColorChoice::global() == ColorChoice::Always;
        Ok(Self::new(target, Look { colour, columns: None }))
    }

    /// Whether a person reads the bytes as they come.
    pub fn is_terminal(&self) -> bool {
        match lock(&self.writer).get_ref() {
            Target::Standard { on_terminal, .. } => *on_terminal,
            Target::Stream(file) => file.is_terminal(),
            Target::File(_) => false,
        }
    }

    /// Writes a piece of the answer into the buffer.
    pub fn write(&self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        Ok(write(&mut lock(&self.writer))?)
    }

    /// Writes a row that is true by itself, and shows it at once. It is kept however the work ends.
    pub fn show(&self, write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
        self.write(|out| {
            write(out).and_then(|()| out.flush())?;
            if let Target::File(file) = out.get_ref() {
                file.mark_finished();
            }
            Ok(())
        })
    }

    /// Empties the buffer in the background, so that a solution is seen while the search for the
    /// next goes on, and yet a flood of them costs no system call each.
    pub fn keep_flushing(&self) {
        let writer = Arc::downgrade(&self.writer);
        thread::spawn(move || {
            while let Some(outcome) = writer.upgrade().map(|writer| lock(&writer).flush()) {
                // Other errors come up again at the next write, and are reported there.
                if outcome.is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
                    progress::clear();
                    process::exit(0);
                }
                thread::sleep(Duration::from_millis(40));
            }
        });
    }

    /// Declares the answer whole, unless a signal came while it was written.
    pub fn finish(self) -> Result<()> {
        self.write(Write::flush)?;
        interrupt::check()?;
        match lock(&self.writer).get_ref() {
            Target::File(file) => Ok(file.commit()?),
            _ => Ok(()),
        }
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        // What was found before a failure is true, and belongs above its message.
        _ = lock(&self.writer).flush();
        file::abandon();
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        match OpenOptions::new().append(true).open(path) {
            // `/dev/stdout` may lead to a plain file, which the shell holds open.
            Ok(file) if !file.metadata()?.is_file() || path.starts_with("/dev/stdout") => {
                Ok(Self::Stream(file))
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => OutputFile::open(path).map(Self::File),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Standard { on_terminal, stream } => {
                if *on_terminal {
                    progress::clear();
                }
                stream.write(bytes)
            }
            Self::Stream(file) => file.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard { stream, .. } => stream.flush(),
            Self::Stream(_) | Self::File(_) => Ok(()),
        }
    }
}
