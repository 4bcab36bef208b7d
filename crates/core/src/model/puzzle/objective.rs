//! What a puzzle maximises or minimises, beyond a number of pieces.

use super::Puzzle;
use crate::model::Square;
use crate::model::error::read_keywords;
use crate::model::keyword::keywords;

keywords! {
    /// The value of a placement, of which a puzzle may keep only the best.
    pub enum Objective {
        /// The number of squares that are occupied or attacked.
        Covered,
        /// The sum, over the pieces, of the kind's value times the square's weight.
        Score,
    }
}
read_keywords!(Objective);

impl Puzzle {
    /// What a piece adds to [`Objective::Score`].
    pub(crate) fn score(&self, kind: usize, square: Square) -> i64 {
        let rules = self.rules();
        i64::from(rules.value(self.kinds()[kind].name())) * i64::from(rules.weight(square))
    }

    /// Whether it keeps only the best solutions: by an objective, or by an amount of `max` or `min`.
    pub fn seeks_best(&self) -> bool {
        self.has_optimum() || self.rules().objective().is_some()
    }

    /// Whether it seeks the best, and a higher [value](crate::Placement::value) is better.
    pub fn maximizes(&self) -> bool {
        self.open_amount() == Some(super::Amount::Max) || self.rules().maximize().is_some()
    }
}
