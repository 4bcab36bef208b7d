//! How a count was cut into jobs, in few enough words to save, and to cut it the same way again.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

/// Saved counts name these, so each must give the same jobs, with the same values, in every
/// release. A better way to cut is a new recipe beside the old one. `ledger/tests.rs` holds each
/// to its hashes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub(crate) name: String,
    /// How finely to cut, for a recipe that leaves a choice.
    pub(crate) size: Option<usize>,
}

impl Recipe {
    pub(crate) fn named(name: &str) -> Self {
        Self { name: name.into(), size: None }
    }
}

/// `seams`, or `subtrees:256`.
impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.size.map_or(Ok(()), |size| write!(f, ":{size}"))
    }
}

impl FromStr for Recipe {
    type Err = ParseIntError;

    fn from_str(word: &str) -> Result<Self, ParseIntError> {
        let Some((name, size)) = word.split_once(':') else { return Ok(Self::named(word)) };
        Ok(Self { name: name.into(), size: Some(size.parse()?) })
    }
}
