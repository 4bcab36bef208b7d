//! The pages in which a layer keeps its states.

use std::sync::Mutex;

use crate::model::Result;
use crate::runtime::{Lease, Run, lock};

/// Half and double timed the same, on 22 kings and 13 knights.
pub(super) const PAGE_WORDS: usize = 1 << 10;

/// Records, each a key and its row.
pub(super) type Page = Vec<u64>;

/// A page's bytes, with what the allocator needs for it and cannot reuse at once.
pub(super) fn bytes_of(words: usize) -> usize {
    9 * words
}

/// Pages come back as they are read, and are written again for the next layer, so that the memory
/// is little more than one layer's. The allocator would not do that: it keeps what is freed for
/// the thread that first asked for it.
pub(super) struct Pool {
    spare: Mutex<Vec<Page>>,
    /// For every page, spare or not.
    lease: Lease,
}

impl Pool {
    pub(super) fn new(run: &Run) -> Result<Self> {
        Ok(Self { spare: Mutex::default(), lease: run.memory().lease(0)? })
    }

    /// An empty page that holds a record of so many words.
    pub(super) fn take(&self, record: usize) -> Result<Page> {
        let mut page = lock(&self.spare).pop().unwrap_or_default();
        let words = PAGE_WORDS.max(record);
        if words > page.capacity() {
            self.lease.grow(bytes_of(words - page.capacity()))?;
            page.reserve_exact(words);
        }
        Ok(page)
    }

    pub(super) fn give_back(&self, mut page: Page) {
        page.clear();
        lock(&self.spare).push(page);
    }

    /// About the bytes of the pages that nothing uses.
    pub(super) fn spare_bytes(&self) -> usize {
        lock(&self.spare).len() * bytes_of(PAGE_WORDS)
    }
}
