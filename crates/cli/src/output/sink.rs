//! Where the answer goes: standard output, or a file that appears whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anstream::{AutoStream, ColorChoice};
use standoff_format::failure::{Failure, Result, Status};
use standoff_format::question::Context;
use standoff_format::write::Format;
use standoff_render::Picture;
use tempfile::TempPath;

use super::{console, progress};
use crate::boards::Look;
use crate::interrupt;

/// The file that is being written, kept where an abrupt exit can remove it.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

/// Removes what has been written of an output file.
pub fn discard_draft() {
    lock(&DRAFT).take();
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A buffered destination. A file is put in place only by [`Sink::finish`].
pub struct Sink {
    writer: Arc<Mutex<BufWriter<Target>>>,
    look: Look,
}

pub enum Target {
    Standard {
        on_terminal: bool,
        stream: AutoStream<io::Stdout>,
    },
    /// A device or a named pipe, which cannot be replaced.
    Stream(File),
    /// The draft is made at the first write, so that a long count that is killed leaves nothing.
    File {
        path: PathBuf,
        draft: Option<File>,
    },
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
        let sink = Self::standard_output();
        sink.write(|out| out.write_all(answer))?;
        sink.finish().map(|()| Status::Answered)
    }

    /// Checks that `path` can be written, and leaves it as it is.
    pub fn file(path: &Path) -> Result<Self> {
        let target = Target::open(path).map_err(|error| {
            Failure::input(format!("cannot write {}: {}", path.display(), error.kind()))
        })?;
        Ok(Self::new(
            target,
            Look { colour: ColorChoice::global() == ColorChoice::Always, columns: None },
        ))
    }

    /// Whether a person reads the bytes as they come.
    pub fn is_terminal(&self) -> bool {
        match lock(&self.writer).get_ref() {
            Target::Standard { on_terminal, .. } => *on_terminal,
            Target::Stream(file) => file.is_terminal(),
            Target::File { .. } => false,
        }
    }

    /// How boards look here.
    pub fn look(&self) -> Look {
        self.look
    }

    /// Writes a piece of the answer into the buffer.
    pub fn write(
        &self,
        write: impl FnOnce(&mut BufWriter<Target>) -> io::Result<()>,
    ) -> Result<()> {
        Ok(write(&mut lock(&self.writer))?)
    }

    /// Writes a piece of the answer, and shows it at once.
    pub fn show(&self, write: impl FnOnce(&mut BufWriter<Target>) -> io::Result<()>) -> Result<()> {
        self.write(|out| write(out).and_then(|()| out.flush()))
    }

    /// Writes a picture as PNG or PDF if that is the format, and else as SVG.
    pub fn draw(&self, picture: &Picture, format: Format, context: &Context) -> Result<()> {
        if picture.lacks_glyphs() {
            console::hint("the picture's font lacks some characters, which are drawn as boxes");
        }
        // The engine's tables may still be there, and the file needs room too.
        let memory = context.limits.max_memory.unwrap_or(u64::MAX) / 8;
        let bytes = match format {
            Format::Png => picture.png_within(memory)?,
            Format::Pdf => picture.pdf(),
            _ => picture.svg().into_bytes(),
        };
        if format == Format::Png && picture.is_blurred_as_png() {
            console::hint(
                "the picture is too large for a sharp PNG; svg and pdf keep its small print",
            );
        }
        self.write(|out| out.write_all(&bytes))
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
        self.keep()
    }

    /// Puts in place what was written, which says itself that the work was cut short.
    pub fn keep(self) -> Result<()> {
        self.write(|out| out.flush().and_then(|()| out.get_mut().commit()))
    }
}

impl Drop for Sink {
    fn drop(&mut self) {
        // What was found before a failure is true, and belongs above its message.
        _ = lock(&self.writer).flush();
        discard_draft();
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        let path = match OpenOptions::new().append(true).open(path) {
            // `/dev/stdout` may lead to a plain file, which the shell holds open.
            Ok(file) if !file.metadata()?.is_file() || path.starts_with("/dev/stdout") => {
                return Ok(Self::Stream(file));
            }
            Ok(_) => fs::canonicalize(path)?,
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::ErrorKind::IsADirectory.into());
            }
            Err(_) => std::path::absolute(path)?,
        };
        draft_beside(&path)?;
        Ok(Self::File { path, draft: None })
    }

    fn commit(&mut self) -> io::Result<()> {
        let Self::File { path, draft } = self else { return Ok(()) };
        let file = started(path, draft)?;
        if let Ok(old) = fs::metadata(&path) {
            file.set_permissions(old.permissions())?;
        }
        file.sync_all()?;
        lock(&DRAFT)
            .take()
            .ok_or(io::ErrorKind::Interrupted)?
            .persist(path)
            .map_err(|failed| failed.error)
    }
}

/// In the same folder, so that renaming it is one step.
fn draft_beside(path: &Path) -> io::Result<(File, TempPath)> {
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let draft = tempfile::Builder::new()
        .prefix(".standoff-")
        .make_in(folder, |path| File::create_new(path))?;
    Ok(draft.into_parts())
}

fn started<'a>(path: &Path, draft: &'a mut Option<File>) -> io::Result<&'a mut File> {
    Ok(match draft {
        Some(file) => file,
        None => {
            let (file, draft_path) = draft_beside(path)?;
            *lock(&DRAFT) = Some(draft_path);
            draft.insert(file)
        }
    })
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
            Self::File { path, draft } => started(path, draft)?.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Standard { stream, .. } => stream.flush(),
            Self::Stream(_) | Self::File { .. } => Ok(()),
        }
    }
}
