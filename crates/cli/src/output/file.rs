//! The file of `--output`. Only a whole answer replaces an old file, and no finished row is lost.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use standoff_text::wording::printable;

use super::console;
use crate::files::{Destination, Draft, Role, claim};
use crate::lock::lock;

/// A process has one output file. It is kept here, where an abrupt exit can reach it.
static OUTPUT: Mutex<Option<Output>> = Mutex::new(None);

struct Output {
    /// As it was typed.
    name: PathBuf,
    destination: Destination,
    /// It is made at the first write, so that a long count that is killed leaves nothing.
    draft: Option<Draft>,
    written: u64,
    /// How many of those bytes are worth keeping, however the work ends.
    finished: u64,
}

/// Writes to the output file.
pub struct OutputFile(());

impl OutputFile {
    /// Checks that the file can be written, and leaves it as it is.
    pub fn open(name: &Path) -> io::Result<Self> {
        let destination = Destination::new(name)?;
        destination.check_writable(&[])?;
        *lock(&OUTPUT) =
            Some(Output { name: name.into(), destination, draft: None, written: 0, finished: 0 });
        Ok(Self(()))
    }

    /// Says that what has been written so far ends with a finished row.
    pub fn mark_finished(&self) {
        lock(&OUTPUT).iter_mut().for_each(|output| output.finished = output.written);
    }

    /// Puts the whole answer in place.
    pub fn commit(&self) -> io::Result<()> {
        let mut guard = lock(&OUTPUT);
        let Output { destination, draft, .. } = guard.take().ok_or(io::ErrorKind::Interrupted)?;
        draft.map_or_else(|| destination.draft(), Ok)?.put_at(destination.path())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut guard = lock(&OUTPUT);
        let output = guard.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
        let draft = match &mut output.draft {
            Some(draft) => draft,
            none => none.insert(output.destination.draft()?),
        };
        draft.file().write(bytes).inspect(|&written| output.written += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Ends an answer that is not whole. Its finished rows are kept, but never in place of an old file.
pub fn abandon() {
    // The lock is held throughout, so that the process cannot end half way.
    let mut guard = lock(&OUTPUT);
    let Some(Output { name, destination, draft: Some(draft), finished: length @ 1.., .. }) =
        guard.take()
    else {
        return;
    };
    let (path, name) = (destination.path(), name.display());
    let outcome = draft.file().set_len(length).and_then(|()| match path.exists() {
        true => keep_beside(draft, path).map(|kept| {
            format!("{name} is left as it was, and what was finished is in {}", kept.display())
        }),
        false => draft.put_at(path).map(|()| format!("{name} holds only what was finished")),
    });
    let message = outcome.unwrap_or_else(|error| format!("what was finished is lost: {error}"));
    console::print(&format!("The answer is not whole: {}.", printable(&message)));
}

/// Gives the draft the name `FILE.partial`. An older file of that name gets a number, unless its
/// rows begin the new one. Returns the new file's name.
fn keep_beside(draft: Draft, path: &Path) -> io::Result<PathBuf> {
    let partial = path.with_added_extension("partial");
    let numbered = (1u64..).map(|number| partial.with_added_extension(number.to_string()));
    let spare = numbered.into_iter().find(|path| !path.exists()).expect("the numbers have no end");
    // A file that this command has read stays where it is.
    let kept = if claim(&partial, Role::Output).is_ok() { &partial } else { &spare };
    if kept.exists() && !fs::read(draft.path())?.starts_with(&fs::read(kept)?) {
        fs::rename(kept, &spare)?;
    }
    draft.put_at(kept).map(|()| kept.file_name().unwrap_or_default().into())
}
