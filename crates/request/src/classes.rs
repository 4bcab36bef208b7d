//! Which solutions count as one.

use serde::Deserialize;
use standoff_core::{Puzzle, Solver, UpTo, Wrap};
use standoff_text::failure::Result;
use standoff_text::read::values::{items, keyword};
use standoff_text::source::Text;
use ts_rs::TS;

/// By default each solution counts by itself.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct Classes {
    /// Whether rotations and reflections of a solution count once.
    pub distinct: bool,
    /// The same, and under these maps too. Each text may list several.
    pub up_to: Vec<Text>,
}

impl Classes {
    /// Whether any solutions count as one.
    pub fn are_asked(&self) -> bool {
        self.distinct || self.up_to.iter().flat_map(items).next().is_some()
    }

    /// What one of them is called.
    pub fn noun(&self) -> &'static str {
        if self.are_asked() { "distinct solution" } else { "solution" }
    }

    pub(crate) fn maps(&self) -> Result<Vec<UpTo>> {
        self.up_to.iter().flat_map(items).map(|word| keyword(UpTo::ALL)(&word)).collect()
    }

    pub(crate) fn apply(&self, solver: Solver) -> Result<Solver> {
        Ok(if self.are_asked() { solver.up_to(self.maps()?) } else { solver })
    }

    /// Says which maps plainly add nothing.
    pub(crate) fn hints(&self, puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
        let turns = matches!(puzzle.board().wrap(), Wrap::Cylinder | Wrap::Torus);
        self.maps().into_iter().flatten().filter_map(move |maps| match maps {
            UpTo::Shifts if !turns => Some("only a cylinder or torus has shifts"),
            UpTo::Kinds if puzzle.kinds().len() < 2 => Some("there are no two kinds to swap"),
            _ => None,
        })
    }
}
