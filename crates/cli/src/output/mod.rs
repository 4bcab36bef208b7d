//! Where words go: the answer to a [`sink`], and all else to the [`console`].

pub mod console;
pub mod file;
mod front_end;
pub mod progress;
pub mod sink;

pub use front_end::context;
