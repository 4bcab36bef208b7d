//! Places chess pieces so that none attacks another: any pieces, on any board, with exact counts.
//!
//! State a [`Puzzle`], then ask it or a [`Solver`]. A planner picks the engine.
//!
//! ```
//! use standoff_core::{Board, Puzzle, Solver, Standard};
//!
//! let puzzle = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?;
//! assert_eq!(puzzle.count()?, 92);
//! for solution in puzzle.solutions().take(3) {
//!     println!("{}", solution?);
//! }
//! let last = Solver::new(&puzzle).threads(2).nth(91u32)?.unwrap();
//! assert_eq!(last.squares(0)[0].to_string(), "a8");
//! # Ok::<(), standoff_core::Error>(())
//! ```
//!
//! A piece of your own is an `impl` of [`Piece`], or a [`Fairy`] read from text.

mod board;
mod count;
mod engine;
mod error;
mod fault;
mod jobs;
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
