//! The keys of `[rules]`. Each is described once, in [`KEYS`]. The reader and the writer of files, the
//! flags, the schema, Python's keywords and the page's controls all go by that table.

mod table;
#[cfg(test)]
mod tests;

use standoff_core::PuzzleBuilder;

pub(super) use self::table::NAMES;
pub use self::table::{KEYS, Key, Rules, Shape};
use super::document::Value;
use crate::failure::Result;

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

    /// Whether no rule is stated.
    pub(super) fn are_absent(&self) -> bool {
        *self == Self::default()
    }

    /// `stars` are those that hold, wherever they came from.
    pub(super) fn apply(
        &self,
        builder: PuzzleBuilder,
        stars: Option<u32>,
        has_regions: bool,
    ) -> PuzzleBuilder {
        let mut rules = self.clone();
        rules.per_rank.get_or_insert(stars);
        rules.per_file.get_or_insert(stars);
        rules.per_region.get_or_insert(stars.filter(|_| has_regions));
        KEYS.iter().fold(builder, |builder, key| (key.apply)(&rules, builder))
    }
}
