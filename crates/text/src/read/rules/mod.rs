//! The keys of `[rules]`. Each is described once, in [`KEYS`]. The reader and the writer of files, the
//! flags, the schema, Python's keywords and the page's controls all go by that table.

pub(crate) mod shapes;
mod table;
#[cfg(test)]
mod tests;

use standoff_core::{Amount, Board, PuzzleBuilder};

use self::shapes::PerLine;
pub(super) use self::table::NAMES;
pub use self::table::{KEYS, Key, Rules, Shape};
use super::document::Value;
use super::given::Who;
use crate::failure::Result;

/// What it takes to give a rule its meaning.
pub(in crate::read) struct Context<'a> {
    pub board: &'a Board,
    /// The puzzle's own name for a kind.
    pub kind: &'a dyn Fn(&Who) -> Result<String>,
}

impl Rules {
    /// Reads each key for which `stated` gives a value.
    pub(super) fn read<'a>(stated: impl Fn(&str) -> Option<&'a Value>) -> Result<Self> {
        let mut rules = Self::default();
        for key in KEYS.iter() {
            stated(key.name).map_or(Ok(()), |value| (key.read)(&mut rules, value))?;
        }
        Ok(rules)
    }

    /// Whether a cover is asked for, outright or by a rule that only a cover has.
    pub fn covers(&self) -> bool {
        self.cover.unwrap_or(self.cover_times.is_some() || self.targets.is_some())
    }

    /// Whether no rule is stated that binds a solution.
    pub(super) fn are_absent(&self) -> bool {
        *self == Self { crowns: self.crowns, ..Self::default() }
    }

    /// `stars` are those that hold, wherever they came from.
    pub(super) fn apply(
        &self,
        builder: PuzzleBuilder,
        stars: Option<u32>,
        context: &Context,
    ) -> Result<PuzzleBuilder> {
        let (mut rules, stars) = (self.clone(), stars.map(|stars| Amount::Exactly(stars.into())));
        rules.per_rank = rules.per_rank.or(stars.map(PerLine::of_all));
        rules.per_file = rules.per_file.or(stars.map(PerLine::of_all));
        rules.per_region =
            rules.per_region.or(stars.filter(|_| !context.board.regions().is_empty()));
        KEYS.iter().try_fold(builder, |builder, key| (key.apply)(&rules, context, builder))
    }
}
