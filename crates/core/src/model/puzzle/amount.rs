//! How many pieces of a kind a puzzle asks for.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Linear;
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
    /// So many in terms of n, as in `n-1`. Below zero there is no solution.
    Linear(Linear),
    /// From the first to the second, both included; written `2..4` or `1..n`.
    Between(Linear, Linear),
}

impl Amount {
    /// What it comes to on a board whose shorter side is `n`: `2n-2` at 8 is 14.
    #[must_use]
    pub fn at(self, n: u32) -> Self {
        let constant = |linear: Linear| Linear::new(0, linear.at(n));
        match self {
            Self::Side => Self::Exactly(n.into()),
            Self::Linear(linear) => {
                linear.at(n).try_into().map_or(Self::Linear(constant(linear)), Self::Exactly)
            }
            Self::Between(least, most) => Self::Between(constant(least), constant(most)),
            _ => self,
        }
    }

    /// Whether it is stated in terms of n, and so differs from board to board.
    pub fn depends_on_n(self) -> bool {
        match self {
            Self::Side => true,
            Self::Linear(linear) => linear.depends_on_n(),
            Self::Between(least, most) => least.depends_on_n() || most.depends_on_n(),
            Self::Exactly(_) | Self::Any | Self::Max | Self::Min => false,
        }
    }

    /// The numbers of pieces that it admits, which may be none. If it depends on n, call
    /// [`Self::at`] first.
    pub fn numbers(self) -> RangeInclusive<u64> {
        let (least, most) = match self {
            Self::Exactly(amount) => return amount..=amount,
            Self::Linear(linear) => (linear, linear),
            Self::Between(least, most) => (least, most),
            Self::Side | Self::Any | Self::Max | Self::Min => return 0..=u64::MAX,
        };
        let least = least.at(0).max(0) as u64;
        match most.at(0) {
            i64::MAX => least..=u64::MAX,
            most @ 0.. => least..=most as u64,
            _ => RangeInclusive::new(1, 0),
        }
    }

    /// Whether the puzzle leaves it open, as it does `any`, `max`, `min` and a range.
    pub fn is_open(self) -> bool {
        self.is_unbounded() || matches!(self, Self::Between(..))
    }

    /// Whether it is `max` or `min`.
    pub fn is_optimum(self) -> bool {
        matches!(self, Self::Max | Self::Min)
    }

    /// Whether it is `any`, `max` or `min`.
    pub fn is_unbounded(self) -> bool {
        matches!(self, Self::Any | Self::Max | Self::Min)
    }

    pub(crate) fn exact(self) -> Option<u64> {
        match self {
            Self::Exactly(amount) => Some(amount),
            _ => None,
        }
    }

    /// Fails for a range that is empty on every board.
    fn require_order(self) -> Result<Self, Error> {
        match self.numbers().into_inner() {
            (least, most) if least > most && self.is_open() && !self.depends_on_n() => {
                Err(Error::EmptyRange { least, most })
            }
            _ => Ok(self),
        }
    }
}

impl From<Linear> for Amount {
    fn from(linear: Linear) -> Self {
        Self::Linear(linear)
    }
}

impl From<RangeInclusive<u64>> for Amount {
    fn from(range: RangeInclusive<u64>) -> Self {
        Self::Between((*range.start()).into(), (*range.end()).into())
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
            Self::Linear(linear) => linear.fmt(f),
            Self::Between(least, Linear::ENDLESS) => f.pad(&format!("{least}..")),
            Self::Between(least, most) => f.pad(&format!("{least}..{most}")),
        }
    }
}

impl FromStr for Amount {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let word = text.trim();
        // A plain number below zero is a slip, where one in terms of n is a small board.
        let linear = |text| Linear::parse(text).filter(|l| l.depends_on_n() || l.at(0) >= 0);
        let end =
            |text, absent| if str::trim(text).is_empty() { Some(absent) } else { linear(text) };
        let in_terms_of_n = || match word.split_once("..") {
            Some(("", "")) => None,
            Some((least, most)) => Some(Self::Between(
                end(least, 0.into())?,
                end(most.strip_prefix('=').unwrap_or(most), Linear::ENDLESS)?,
            )),
            None => {
                linear(word).map(|l| if l.depends_on_n() { l.into() } else { Self::from(l).at(0) })
            }
        };
        [Self::Side, Self::Any, Self::Max, Self::Min]
            .into_iter()
            .find(|amount| amount.to_string().eq_ignore_ascii_case(word))
            .or_else(|| word.parse().ok().map(Self::Exactly))
            .or_else(in_terms_of_n)
            .ok_or_else(|| Error::BadAmount { text: text.into() })?
            .require_order()
    }
}
