//! Where a path leads.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};

/// Follows every link, also one to a file that is still to be made.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let absolute = path::absolute(path)?;
            let (folder, name) = absolute.parent().zip(absolute.file_name()).ok_or(error)?;
            match fs::read_link(path) {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => Ok(fs::canonicalize(folder)?.join(name)),
            }
        }
        outcome => outcome,
    }
}
