//! Checkpoints and shards as files. Both hold a [`Ledger`], whose text is the library's affair.

mod atomic_file;
mod checkpoint;

use std::io;
use std::path::Path;

use standoff_core::Ledger;

use crate::input;

pub use atomic_file::is_same_file;
pub use checkpoint::Checkpoint;

/// Far more than any ledger takes, so that a device or a stray disk image is not read to its end.
const LARGEST_FILE: u64 = 1 << 28;

/// The text of a file, or of standard input for `-`. Stray bytes are left for the checksum to find.
pub fn read(path: &Path) -> io::Result<String> {
    let bytes = input::bytes(path, LARGEST_FILE)?;
    if bytes.len() as u64 == LARGEST_FILE {
        return Err(io::Error::other("it is too large to be a checkpoint or shard"));
    }
    // PowerShell saves what a command prints as UTF-16, with a byte order mark.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The ledgers of a text in which they follow each other, as a pipe collects them.
pub fn parse_all(text: &str) -> Vec<standoff_core::Result<Ledger>> {
    let (mut ledgers, mut pending) = (Vec::new(), String::new());
    for line in text.split_inclusive('\n') {
        let is_first = line.trim_start_matches('\u{feff}').starts_with("standoff ledger ");
        if is_first && pending.contains("\nchecksum ") {
            ledgers.push(std::mem::take(&mut pending).trim_start().parse());
        }
        pending.push_str(line);
    }
    ledgers.push(pending.trim_start().parse());
    ledgers
}
