//! One step of an explanation, as users get it.

use std::fmt;

use super::grade::Grade;
use crate::model::keyword::keywords;
use crate::model::{Kind, Placement, Square};
use crate::problem::PlacedPiece;

keywords! {
    /// The sort of reasoning in a [`Deduction`].
    pub enum Technique {
        /// A piece rules out what it attacks, and the rest of the groups that it fills.
        Attack,
        /// Under the rule `symmetric`, a square is as its image.
        Symmetry,
        /// A group has just enough squares left.
        LastSquares,
        /// A group lies within another, and fills it.
        Confined,
        /// A group would have no room without a square.
        Forced,
        /// A piece on a square would leave a group no room.
        NoRoom,
        /// A rule that counts attacks, or that a third piece changes.
        AttackRules,
        /// Some groups lie within as many others: k regions in k lines, or the converse.
        ConfinedSet,
        /// Two lines have only just room for their pieces, counted by 2x2 blocks.
        Blocks,
        /// Some lines have only just room for their pieces, counted by regions.
        Count,
        /// A piece is supposed, and its [chain](Deduction::chain) ends in a conflict.
        WhatIf,
        /// All cases are tried.
        Search,
        /// The first step of a chain.
        Suppose,
        /// The last step of a chain.
        Conflict,
    }
}

/// A step that follows from the rules and the steps before it. It displays as a sentence or a few.
#[derive(Clone, Debug)]
pub struct Deduction {
    pub(super) technique: Technique,
    pub(super) grade: Grade,
    pub(super) text: String,
    /// What a [passage](super::Passage) says in place of the text. For an attack, that is a sentence which does not
    /// name the pieces again. For the last squares of a group, it is the group's name.
    pub(super) gist: String,
    /// The share of all choices that were open before it.
    pub(super) open: f32,
    pub(super) uses: Vec<String>,
    pub(super) focus: Vec<Square>,
    pub(super) placed: Vec<PlacedPiece>,
    pub(super) excluded: Vec<PlacedPiece>,
    pub(super) chain: Vec<Self>,
    pub(super) placement: Placement,
    pub(super) empty: Vec<Square>,
}

impl Deduction {
    /// Its sort of reasoning.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard it is.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    /// The groups that it takes to hold exactly their number, such as `rank 3`, `file c` and
    /// `region B`. It takes the others only to hold no more. Other groups have labels that are only
    /// for people, and may change.
    pub fn uses(&self) -> &[String] {
        &self.uses
    }

    /// The squares to look at, in order: those of the groups that it is about.
    pub fn focus(&self) -> &[Square] {
        &self.focus
    }

    /// The pieces that it places.
    pub fn placed(&self) -> impl Iterator<Item = (&Kind, Square)> {
        self.named(&self.placed)
    }

    /// The pieces that it rules out.
    pub fn excluded(&self) -> impl Iterator<Item = (&Kind, Square)> {
        self.named(&self.excluded)
    }

    /// For a what-if, the steps from the supposed piece to the conflict. They hold only under that
    /// supposition. A step that places a piece also lists those of the squares which it rules out that matter later.
    pub fn chain(&self) -> &[Self] {
        &self.chain
    }

    /// The pieces on the board after it, with the givens.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// The squares, in order, on which no kind can stand after it.
    pub fn empty(&self) -> &[Square] {
        &self.empty
    }

    /// The work that it takes to find. Each sort of step has a cost on the empty board, and is easier to spot the
    /// fewer squares are left. The costs of the medium and hard steps are rounded from a fit to the ratings of 500
    /// published puzzles. The others only keep the order of the grades.
    pub(super) fn work(&self) -> f32 {
        let cost = match (self.technique, self.uses.len()) {
            (Technique::Attack | Technique::Suppose | Technique::Conflict, _) => 2,
            (Technique::LastSquares | Technique::Symmetry, _) => 5,
            (Technique::Confined | Technique::Forced, _) => 10,
            (Technique::ConfinedSet, ..=2) => 50,
            (Technique::NoRoom | Technique::AttackRules, _) => 60,
            (Technique::Blocks, _) => 150,
            (Technique::Count, _) | (Technique::ConfinedSet, 3) => 250,
            (Technique::ConfinedSet, _) => 1000,
            (Technique::WhatIf, _) => 600 + 100 * self.chain.len(),
            (Technique::Search, _) => 3000,
        };
        cost as f32 * self.open
    }

    fn named<'a>(&'a self, pieces: &'a [PlacedPiece]) -> impl Iterator<Item = (&'a Kind, Square)> {
        pieces.iter().map(|piece| (&self.placement.puzzle().kinds()[piece.kind], piece.square))
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
