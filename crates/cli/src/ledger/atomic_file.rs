//! A file that is replaced again and again, and is whole at every moment, even after a power cut.

use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

/// The random characters that end a draft's name. Each process has drafts of its own, so a task
/// that was given up for dead and still runs cannot spoil the file of its successor.
const DRAFT_SUFFIX: usize = 6;

pub struct AtomicFile {
    path: PathBuf,
    folder: PathBuf,
    draft_prefix: String,
}

impl AtomicFile {
    /// Refuses what cannot be replaced by renaming: folders, devices and pipes.
    pub fn new(path: &Path) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        if is_special || path.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let path = resolve(path)?;
        let (folder, name) = folder_and_name(&path)?;
        let name = name.to_string_lossy();
        // A name may have 255 bytes, and so may its draft's.
        let draft_prefix = format!(".{}.draft-", &name[..name.floor_char_boundary(200)]);
        Ok(Self { path, folder, draft_prefix })
    }

    /// Removes the drafts that killed processes left.
    pub fn remove_stale_drafts(&self) {
        for entry in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let suffix = name.to_str().and_then(|name| name.strip_prefix(&self.draft_prefix));
            if suffix.is_some_and(|suffix| suffix.len() == DRAFT_SUFFIX) {
                // One that stays is only litter.
                _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Checks that the file, which exists, could be replaced by `text`, and leaves it as it is.
    pub fn check_writable(&self, text: &str) -> io::Result<()> {
        OpenOptions::new().append(true).open(&self.path)?;
        self.draft(text).map(drop)
    }

    /// Writes, syncs and renames. After a failure the file holds what it held before.
    pub fn replace(&self, text: &str) -> io::Result<()> {
        let attempt = || self.draft(text)?.persist(&self.path).map_err(|failed| failed.error);
        match attempt() {
            // Another process has just started on this file, and swept the draft away.
            Err(error) if error.kind() == ErrorKind::NotFound => attempt()?,
            outcome => outcome?,
        };
        // This makes the rename last. Some systems cannot sync a folder, and there a power cut
        // may bring back the save before, which is just as whole.
        _ = File::open(&self.folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    fn draft(&self, text: &str) -> io::Result<NamedTempFile> {
        let mut draft = tempfile::Builder::new()
            .prefix(&self.draft_prefix)
            .rand_bytes(DRAFT_SUFFIX)
            .make_in(&self.folder, |path| File::create_new(path))?;
        let file = draft.as_file_mut();
        file.write_all(text.as_bytes())?;
        if let Ok(old) = fs::metadata(&self.path) {
            // Not every file system has permissions.
            _ = file.set_permissions(old.permissions());
        }
        file.sync_all()?;
        Ok(draft)
    }
}

/// Whether writing to one path would replace the other. Neither need exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let place = |path: &Path| resolve(path).ok().filter(|_| path != Path::new("-"));
    place(one).is_some_and(|one| Some(one) == place(other))
}

/// Follows every link, also one to a file that is still to be made.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let (folder, name) = folder_and_name(&path::absolute(path)?)?;
            match fs::read_link(path) {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
            }
        }
        outcome => outcome,
    }
}

fn folder_and_name(path: &Path) -> io::Result<(PathBuf, OsString)> {
    let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
    Ok((folder.into(), name.into()))
}
