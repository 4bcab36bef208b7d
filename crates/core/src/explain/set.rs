//! A set of choices, which up to 22x22 needs no allocation. The generator copies millions.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use smallvec::SmallVec;
use standoff_simd::bits;

/// Sets that meet in an operation were made for the same number of things.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Set(SmallVec<[u64; 8]>);

impl Clone for Set {
    #[inline]
    fn clone(&self) -> Self {
        // Copying a fixed length takes a few instructions, and any other a call.
        match self.0[..] {
            [a, b, c, d] => Self(SmallVec::from_buf_and_len([a, b, c, d, 0, 0, 0, 0], 4)),
            [a, b, c, d, e] => Self(SmallVec::from_buf_and_len([a, b, c, d, e, 0, 0, 0], 5)),
            _ => Self(SmallVec::from_slice(&self.0)),
        }
    }
}

impl Set {
    /// Some of the numbers below `size`.
    pub(crate) fn of(size: usize, members: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self(SmallVec::from_elem(0, size.div_ceil(64).max(4)));
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    #[inline]
    pub(crate) fn contains(&self, member: usize) -> bool {
        bits::contains(&self.0, member)
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: usize) {
        bits::insert(&mut self.0, member);
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: usize) {
        bits::remove(&mut self.0, member);
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub(crate) fn len(&self) -> u32 {
        self.shared(self)
    }

    /// How many members both have.
    #[inline]
    pub(crate) fn shared(&self, other: &Self) -> u32 {
        self.pairs(other).map(|(a, b)| a & b).filter(|&both| both != 0).map(u64::count_ones).sum()
    }

    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.pairs(other).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub(crate) fn is_within(&self, other: &Self) -> bool {
        self.pairs(other).all(|(a, b)| a & !b == 0)
    }

    #[inline]
    pub(crate) fn first(&self) -> Option<usize> {
        bits::first_one(&self.0)
    }

    #[inline]
    pub(crate) fn pop_first(&mut self) -> Option<usize> {
        self.first().inspect(|&first| self.remove(first))
    }

    /// In ascending order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + use<> {
        let mut rest = self.clone();
        std::iter::from_fn(move || rest.pop_first())
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    fn pairs(&self, other: &Self) -> impl Iterator<Item = (u64, u64)> {
        self.0.iter().copied().zip(other.0.iter().copied())
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assigning:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $assigning<&Set> for Set {
            #[inline]
            fn $assign(&mut self, other: &Set) {
                for (own, &$b) in self.0.iter_mut().zip(other.0.iter()) {
                    let $a = *own;
                    *own = $word;
                }
            }
        }

        impl $trait for &Set {
            type Output = Set;

            #[inline]
            fn $method(self, other: &Set) -> Set {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
