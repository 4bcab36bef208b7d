//! What a cluster weighs where its clashes do not tell: among pieces that hop or block, and where
//! attacks are counted.
//!
//! Write 1 for a set of pieces that keeps the rules, and 0 for any other. The weights are the cumulants
//! of that: a set's 1 or 0 is the sum, over the ways to divide it, of the product of the parts' weights.
//! Pieces that cannot matter to each other keep the rules apart, so only clusters weigh anything.

use crate::problem::{Interplay, Loose, Pattern, Threat};
use crate::runtime::Work;

/// For each subset of the cluster's pieces, as bits: whether it keeps the rules, and its weight.
#[derive(Default)]
pub(super) struct Cumulants {
    pieces: Vec<Loose>,
    threats: Vec<Threat>,
    subsets: Vec<(bool, i64)>,
}

impl Cumulants {
    /// How many times dearer a cluster of so many pieces is than one that only clashes. It was fitted to
    /// three to five grasshoppers and maos.
    pub(super) fn dearness(pattern: &Pattern, pieces: usize) -> Work {
        if pattern.interplay.is_some() { (3 as Work).pow(pieces as u32) } else { 1 }
    }

    /// The weight of the first so many pieces that it was given, with one more in place of the others.
    pub(super) fn with(&mut self, rules: &Interplay, kept: usize, piece: Loose) -> i64 {
        let new = 1 << kept;
        self.pieces.truncate(kept);
        self.pieces.push(piece);
        rules.list_threats(&self.pieces, &mut self.threats);
        self.subsets.resize(new, (true, 0));
        for others in 0..new {
            let is_allowed = rules.allows(&self.pieces, &self.threats, (new | others) as u16);
            // The part that has the new piece is all of the set, or leaves a rest that keeps the rules.
            let (mut weight, mut rest) = (i64::from(is_allowed), others);
            while rest != 0 {
                weight -= i64::from(self.subsets[rest].0) * self.subsets[new | (others ^ rest)].1;
                rest = (rest - 1) & others;
            }
            self.subsets.push((is_allowed, weight));
        }
        self.subsets[2 * new - 1].1
    }
}
