#![doc = include_str!("../README.md")]

mod givens;
mod sets;
mod stop_check;

pub mod half_board;

pub use stop_check::Stopped;
