#![doc = include_str!("../README.md")]

// The layers, from the bottom. Each uses only those above it in this list.
mod pixels;

#[cfg(not(target_family = "wasm"))]
mod decode;
mod edges;

mod lattice;

mod outline;

mod colour_names;
mod regions;
mod square;

mod reading;
#[cfg(test)]
mod tests;

#[cfg(not(target_family = "wasm"))]
pub use decode::{DecodeError, LARGEST_FILE, MOST_PIXELS, decode, is_image};
pub use pixels::Image;
pub use reading::{Doubt, Reading, Unreadable, read};
pub use square::Mark;
