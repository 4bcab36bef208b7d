//! The planner: which engine takes which problem. It goes by the problem, never by a piece's name,
//! and by counted work, never by a clock.
//!
//! Only the [`scheduler`] and its [`race`] choose among engines. The other modules turn a question into
//! the goals that are put to them.

mod answer;
pub(crate) mod census;
mod components;
mod count;
mod estimate;
mod find;
mod objective;
mod open_kinds;
mod optimum;
mod optimum_note;
mod race;
mod scheduler;
mod settle;
mod symmetric;
mod target;
mod vary;
pub(crate) mod verify;
pub(crate) mod without_table;

pub(crate) use answer::Answer;
pub use census::Census;
pub(crate) use count::{count, require_suited};
pub(crate) use estimate::Estimator;
pub(crate) use find::{find, find_if_easy, find_one};
pub(crate) use settle::{Settled, settle};
pub(crate) use vary::vary;
