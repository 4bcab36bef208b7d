#![doc = include_str!("../README.md")]

mod givens;
mod sets;
mod stop_check;
#[cfg(test)]
mod tests;

pub mod colour_split;
pub mod half_board;

pub use stop_check::{Stop, Stopped};
