//! Keeps people's files safe: no file serves two purposes, and one is replaced whole or not at all.

mod claim;
mod draft;
mod link;

pub use claim::{Role, claim};
pub use draft::{Destination, Draft};
