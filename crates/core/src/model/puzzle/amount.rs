//! How many pieces of a kind a puzzle asks for.

use std::fmt;
use std::str::FromStr;

use crate::model::Error;

/// How many pieces of a kind stand on the board, givens included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amount {
    /// This many.
    Exactly(u64),
    /// As many as the board's shorter side; written `n`.
    Side,
    /// Zero or more.
    Any,
    /// The most that keep the rules. Several such kinds maximise their total.
    Max,
    /// The fewest that keep the rules. Several such kinds minimise their total.
    Min,
}

impl Amount {
    pub(crate) fn exact(self) -> Option<u64> {
        match self {
            Self::Exactly(amount) => Some(amount),
            _ => None,
        }
    }
}

impl From<u64> for Amount {
    fn from(amount: u64) -> Self {
        Self::Exactly(amount)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(amount) => amount.fmt(f),
            Self::Side => f.pad("n"),
            Self::Any => f.pad("any"),
            Self::Max => f.pad("max"),
            Self::Min => f.pad("min"),
        }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        [Self::Side, Self::Any, Self::Max, Self::Min]
            .into_iter()
            .find(|amount| amount.to_string().eq_ignore_ascii_case(word))
            .or_else(|| word.parse().ok().map(Self::Exactly))
            .ok_or_else(|| Error::BadAmount { text: text.into() })
    }
}
