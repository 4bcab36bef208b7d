//! The keys of `[rules]`, as they were stated.

use std::ops::RangeInclusive;

use standoff_core::{AllowAttacks, PuzzleBuilder, Square, Symmetric};

use super::values;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

/// What is absent keeps its default, which may depend on the others.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Exactly this many pieces in each rank, or any number.
    pub per_rank: Option<Option<u32>>,
    /// Exactly this many pieces in each file, or any number.
    pub per_file: Option<Option<u32>>,
    /// Exactly this many pieces in each region, or any number.
    pub per_region: Option<Option<u32>>,
    /// Stands in for each of the three that is absent, and for the first two where there are no regions.
    pub stars: Option<u32>,
    /// Every square is occupied or attacked.
    pub cover: Option<bool>,
    /// A cover attacks the occupied squares too.
    pub total_cover: bool,
    /// How many pieces at least attack a square that must be attacked.
    pub cover_times: Option<u32>,
    /// The only squares that need cover.
    pub targets: Option<Vec<Located<Square>>>,
    /// Who may attack whom.
    pub allow_attacks: Option<AllowAttacks>,
    /// How many pieces each piece attacks.
    pub attacks: Option<RangeInclusive<u32>>,
    /// How many pieces attack each piece.
    pub attacked_by: Option<RangeInclusive<u32>>,
    /// The open amounts are equal.
    pub equal: Option<bool>,
    /// Pieces never block a ride.
    pub see_through: Option<bool>,
    /// The map that must take each solution onto itself.
    pub symmetric: Option<Symmetric>,
}

impl Rules {
    /// Reads the value of `cover`: true, false or `total`.
    pub fn set_cover(&mut self, text: &Text) -> Result<()> {
        self.total_cover = text.trim().eq_ignore_ascii_case("total");
        let advise =
            |failure: Failure| failure.help("with `total`, occupied squares must be attacked too");
        self.cover = Some(self.total_cover || values::boolean(text).map_err(advise)?);
        Ok(())
    }

    /// Whether a cover is asked for, outright or by a rule that only a cover has.
    pub fn covers(&self) -> bool {
        self.cover.unwrap_or(self.cover_times.is_some() || self.targets.is_some())
    }

    /// Whether no rule is stated.
    pub(super) fn are_absent(&self) -> bool {
        let Self {
            per_rank,
            per_file,
            per_region,
            stars,
            cover,
            total_cover: _,
            cover_times,
            targets,
            allow_attacks,
            attacks,
            attacked_by,
            equal,
            see_through,
            symmetric,
        } = self;
        [per_rank, per_file, per_region].iter().all(|rule| rule.is_none())
            && [stars, cover_times].iter().all(|rule| rule.is_none())
            && [cover, equal, see_through].iter().all(|rule| rule.is_none())
            && (targets.is_none()
                && allow_attacks.is_none()
                && symmetric.is_none()
                && attacks.is_none()
                && attacked_by.is_none())
    }

    /// `stars` are those that hold, wherever they came from.
    pub(super) fn apply(
        &self,
        builder: PuzzleBuilder,
        stars: Option<u32>,
        has_regions: bool,
    ) -> PuzzleBuilder {
        fn with<T>(
            builder: PuzzleBuilder,
            rule: fn(PuzzleBuilder, T) -> PuzzleBuilder,
            value: Option<T>,
        ) -> PuzzleBuilder {
            value.into_iter().fold(builder, rule)
        }
        // No `..`: a new key does not compile until it is passed on.
        let Self {
            per_rank,
            per_file,
            per_region,
            stars: _,
            cover,
            total_cover,
            cover_times,
            targets,
            allow_attacks,
            attacks,
            attacked_by,
            equal,
            see_through,
            symmetric,
        } = self.clone();
        let builder = with(builder, PuzzleBuilder::per_rank, per_rank.unwrap_or(stars));
        let builder = with(builder, PuzzleBuilder::per_file, per_file.unwrap_or(stars));
        let builder = with(
            builder,
            PuzzleBuilder::per_region,
            per_region.unwrap_or(stars.filter(|_| has_regions)),
        );
        let builder = with(builder, PuzzleBuilder::cover, cover).total_cover(total_cover);
        let builder = with(builder, PuzzleBuilder::cover_times, cover_times);
        let targets = targets.map(|targets| targets.into_iter().map(|target| target.value));
        let builder = with(builder, PuzzleBuilder::targets, targets);
        let builder = with(builder, PuzzleBuilder::allow_attacks, allow_attacks);
        let builder = with(builder, PuzzleBuilder::attacks, attacks);
        let builder = with(builder, PuzzleBuilder::attacked_by, attacked_by);
        let builder = with(builder, PuzzleBuilder::equal, equal);
        let builder = with(builder, PuzzleBuilder::symmetric, symmetric);
        with(builder, PuzzleBuilder::see_through, see_through)
    }
}
