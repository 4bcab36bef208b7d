//! Keeping the tables that are alive together within one limit.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::{Error, Result};

/// A limit, and what is held against it. Clones share that.
#[derive(Clone)]
pub(crate) struct Memory {
    pub(crate) limit: u64,
    held: Arc<AtomicUsize>,
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(2 << 30)
    }
}

impl Memory {
    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, held: Arc::default() }
    }

    /// The limit, within what can be allocated at all. So a size that saturated never fits.
    fn room(&self) -> usize {
        self.limit.min(isize::MAX as u64) as usize
    }

    /// The bytes that nothing holds.
    pub(crate) fn free(&self) -> usize {
        self.room().saturating_sub(self.held.load(Ordering::Relaxed))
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
        // The check and the claim are one step, or two threads could both take the last bytes.
        let memory = &self.memory;
        let claim = |held: usize| held.checked_add(bytes).filter(|&held| held <= memory.room());
        let claimed = memory.held.fetch_update(Ordering::Relaxed, Ordering::Relaxed, claim);
        claimed.map_err(|_| memory.exhausted())?;
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.memory.held.fetch_sub(*self.bytes.get_mut(), Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_never_hold_more_than_the_limit_together() {
        let (memory, holders) = (Memory::new(100), AtomicUsize::new(0));
        let contend = || {
            for _lease in (0..200_000).filter_map(|_| memory.lease(60).ok()) {
                assert_eq!(holders.fetch_add(1, Ordering::SeqCst), 0);
                holders.fetch_sub(1, Ordering::SeqCst);
            }
        };
        std::thread::scope(|scope| _ = [scope.spawn(contend), scope.spawn(contend)]);
        assert_eq!(memory.free(), 100);
    }

    #[test]
    fn a_size_that_saturated_does_not_fit_the_largest_limit() {
        assert!(Memory::new(u64::MAX).lease(usize::MAX).is_err());
    }
}
