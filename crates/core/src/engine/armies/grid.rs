//! The squares as bits: each is the crossing of a row and a column.

use itertools::Itertools;
use standoff_simd::bits::{insert, ones};

use super::bounds::WIDTH;
use crate::engine::line_search::from_the_ends;
use crate::problem::armies::Armies;

/// A line, as its family and its number in that.
pub(super) type FamilyMember = (usize, usize);

/// Rows and columns are two families of lines: for queens on a flat board, the diagonals. A set of
/// squares is a word for each row.
pub(super) struct Grid {
    /// The families of the rows and of the columns.
    pub(super) inner: [usize; 2],
    pub(super) rows: usize,
    pub(super) columns: usize,
    /// The lines of the other families, which are given out first.
    pub(super) outer_lines: Vec<FamilyMember>,
    bit_of: Vec<usize>,
    square_of: Vec<usize>,
}

impl Grid {
    /// `None` if the lines do not fit in words.
    pub(super) fn new(armies: &Armies) -> Option<Self> {
        let families = &armies.families;
        if families.iter().any(|family| family.lines.len() > WIDTH) {
            return None;
        }
        // Each outer line doubles the search, so the families with the most lines are inside.
        let pairs = (0..families.len()).flat_map(|last| (0..last).map(move |first| [first, last]));
        let pairs = pairs.filter(|&[a, b]| families[a].crosses_once(&families[b]));
        let lines = |family: usize| families[family].lines.len();
        let inner = pairs.max_by_key(|&[a, b]| lines(a) + lines(b))?;
        let outer = (0..families.len()).filter(|family| !inner.contains(family));
        let lines_of = |family| from_the_ends(lines(family)).map(move |line| (family, line));
        let [row_of, column_of] = inner.map(|family| &families[family].line_of);
        let bit_of = row_of.iter().zip(column_of).map(|(row, column)| WIDTH * row + column);
        let (bit_of, [rows, columns]) = (bit_of.collect_vec(), inner.map(lines));
        let mut square_of = vec![0; WIDTH * rows];
        bit_of.iter().enumerate().for_each(|(square, &bit)| square_of[bit] = square);
        let outer_lines = outer.flat_map(lines_of).collect();
        Some(Self { inner, rows, columns, outer_lines, bit_of, square_of })
    }

    pub(super) fn set(&self, squares: impl IntoIterator<Item = usize>) -> Vec<u64> {
        let mut set = vec![0; self.rows];
        squares.into_iter().for_each(|square| insert(&mut set, self.bit_of[square]));
        set
    }

    pub(super) fn squares(&self, set: &[u64]) -> Vec<usize> {
        ones(set).map(|bit| self.square_of[bit]).collect()
    }

    /// The outer lines, the rows and the columns.
    pub(super) fn lines(&self) -> impl Iterator<Item = FamilyMember> {
        let rows = (0..self.rows).map(|row| (self.inner[0], row));
        let columns = (0..self.columns).map(|column| (self.inner[1], column));
        self.outer_lines.iter().copied().chain(rows).chain(columns)
    }
}
