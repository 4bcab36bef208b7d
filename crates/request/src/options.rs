//! The checks and defaults that the options of several questions share.

use std::hash::{BuildHasher, RandomState};

use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::Phrase;
use standoff_text::read::sizes::Sizes;
use standoff_text::source::Located;

/// An option as a template that mentions it, and whether it is given.
pub(crate) type Given = (&'static str, bool);

/// Fails if an option is given together with any of some others.
pub(crate) fn exclusive((option, is_given): Given, others: &[Given]) -> Result<()> {
    match others.iter().find(|other| is_given && other.1) {
        Some((other, _)) => {
            Err(Failure::input(Phrase::joined([option, " cannot be used with ", other])))
        }
        None => Ok(()),
    }
}

/// Fails on a range, for what the template mentions.
pub(crate) fn one_board(sizes: &Located<Sizes>, what: &'static str) -> Result<()> {
    match sizes.value.is_range() {
        true => Err(sizes.place.error(Phrase::joined([what, " is for one board, not a range"]))),
        false => Ok(()),
    }
}

/// The seed that was given, or else one that differs from run to run and is short enough to type.
pub(crate) fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
}

/// Fails on a `limit` of nothing.
pub(crate) fn check_limit(limit: Option<u64>) -> Result<()> {
    if limit == Some(0) { Err(Failure::input("<option limit> is at least 1")) } else { Ok(()) }
}
