//! Counts one solution for up to eight images of it.
//!
//! The mirror images act on sets of files, so they drop whole jobs. Transposing does not, but it
//! swaps something that a job fixes with something that each half shows alone, so a [`Rule`] for
//! halves can keep one of a solution and its transpose.
//!
//! - On an even board, each quadrant has a pattern of files and a pattern of ranks, both read as
//!   numbers from the centre outwards. The job fixes those of files, and transposing swaps the two
//!   kinds. The rule wants the least of all eight to be a pattern of files. If one of ranks ties with
//!   it, the solution and its transpose are both kept, at half the weight.
//! - On an odd board, transposing swaps the queens of the middle rank and the middle file, and the
//!   rule wants the first nearer the centre. At equal distances they would attack each other, so
//!   there is no tie; a queen on the centre is both, and needs no rule.

use std::ops::Range;

use crate::sets::{all, members, mirror};

/// Which halves to list. The default keeps all.
#[derive(Clone, Copy, Default)]
pub(super) struct Rule {
    /// The least pattern of ranks that either quadrant may use. With just that one, the half ties.
    least: Option<u32>,
    /// The ranks where no queen may stand on the middle file.
    pub(super) barred_ranks: u32,
}

impl Rule {
    /// The patterns of ranks that a quadrant of this side may use. The other quadrant of its half has
    /// the complement, so there is a greatest one too.
    #[inline(always)]
    pub(super) fn allowed(self, side: usize) -> Range<u32> {
        let least = self.least.unwrap_or(0);
        least..(1 << side) - least
    }

    /// The allowed patterns in ranges, and whether each range ties.
    #[inline(always)]
    pub(super) fn patterns(self, side: usize) -> impl Iterator<Item = (Range<u32>, bool)> {
        let Range { start, end } = self.allowed(side);
        let ties = u32::from(self.least.is_some());
        let ranges = [
            (start + ties..end - ties, false),
            (start..start + ties, true),
            (end - ties..end, true),
        ];
        ranges.into_iter().filter(|(range, _)| !range.is_empty())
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
    /// The files of the bottom half.
    pub(super) bottom: u32,
    /// The rule for both halves of an even board, or the bottom half of an odd one.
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

    /// The set of the middle file, which is empty on an even board.
    fn middle_file(&self) -> u32 {
        (self.n as u32 % 2) << (self.n / 2)
    }

    /// The files that the top half does not use in any job, since a flipped one stands for it.
    pub(super) fn never_on_top(&self) -> u32 {
        if self.flips { self.middle_file() } else { 0 }
    }

    /// The rule of an even board whose top half is on the files `top`.
    fn edge_rule(&self, top: u32) -> Rule {
        let side = self.n / 2;
        let (left, right) = (mirror(top, self.n) >> side, top >> side);
        let least = [left, right, all(side) ^ left, all(side) ^ right].into_iter().min();
        Rule { least, ..Rule::default() }
    }

    /// What is to be counted with the top half on the files `top`; nothing, if others stand for it.
    pub(super) fn cases(&self, top: u32) -> impl Iterator<Item = Case> {
        // A shortcut past most of the sets that `images` would refuse for every middle queen.
        let outranked = self.mirrors && mirror(top, self.n) < top;
        let middles = members(if outranked { 0 } else { self.middle_rank & !top }).map(Some);
        middles
            .chain(self.n.is_multiple_of(2).then_some(None))
            .filter_map(move |middle| self.case(top, middle))
    }

    fn case(&self, top: u32, middle: Option<usize>) -> Option<Case> {
        let images = self.images(top, middle.map_or(0, |file| 1 << file))?;
        let rule = match middle {
            _ if !self.transposes => None,
            None => Some(self.edge_rule(top)),
            Some(file) => match file.min(self.n - 1 - file) {
                0 if self.n > 1 => return None,
                from_edge if from_edge == self.n / 2 => None,
                from_edge => {
                    Some(Rule { barred_ranks: all(self.n / 2 - from_edge), ..Rule::default() })
                }
            },
        };
        let plain = if rule.is_some() { 2 * images } else { images };
        Some(Case {
            bottom: all(self.n) ^ top ^ middle.map_or(0, |file| 1 << file),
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
        let order = |top: u32, middle: u32| (top & self.middle_file(), top, middle);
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
}
