//! What any work needs while it runs: limits, progress, threads, and jobs that can be saved.

mod fingerprint;
pub(crate) mod jobs;
mod lock;
mod memory;
mod notes;
mod observer;
mod pick;
mod recipe;
mod run;
mod series;

pub(crate) use fingerprint::Fingerprint;
pub(crate) use lock::lock;
pub(crate) use memory::Lease;
#[cfg(test)]
pub(crate) use memory::Memory;
pub(crate) use notes::{Notes, Texts};
pub use observer::{Observer, Progress, Summary};
pub(crate) use pick::pick;
pub(crate) use recipe::Recipe;
pub(crate) use run::{Run, SLICE, Settings, Stopwatch, Work};
pub use series::Series;
