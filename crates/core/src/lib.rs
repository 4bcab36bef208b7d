#![doc = include_str!("../README.md")]

// The layers, from the bottom. Each uses only those above it in this list.

mod model;

mod runtime;

mod problem;

mod cnf;

mod engine;

mod plan;

mod ledger;
mod trace;

mod solver;

mod explain;
mod formula;

mod generate;

pub use cnf::{Constraints, Sum};
pub use explain::{Deduction, Explanation, Grade, Hint, Mistake, Passage, Technique};
pub use formula::{OrderBound, Recurrence};
pub use generate::{Generated, Generator, Reassignment};
pub use ledger::{Ledger, Shard, Totals};
pub use model::{
    AllowAttacks, Amount, Board, Count, Engine, Error, Extent, Fairy, Fault, FaultKind, Group,
    Kind, Line, Linear, Moves, Objective, Piece, Placement, Puzzle, PuzzleBuilder, Result, Rules,
    Shape, Side, Square, SquareSet, Standard, Symmetric, Wrap, default_symbol, name_stem,
    same_name,
};
pub use num_bigint::BigUint;
pub use plan::Census;
pub use problem::UpTo;
pub use runtime::{Observer, Progress, Series, Summary};
pub use solver::{Samples, Solutions, Solver, Verdict};
pub use trace::{Action, Effort, SearchMethod, Step, Trace};
