//! Checkpoints and shards as text. What is in each is the affair of [`Ledger`].

use standoff_core::Ledger;

/// How every ledger begins.
pub const FIRST_WORDS: &str = "standoff ledger ";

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
