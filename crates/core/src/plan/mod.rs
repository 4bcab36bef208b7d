//! The planner: which engine takes which problem. It goes by the problem, never by a piece's name,
//! and by counted work, never by a clock.

mod count;
mod find;
mod optimum;
mod recipe;

pub(crate) use count::{Plan, count, plan, require_suited, tally};
pub(crate) use find::{find, find_one};
pub(crate) use optimum::{Settled, settle};
pub(crate) use recipe::Recipe;
