//! A law that rules out most of the sets on which one colour has far more queens than the other.
//!
//! For each queen, (r + f)² + (r − f)² = 2r² + 2f². Queens of one colour are on different diagonals,
//! which are at least two apart. That bounds the variance of their diagonals from below, and so that
//! of their ranks and files.

use std::ops::Add;

use crate::sets::members;

/// How many lines there are, the sum of their numbers on the board, and the sum of the squares.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments([u32; 3]);

impl Moments {
    /// Of a set of the even lines, or of the odd ones.
    pub(super) fn of(set: u32, parity: usize) -> Self {
        let lines = members(set).map(|at| (2 * at + parity) as u32);
        lines.fold(Self::default(), |moments, line| moments + Self([1, line, line * line]))
    }

    /// The variance, times the square of the number of lines.
    pub(super) fn spread(self) -> u32 {
        let [lines, sum, squares] = self.0;
        lines * squares - sum * sum
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|at| self.0[at] + other.0[at]))
    }
}

/// The least that the spreads of the ranks and of the files of so many queens add up to.
pub(super) fn least_spread(queens: usize) -> u32 {
    let square = queens.pow(2) as u32;
    square * square.saturating_sub(1) / 3
}

/// The greatest spread of so many of n lines, which is that of those nearest to the edges.
pub(super) fn most_spread(lines: usize, n: usize) -> u32 {
    let outer = (0..lines / 2).chain(n - lines.div_ceil(2)..n);
    outer
        .fold(Moments::default(), |sum, line| sum + Moments::of(1 << (line / 2), line % 2))
        .spread()
}
