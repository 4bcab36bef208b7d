#![doc = include_str!("../README.md")]

// The layers, from the bottom. Each uses only those above it in this list.
mod classes;
mod complaint;
mod front_end;
mod limits;
mod notes;
mod options;
pub mod shell;

mod computation;
mod subject;

mod input;
mod report;

mod context;

mod board_range;
mod printing;

pub mod questions;

mod request;

pub mod page;
#[cfg(test)]
mod tests;

pub use classes::Classes;
pub use context::{Ask, File};
pub use front_end::FrontEnd;
pub use input::{Attempt, Input, Puzzles};
pub use limits::{Limits, StatedLimits};
pub use printing::Printing;
pub use questions::{Answer, Question};
pub use report::Report;
pub use request::{Part, Request};
pub use subject::Subject;
