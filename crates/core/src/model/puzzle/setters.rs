//! The builder's method for each rule.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{AllowAttacks, Amount, Group, Objective, PuzzleBuilder, Symmetric};
use crate::model::Square;

impl PuzzleBuilder {
    /// Asks for exactly this many pieces in each rank.
    pub fn per_rank(self, pieces: u32) -> Self {
        self.per_rank_amounts([u64::from(pieces)])
    }

    /// Asks for exactly this many pieces in each file.
    pub fn per_file(self, pieces: u32) -> Self {
        self.per_file_amounts([u64::from(pieces)])
    }

    /// Asks for exactly this many pieces in each region.
    pub fn per_region(self, pieces: u32) -> Self {
        self.per_region_amount(u64::from(pieces))
    }

    /// Gives one amount for all the ranks, such as a range, or one for each from rank 1.
    ///
    /// ```
    /// use standoff_core::{Amount, Board, Puzzle, Standard};
    ///
    /// let kings = Puzzle::builder(Board::square(3)?).piece(Standard::King, Amount::Any);
    /// assert_eq!(kings.per_rank_amounts([2, 0, 1]).build()?.count()?, 3);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn per_rank_amounts(
        mut self,
        amounts: impl IntoIterator<Item = impl Into<Amount>>,
    ) -> Self {
        self.rules.per_rank = amounts.into_iter().map(Into::into).collect();
        self
    }

    /// Gives one amount for all the files, or one for each from file a.
    pub fn per_file_amounts(
        mut self,
        amounts: impl IntoIterator<Item = impl Into<Amount>>,
    ) -> Self {
        self.rules.per_file = amounts.into_iter().map(Into::into).collect();
        self
    }

    /// Gives an amount for each region, such as a range.
    pub fn per_region_amount(mut self, amount: impl Into<Amount>) -> Self {
        self.rules.per_region = Some(amount.into());
        self
    }

    /// Gives an amount for every diagonal in both directions, those of one square included.
    pub fn per_diagonal(mut self, amount: impl Into<Amount>) -> Self {
        self.rules.per_diagonal = Some(amount.into());
        self
    }

    /// Gives an amount for every straight line, of any slope, through the centres of two or more squares.
    /// The board must be flat, and have at most 1,024 squares.
    pub fn per_line(mut self, amount: impl Into<Amount>) -> Self {
        self.rules.per_line = Some(amount.into());
        self
    }

    /// Adds a group of squares that holds so many pieces.
    pub fn group(mut self, group: Group) -> Self {
        self.rules.groups.push(group);
        self
    }

    /// Makes a square a wall with exactly so many pieces on the four squares beside it, as in Akari.
    pub fn clue(mut self, wall: Square, pieces: u32) -> Self {
        self.rules.clues.insert(wall, pieces);
        self
    }

    /// Lets the kind with exactly this name stand on these squares and no others.
    pub fn only(mut self, kind: &str, squares: impl IntoIterator<Item = Square>) -> Self {
        self.rules
            .only
            .insert(kind.into(), squares.into_iter().sorted_unstable().dedup().collect());
        self
    }

    /// Asks that every usable square be occupied or attacked.
    pub fn cover(mut self, cover: bool) -> Self {
        self.cover = Some(cover);
        self
    }

    /// Asks for a cover that attacks the occupied squares too.
    pub fn total_cover(mut self, total: bool) -> Self {
        self.rules.total_cover = total;
        self
    }

    /// Asks for a cover in which at least so many pieces attack each square that must be attacked.
    pub fn cover_times(mut self, pieces: u32) -> Self {
        self.rules.cover_times = Some(pieces);
        self
    }

    /// Asks for a cover of these squares only.
    pub fn targets(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.rules.targets = Some(squares.into_iter().sorted().dedup().collect());
        self
    }

    /// Asks that each piece attack so many pieces. Blockers neither count nor are bound. All attacks
    /// are then allowed, unless [`Self::allow_attacks`] says otherwise.
    ///
    /// ```
    /// use standoff_core::{Amount, Board, Puzzle, Solver, Standard};
    ///
    /// let queens = Puzzle::builder(Board::square(5)?).piece(Standard::Queen, Amount::Max);
    /// assert_eq!(Solver::new(&queens.attacks(2..=2).build()?).optimum()?, Some(8));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn attacks(mut self, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacks.all = Some(pieces);
        self
    }

    /// Asks that each piece be attacked by so many, and is otherwise as [`Self::attacks`].
    pub fn attacked_by(mut self, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacked_by.all = Some(pieces);
        self
    }

    /// The same as [`Self::attacks`], for the kind with exactly this name.
    pub fn attacks_of(mut self, kind: &str, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacks.by_kind.insert(kind.into(), pieces);
        self
    }

    /// The same as [`Self::attacked_by`], for the kind with exactly this name.
    pub fn attacked_by_of(mut self, kind: &str, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacked_by.by_kind.insert(kind.into(), pieces);
        self
    }

    /// Asks for at least one piece, and that all hang together, where two are joined if either attacks the
    /// other. All attacks are then allowed, unless [`Self::allow_attacks`] says otherwise.
    pub fn connected(mut self, connected: bool) -> Self {
        self.rules.connected = connected;
        self
    }

    /// Keeps only the solutions with the highest value. A puzzle has one objective, and then no amount of
    /// `max` or `min`.
    ///
    /// ```
    /// use standoff_core::{Board, Objective, Puzzle, Solver, Standard};
    ///
    /// let queens = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 2);
    /// assert_eq!(Solver::new(&queens.maximize(Objective::Covered).build()?).best_value()?, Some(44));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn maximize(mut self, objective: Objective) -> Self {
        self.rules.maximize = Some(objective);
        self
    }

    /// Keeps only the solutions with the lowest value.
    pub fn minimize(mut self, objective: Objective) -> Self {
        self.rules.minimize = Some(objective);
        self
    }

    /// Says what the kind with exactly this name is worth in [`Objective::Score`], in place of 1. Values
    /// and weights are at most 1,000,000 either side of 0.
    pub fn value(mut self, kind: &str, value: i32) -> Self {
        self.rules.values.insert(kind.into(), value);
        self
    }

    /// Says what some squares are worth in [`Objective::Score`], in place of 1.
    pub fn weights(mut self, weights: impl IntoIterator<Item = (Square, i32)>) -> Self {
        self.rules.weights.extend(weights);
        self
    }

    /// Puts up with some attacks.
    pub fn allow_attacks(mut self, allowed: AllowAttacks) -> Self {
        self.allow_attacks = Some(allowed);
        self
    }

    /// Asks that the kinds with an open amount be equally many.
    pub fn equal(mut self, equal: bool) -> Self {
        self.rules.equal = equal;
        self
    }

    /// Lets rides pass over pieces. It is refused beside hoppers, lame leapers and blockers.
    pub fn see_through(mut self, see_through: bool) -> Self {
        self.rules.see_through = see_through;
        self
    }

    /// Keeps only the solutions that a turn or a mirror maps onto themselves. The puzzle need not be
    /// symmetric itself.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, Standard, Symmetric};
    ///
    /// let queens = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8);
    /// assert_eq!(queens.symmetric(Symmetric::HalfTurn).build()?.count()?, 4);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn symmetric(mut self, symmetric: Symmetric) -> Self {
        self.rules.symmetric = symmetric;
        self
    }
}
