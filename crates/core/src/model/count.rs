//! Whole numbers of any size.

use std::fmt;
use std::iter::{Product, Sum};
use std::ops::{Add, AddAssign, Mul, MulAssign, Sub, SubAssign};
use std::str::FromStr;

use num_bigint::BigUint;

use crate::model::Error;

/// An exact number of solutions, or the index of one. It never overflows.
///
/// It has `+`, `*` and `-`. As with any unsigned number, `-` panics below zero.
///
/// ```
/// use standoff_core::Count;
///
/// let count = Count::from(u128::MAX) + Count::from(1u32);
/// assert_eq!(count.to_string(), "340282366920938463463374607431768211456");
/// assert_eq!(count.to_u64(), None);
/// let (two, three) = (Count::from(2u32), Count::from(3u32));
/// assert_eq!((&three * &three - two).to_u128(), Some(7));
/// assert_eq!(standoff_core::BigUint::from(count).bits(), 129);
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

    /// The value, if it fits in 128 bits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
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
from_unsigned!(u32, u64, u128, usize, BigUint);

impl From<Count> for BigUint {
    fn from(count: Count) -> Self {
        count.0
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $assigning:ident, $assign:ident) => {
        impl $name for Count {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $name for &Count {
            type Output = Count;

            fn $method(self, other: Self) -> Count {
                Count((&self.0).$method(&other.0))
            }
        }

        impl $assigning for Count {
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}
operator!(Add, add, AddAssign, add_assign);
operator!(Sub, sub, SubAssign, sub_assign);
operator!(Mul, mul, MulAssign, mul_assign);

impl Sum for Count {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), Add::add)
    }
}

impl Product for Count {
    fn product<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(1u32.into(), Mul::mul)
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
