//! Checkpoints and shards as files.

mod checkpoint;

use std::io;
use std::path::Path;

use standoff_text::failure::{Failure, Result};
use standoff_text::read::ledgers::FIRST_WORDS;

use crate::files::{Role, claim};
use crate::input;

pub use checkpoint::{Checkpoint, News};

/// No more is read of a device or a stray disk image. Only the note of a sweep can be longer.
const LARGEST_FILE: u64 = 1 << 28;

/// The text of a file, or of standard input for `-`. Stray bytes are left for the checksum to find.
pub fn read(path: &Path) -> io::Result<String> {
    let mut bytes = input::bytes(path, LARGEST_FILE)?;
    if bytes.len() as u64 == LARGEST_FILE {
        if !bytes.starts_with(FIRST_WORDS.as_bytes()) || !path.is_file() {
            return Err(io::Error::other("it is too large to be a checkpoint or shard"));
        }
        bytes = std::fs::read(path)?;
    }
    // PowerShell saves what a command prints as UTF-16, with a byte order mark.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The same for a file that the command line names, which no output may then replace.
pub fn read_input(path: &Path) -> Result<String> {
    claim(path, Role::Input)?;
    read(path)
        .map_err(|error| Failure::input(format!("cannot read {}: {error}", input::name(path))))
}
