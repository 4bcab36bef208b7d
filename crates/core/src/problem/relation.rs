//! Which of some numbered things go with which: squares that attack, or choices that clash.
//!
//! A small or dense relation is a matrix of bits. A large, sparse one is a list for each row, so
//! that its memory is linear in its pairs.

use fixedbitset::FixedBitSet;
use itertools::{Either, Itertools};
use standoff_simd::bits;

use crate::model::Result;
use crate::runtime::{Lease, Run};

/// A matrix with no more rows takes half a megabyte, which is not worth saving.
const SMALL: usize = 2048;

pub(crate) struct Relation {
    rows: Rows,
    _lease: Lease,
}

enum Rows {
    Matrix { words: usize, bits: Vec<u64> },
    Lists { starts: Vec<usize>, members: Vec<u32> },
}

/// What goes with one thing.
#[derive(Clone, Copy)]
pub(crate) enum Row<'a> {
    Bits(&'a [u64]),
    /// In ascending order.
    List(&'a [u32]),
}

impl Relation {
    /// `row` adds the members of a row to a list, in any order and with any repeats.
    pub(super) fn new(
        size: usize,
        mut row: impl FnMut(usize, &mut Vec<usize>),
        run: &Run,
    ) -> Result<Self> {
        let mut listed = Vec::new();
        let words = size.div_ceil(64).max(1);
        // A sample shows at once what would not fit.
        let mut pairs = usize::MAX;
        if size > SMALL {
            let mut random = fastrand::Rng::with_seed(1);
            (0..64).for_each(|_| row(random.u32(..size as u32) as usize, &mut listed));
            pairs = (listed.len() / 64).saturating_mul(size);
        }
        let matrix = size.saturating_mul(8 * words);
        let is_matrix = matrix <= pairs.saturating_mul(4);
        run.memory().require(matrix.min(pairs.saturating_mul(2)))?;
        let _lease = run.memory().lease(if is_matrix { matrix } else { 8 * size })?;
        let mut rows = match is_matrix {
            true => Rows::Matrix { words, bits: vec![0; size * words] },
            false => Rows::Lists { starts: vec![0], members: Vec::new() },
        };
        let mut unchecked = 0;
        for number in 0..size {
            listed.clear();
            row(number, &mut listed);
            unchecked += 64 + listed.len();
            if unchecked >= 1 << 12 {
                unchecked = 0;
                run.check()?;
            }
            match &mut rows {
                Rows::Matrix { bits, .. } => {
                    listed.iter().for_each(|&at| bits::insert(&mut bits[number * words..], at));
                }
                Rows::Lists { starts, members } => {
                    // It comes as a few runs, which a stable sort merges.
                    listed.sort();
                    listed.dedup();
                    _lease.grow(4 * listed.len())?;
                    members.extend(listed.iter().map(|&member| member as u32));
                    starts.push(members.len());
                }
            }
        }
        if let Rows::Lists { members, .. } = &mut rows {
            members.shrink_to_fit();
        }
        Ok(Self { rows, _lease })
    }

    pub(super) fn len(&self) -> usize {
        match &self.rows {
            Rows::Matrix { words, bits } => bits.len() / words,
            Rows::Lists { starts, .. } => starts.len() - 1,
        }
    }

    /// How many members all the rows have.
    pub(super) fn pairs(&self) -> usize {
        (0..self.len()).map(|number| self.row(number).len()).sum()
    }

    #[inline]
    pub(super) fn row(&self, number: usize) -> Row<'_> {
        match &self.rows {
            Rows::Matrix { words, bits } => Row::Bits(&bits[number * words..][..*words]),
            Rows::Lists { starts, members } => {
                Row::List(&members[starts[number]..starts[number + 1]])
            }
        }
    }

    /// The relation the other way round.
    pub(super) fn reversed(&self, run: &Run) -> Result<Self> {
        let Rows::Lists { members, .. } = &self.rows else {
            let words = self.len().div_ceil(64).max(1);
            let _lease = run.memory().lease(8 * words * self.len())?;
            let mut bits = vec![0; words * self.len()];
            for from in 0..self.len() {
                self.row(from).ones().for_each(|to| bits::insert(&mut bits[to * words..], from));
            }
            return Ok(Self { rows: Rows::Matrix { words, bits }, _lease });
        };
        let _lease = run.memory().lease(4 * members.len() + 8 * self.len())?;
        let mut starts = vec![0; self.len() + 1];
        members.iter().for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|to| starts[to] += starts[to - 1]);
        let mut reversed = vec![0; members.len()];
        for from in (0..self.len()).rev() {
            if from % 256 == 0 {
                run.check()?;
            }
            for to in self.row(from).ones() {
                starts[to] -= 1;
                reversed[starts[to]] = from as u32;
            }
        }
        Ok(Self { rows: Rows::Lists { starts, members: reversed }, _lease })
    }

    /// The same with more pairs, each both ways round.
    pub(super) fn with_mutual(&self, pairs: &[(usize, usize)], run: &Run) -> Result<Self> {
        let both = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let Rows::Matrix { words, bits } = &self.rows else {
            let more = both.into_group_map();
            let row = |number, row: &mut Vec<_>| {
                row.extend(self.row(number).ones());
                row.extend(more.get(&number).into_iter().flatten());
            };
            return Self::new(self.len(), row, run);
        };
        let _lease = run.memory().lease(size_of_val(&bits[..]))?;
        let mut bits = bits.clone();
        both.for_each(|(a, b)| bits::insert(&mut bits[a * words..], b));
        Ok(Self { rows: Rows::Matrix { words: *words, bits }, _lease })
    }
}

