//! Counts one solution for up to eight images of it.
//!
//! The mirror images act on sets of files, so they drop whole jobs. Transposing does not, but it
//! swaps something that a job fixes with something that each half shows alone. Of a solution and
//! its transpose, a [`Rule`] keeps the one in which the latter is the greater:
//!
//! - On an even board, it swaps "which outer files the top half uses" with "which outer ranks the
//!   left half uses". The two can tie; then both solutions are kept, at half the weight.
//! - On an odd board, it swaps the queens of the middle rank and the middle file. They never stand
//!   equally far from the centre, unless they are the same queen.

use super::sets::{all, members, mirror};

/// How many ranks or files at the edge an even board compares. They make a half's outer strip.
pub(super) fn edge_depth(n: usize) -> usize {
    (n / 4).min(4)
}

/// A strip's mark starts as 1, and each queen shifts it up by this much. On an even board it ends
/// at the pattern of ranks whose queens are on the left; on an odd board, one past the rank of the
/// queen on the middle file.
pub(super) fn mark_shift(n: usize, rank: usize, file: usize) -> u32 {
    if n.is_multiple_of(2) {
        u32::from(file < n / 2) << rank
    } else {
        u32::from(file == n / 2) * (rank as u32 + 1)
    }
}

/// Which halves to build. The default keeps all.
#[derive(Clone, Copy, Default)]
pub(super) struct Rule {
    /// The marks of outer strips to drop.
    lesser_edges: u32,
    /// The marks of outer strips that tie.
    pub(super) tied_edges: u32,
    /// The ranks where no queen may stand on the middle file.
    pub(super) barred_ranks: u32,
}

impl Rule {
    /// The marks to drop from the outer strip.
    pub(super) fn outer_marks(self) -> u32 {
        self.lesser_edges | self.barred_ranks << 1
    }

    /// The marks to drop from the inner strip, which starts at rank `first`.
    pub(super) fn inner_marks(self, first: usize) -> u32 {
        self.barred_ranks >> first << 1
    }
}

/// For how many solutions a pair of halves stands.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    /// When neither half is tied.
    pub(super) plain: u64,
    /// When either is.
    pub(super) tied: u64,
}

/// A part of a job: an even board has one, an odd board one for each queen of the middle rank.
pub(super) struct Case {
    /// The file of the middle rank's queen.
    pub(super) middle: Option<usize>,
    /// The rule for the bottom half.
    pub(super) rule: Rule,
    pub(super) weights: Weights,
}

/// The symmetries that a board keeps.
pub(super) struct Symmetry {
    n: usize,
    /// The open files of the middle rank; none on an even board.
    middle_rank: u32,
    mirrors: bool,
    flips: bool,
    turns: bool,
    /// Only set when all eight symmetries hold.
    transposes: bool,
}

impl Symmetry {
    pub(super) fn of(open: &[u32]) -> Self {
        let n = open.len();
        let mirrored = || open.iter().map(|&files| mirror(files, n));
        let mirrors = mirrored().eq(open.iter().copied());
        let flips = open.iter().rev().eq(open);
        let turns = mirrored().rev().eq(open.iter().copied());
        let transposes = mirrors
            && (0..n).all(|rank| members(open[rank]).all(|file| open[file] >> rank & 1 == 1));
        let middle_rank = if n.is_multiple_of(2) { 0 } else { open[n / 2] };
        Self { n, middle_rank, mirrors, flips, turns, transposes }
    }

    /// The rule for a top half on the files `top`.
    pub(super) fn top_rule(&self, top: u32) -> Rule {
        let mut rule = Rule::default();
        if self.transposes && self.n.is_multiple_of(2) {
            let least = self.edge_class(top).min(self.edge_class(mirror(top, self.n)));
            for pattern in 0..1 << edge_depth(self.n) {
                rule.lesser_edges |= u32::from(self.edge_class(pattern) < least) << pattern;
                rule.tied_edges |= u32::from(self.edge_class(pattern) == least) << pattern;
            }
        }
        rule
    }

    /// What is to be counted with the top half on the files `top`; nothing, if others stand for it.
    pub(super) fn cases(&self, top: u32) -> impl Iterator<Item = Case> {
        let middles = members(self.middle_rank & !top).map(Some);
        middles
            .chain(self.n.is_multiple_of(2).then_some(None))
            .filter_map(move |middle| self.case(top, middle))
    }

    fn case(&self, top: u32, middle: Option<usize>) -> Option<Case> {
        let images = self.images(top, middle.map_or(0, |file| 1 << file))?;
        let rule = match middle {
            _ if !self.transposes => None,
            None => Some(self.top_rule(top)),
            Some(file) => match file.min(self.n - 1 - file) {
                0 if self.n > 1 => return None,
                from_edge if from_edge == self.n / 2 => None,
                from_edge => Some(Rule { barred_ranks: u32::MAX << from_edge, ..Rule::default() }),
            },
        };
        let plain = if rule.is_some() { 2 * images } else { images };
        Some(Case {
            middle,
            rule: rule.unwrap_or_default(),
            weights: Weights { plain, tied: images },
        })
    }

    /// How many mirror images this division of the files has, if it is the first of them. In the
    /// first, the middle file belongs to the bottom half, so only that half needs the odd rule.
    fn images(&self, top: u32, middle: u32) -> Option<u64> {
        let n = self.n;
        let bottom = all(n) ^ top ^ middle;
        let order = |top: u32, middle: u32| (top >> (n / 2) & n as u32 & 1, top, middle);
        let images = [
            (self.mirrors, order(mirror(top, n), mirror(middle, n))),
            (self.flips, order(bottom, middle)),
            (self.turns, order(mirror(bottom, n), mirror(middle, n))),
        ];
        let (mut symmetries, mut fixing) = (1, 1);
        for (_, image) in images.into_iter().filter(|&(holds, _)| holds) {
            if image < order(top, middle) {
                return None;
            }
            symmetries += 1;
            fixing += u64::from(image == order(top, middle));
        }
        Some(symmetries / fixing)
    }

    /// A mirror turns the pattern at an edge into its complement, so the two are one class.
    fn edge_class(&self, pattern: u32) -> u32 {
        let edge = all(edge_depth(self.n));
        let class = if pattern & 1 == 0 { pattern } else { !pattern };
        (class & edge).reverse_bits()
    }
}
