//! From what the user typed to a checked puzzle.
//!
//! A [`file`](mod@file) and the flags fill in one [`description`], in which every value remembers
//! its place. The description then builds the puzzle, and points at that place when it cannot.

mod akari;
pub mod attempt;
mod build;
pub mod catalogue;
pub mod clue;
pub mod decode;
pub mod description;
mod document;
pub mod examples;
pub mod fen;
pub mod file;
mod foreign;
pub mod given;
pub mod groups;
pub mod inferred;
mod keys;
pub mod ledgers;
pub mod of_kind;
pub mod picture;
mod reading;
pub mod regions;
pub mod rules;
mod schema;
pub mod screenshot;
pub mod sets;
pub mod several;
pub mod size;
pub mod sizes;
mod stars;
pub mod suggest;
mod symbols;
mod tables;
pub mod values;
pub mod weights;

pub use catalogue::Catalogue;
pub(crate) use keys::folded;
pub use keys::path_of;
pub use schema::schema;
