//! A file that is whole at every moment, even after a power cut: its new contents are written to a
//! draft beside it, which is then renamed.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use super::link::resolve;

/// The random characters that end a draft's name. Each process has drafts of its own, so a task
/// that was given up for dead and still runs cannot spoil the file of its successor.
const DRAFT_SUFFIX: usize = 6;

/// A file that is to be made or replaced.
#[derive(Clone)]
pub struct Destination {
    path: PathBuf,
    folder: PathBuf,
    draft_prefix: String,
}

/// New contents, which are thrown away unless they are put in place.
pub struct Draft(NamedTempFile);

impl Destination {
    /// Refuses what cannot be replaced by renaming: folders, devices and pipes.
    pub fn new(path: &Path) -> io::Result<Self> {
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        if is_special || path.to_string_lossy().ends_with(path::is_separator) {
            return Err(io::Error::other("it is not a plain file"));
        }
        let path = resolve(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(ErrorKind::NotFound)?;
        let name = name.to_string_lossy();
        // A name may have 255 bytes, and so may its draft's.
        let draft_prefix = format!(".{}.draft-", &name[..name.floor_char_boundary(200)]);
        Ok(Self { folder: folder.into(), draft_prefix, path })
    }

    /// Where the file is, with every link followed.
    pub fn path(&self) -> &Path {
        &self.path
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

    /// Checks that the file could be replaced by these contents, and leaves it as it is.
    pub fn check_writable(&self, contents: &[u8]) -> io::Result<()> {
        if self.path.exists() {
            OpenOptions::new().append(true).open(&self.path)?;
        }
        self.draft()?.file().write_all(contents)
    }

    /// Writes the whole file. After a failure it holds what it held before.
    pub fn replace(&self, contents: &[u8]) -> io::Result<()> {
        let attempt = || {
            let draft = self.draft()?;
            draft.file().write_all(contents)?;
            draft.put_at(&self.path)
        };
        match attempt() {
            // Another process has just started on this file, and swept the draft away.
            Err(error) if error.kind() == ErrorKind::NotFound => attempt(),
            outcome => outcome,
        }
    }

    /// An empty draft. At no moment can anyone read it who cannot read the old file.
    pub fn draft(&self) -> io::Result<Draft> {
        let mut builder = tempfile::Builder::new();
        builder.prefix(&self.draft_prefix).rand_bytes(DRAFT_SUFFIX);
        let Ok(old) = fs::metadata(&self.path) else {
            return builder.make_in(&self.folder, |path| File::create_new(path)).map(Draft);
        };
        let draft = builder.tempfile_in(&self.folder)?;
        // Not every user may give a file away, and not every file system has permissions.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            _ = fchown(&draft, None, Some(old.gid()));
            _ = fchown(&draft, Some(old.uid()), None);
        }
        _ = draft.as_file().set_permissions(old.permissions());
        Ok(Draft(draft))
    }
}

impl Draft {
    /// Where it is until it is put in place.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    /// Gives it this name, in the same folder.
    pub fn put_at(self, path: &Path) -> io::Result<()> {
        self.file().sync_all()?;
        self.0.persist(path)?;
        // This makes the rename last. Some systems cannot sync a folder, and there a power cut
        // may bring back the old file, which is just as whole.
        _ = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}
