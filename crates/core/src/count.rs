//! Whole numbers of any size.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use num_bigint::BigUint;

use crate::Error;

/// An exact number of solutions, or the index of one. It never overflows.
///
/// ```
/// use standoff_core::Count;
///
/// let count = Count::from(u128::MAX) + Count::from(1u32);
/// assert_eq!(count.to_string(), "340282366920938463463374607431768211456");
/// assert_eq!(count.to_u64(), None);
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub(crate) BigUint);

impl Count {
    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.0.bits() == 0
    }

    /// The value, if it fits in 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.0).ok()
    }

    /// The difference, or 0 if `other` is the larger.
    #[must_use]
    pub fn saturating_sub(&self, other: impl Into<Self>) -> Self {
        let other = other.into();
        if *self < other { Self::default() } else { Self(&self.0 - other.0) }
    }

    /// The value rounded to a double, which is infinite past about 10^308.
    pub fn to_f64(&self) -> f64 {
        let digits = self.0.iter_u64_digits().rev();
        digits.fold(0.0, |high, digit| high * 2f64.powi(64) + digit as f64)
    }
}

macro_rules! from_unsigned {
    ($($word:ty),*) => {$(
        impl From<$word> for Count {
            fn from(value: $word) -> Self {
                Self(value.into())
            }
        }
    )*};
}
from_unsigned!(u32, u64, u128, usize);

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl Add for Count {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parsed = text.trim().parse().map(Self);
        parsed.map_err(|_| Error::BadCount { text: text.into() })
    }
}
