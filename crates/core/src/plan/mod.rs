//! The planner: which engine takes which problem. It goes by the problem, never by a piece's name,
//! and by counted work, never by a clock.

pub(crate) mod census;
mod count;
mod estimate;
mod find;
mod lengths;
mod open_kinds;
mod optimum;
mod optimum_note;
mod settle;
mod symmetric;
pub(crate) mod untabled;
pub(crate) mod verify;

pub use census::Census;
pub(crate) use count::{count, require_suited};
pub(crate) use estimate::Estimator;
pub(crate) use find::{find, find_one};
pub(crate) use settle::{Settled, settle};
