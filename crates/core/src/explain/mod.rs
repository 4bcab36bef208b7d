//! Solving as a person does: one deduction at a time, each with its reason.
//!
//! The deductions know only choices, clashes and groups, so they serve any pieces and rules. Each is
//! true of every solution. None looks at a solution, nor takes it that there is only one.

// From the bottom.
mod grade;
mod set;

mod groups;
mod position;

mod room;
mod within;

mod band;

mod reason;
mod rounds;
mod what_if;

mod deduction;
mod names;
mod sentence;

mod explainer;
mod passage;

mod explanation;
mod hint;

pub use deduction::{Deduction, Technique};
pub use explanation::Explanation;
pub use grade::Grade;
pub(crate) use groups::{Groups, require_size};
pub use hint::{Hint, Mistake};
pub use passage::Passage;
pub(crate) use position::Position;
pub(crate) use rounds::Rounds;
pub(crate) use set::Set;
pub(crate) use what_if::WhatIf;