impl<'a> Row<'a> {
    #[inline]
    pub(crate) fn contains(self, member: usize) -> bool {
        match self {
            Self::Bits(words) => bits::contains(words, member),
            Self::List(members) => members.binary_search(&(member as u32)).is_ok(),
        }
    }

    /// The members in ascending order.
    #[inline]
    pub(crate) fn ones(self) -> impl Iterator<Item = usize> + 'a {
        match self {
            Self::Bits(words) => Either::Left(bits::ones(words)),
            Self::List(members) => Either::Right(members.iter().map(|&member| member as usize)),
        }
    }

    pub(crate) fn len(self) -> usize {
        match self {
            Self::Bits(words) => bits::population(words) as usize,
            Self::List(members) => members.len(),
        }
    }

    /// Takes the members out of a set.
    pub(crate) fn remove_from(self, set: &mut FixedBitSet) {
        self.ones().for_each(|member| set.remove(member));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::runtime::Settings;

    fn pairs(relation: &Relation) -> BTreeSet<(usize, usize)> {
        (0..relation.len()).flat_map(|a| relation.row(a).ones().map(move |b| (a, b))).collect()
    }

    #[test]
    fn lists_and_a_matrix_hold_the_same() {
        let run = &Run::new(&Settings::default());
        for size in [70, SMALL + 70] {
            let row = |a: usize| [a * 7 % size, a / 2, a * 7 % size];
            let relation = Relation::new(size, |a, listed| listed.extend(row(a)), run).unwrap();
            assert_eq!(matches!(relation.rows, Rows::Lists { .. }), size > SMALL);
            let mut wanted: BTreeSet<_> = (0..size).flat_map(|a| row(a).map(|b| (a, b))).collect();
            assert_eq!((pairs(&relation), relation.pairs()), (wanted.clone(), wanted.len()));
            assert!(relation.row(9).contains(63) && !relation.row(9).contains(62));
            let reversed = wanted.iter().map(|&(a, b)| (b, a)).collect();
            assert_eq!(pairs(&relation.reversed(run).unwrap()), reversed);
            wanted.extend([(3, 69), (69, 3)]);
            assert_eq!(pairs(&relation.with_mutual(&[(3, 69)], run).unwrap()), wanted);
        }
    }
}
