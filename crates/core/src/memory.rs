//! Keeping the tables that are alive together within one limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Error, Result};

/// A limit, and what is held against it. Clones share that.
#[derive(Clone)]
pub(crate) struct Memory {
    pub(crate) limit: u64,
    held: Arc<AtomicUsize>,
}

impl Memory {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, held: Arc::default() }
    }

    /// The bytes that nothing holds.
    pub(crate) fn free(&self) -> usize {
        usize::try_from(self.limit)
            .unwrap_or(usize::MAX)
            .saturating_sub(self.held.load(Ordering::Relaxed))
    }

    pub(crate) fn exhausted(&self) -> Error {
        Error::OutOfMemory { limit: self.limit }
    }

    /// Fails unless so many bytes are free, for work that is over before anything else begins.
    pub(crate) fn require(&self, bytes: usize) -> Result<()> {
        if bytes > self.free() { Err(self.exhausted()) } else { Ok(()) }
    }

    pub(crate) fn lease(&self, bytes: usize) -> Result<Lease> {
        let lease = Lease { memory: self.clone(), bytes: AtomicUsize::new(0) };
        lease.grow(bytes)?;
        Ok(lease)
    }
}

/// Bytes that count as held until this is dropped.
pub(crate) struct Lease {
    memory: Memory,
    bytes: AtomicUsize,
}

impl Lease {
    pub(crate) fn grow(&self, bytes: usize) -> Result<()> {
        self.memory.require(bytes)?;
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        self.memory.held.fetch_add(bytes, Ordering::Relaxed);
        Ok(())
    }

    /// Gives back bytes that [`Self::grow`] took.
    pub(crate) fn shrink(&self, bytes: usize) {
        self.bytes.fetch_sub(bytes, Ordering::Relaxed);
        self.memory.held.fetch_sub(bytes, Ordering::Relaxed);
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.held.fetch_sub(*self.bytes.get_mut(), Ordering::Relaxed);
    }
}
