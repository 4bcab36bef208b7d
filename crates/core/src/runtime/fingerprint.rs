//! Digests that are the same on every machine and in every release.

use sha2::{Digest, Sha256};

#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    /// Of a text that comes in parts.
    pub(crate) fn of_text<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
        Self(parts.into_iter().fold(Sha256::new(), Sha256::chain_update)).finish()
    }

    /// Adds a list, and its length, so that lists cannot run into each other.
    pub(crate) fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let length =
            numbers.into_iter().inspect(|number| self.0.update(number.to_le_bytes())).count();
        self.0.update((length as u64).to_le_bytes());
    }

    pub(crate) fn add_places(&mut self, places: impl IntoIterator<Item = usize>) {
        self.add(places.into_iter().map(|place| place as u64));
    }

    pub(crate) fn finish(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
