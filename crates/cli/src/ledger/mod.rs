//! Checkpoints and shards as files. Both hold a [`Ledger`], whose text is the library's affair.

mod checkpoint;
mod slot;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use checkpoint::Checkpoint;
pub use slot::is_same_file;
use standoff_core::Ledger;

/// Far more than any ledger takes, so that a device or a stray disk image is not read to its end.
const LARGEST_FILE: u64 = 1 << 28;

/// The text of a file, or of standard input for `-`. Stray bytes are left for the checksum to find.
pub fn read(path: &Path) -> io::Result<String> {
    let from: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if from.take(LARGEST_FILE).read_to_end(&mut bytes)? as u64 == LARGEST_FILE {
        return Err(io::Error::other("it is too large to be a checkpoint or shard"));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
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
