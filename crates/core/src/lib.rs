#![doc = include_str!("../README.md")]

mod bits;
mod board;
mod count;
mod engine;
mod error;
mod fault;
mod jobs;
mod keyword;
mod ledger;
mod memory;
mod observer;
mod piece;
mod placement;
mod plan;
mod problem;
mod puzzle;
mod queens;
mod run;
mod solver;
mod square;
mod trace;
mod vector;

pub use board::{Board, Wrap};
pub use count::Count;
pub use engine::Engine;
pub use error::{Error, Result};
pub use fault::Fault;
pub use ledger::{Ledger, Shard, Totals};
pub use observer::{Observer, Progress, Summary};
pub use piece::{Fairy, Moves, Piece, Standard, same_name};
pub use placement::Placement;
pub use puzzle::{AllowAttacks, Amount, Kind, Puzzle, PuzzleBuilder, Rules};
pub use solver::{Census, Samples, Solutions, Solver, Verdict};
pub use square::Square;
pub use trace::{Action, Step, Trace};
