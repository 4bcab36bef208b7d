//! Checkpoints and shards as files. Both hold a [`Ledger`], whose text is the library's affair.

mod checkpoint;

use std::io;
use std::path::Path;

use standoff_core::Ledger;

use crate::input;

pub use checkpoint::Checkpoint;

/// No more is read of a device or a stray disk image. Only the note of a sweep can be longer.
const LARGEST_FILE: u64 = 1 << 28;
const FIRST_WORDS: &str = "standoff ledger ";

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

/// The ledgers of a text in which they follow each other, as a pipe collects them.
pub fn parse_all(text: &str) -> Vec<standoff_core::Result<Ledger>> {
    let (mut ledgers, mut start, mut end) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let is_first = line.trim_start_matches('\u{feff}').starts_with(FIRST_WORDS);
        if is_first && text[start..end].contains("\nchecksum ") {
            ledgers.push(text[std::mem::replace(&mut start, end)..end].trim_start().parse());
        }
        end += line.len();
    }
    ledgers.push(text[start..].trim_start().parse());
    ledgers
}
