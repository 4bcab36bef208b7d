//! Where words go: the answer to a [`sink`], and all else to the [`console`].

pub mod console;
pub mod file;

pub mod progress;
pub mod sink;
