#![doc = include_str!("../README.md")]

// The layers, from the bottom. Each uses only those above it in this list.
pub mod phrase;
pub mod sides;
pub mod source;
pub mod wording;

pub mod failure;

pub mod read;
pub mod write;

pub mod edit;
mod restate;

pub use failure::Failure;
