//! Which solutions count as one.

use standoff_core::{Puzzle, Solver, UpTo, Wrap};

/// By default each solution counts by itself.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    /// Whether rotations and reflections of a solution count once.
    pub distinct: bool,
    /// The same, and under these maps too.
    pub up_to: Vec<UpTo>,
}

impl Classes {
    /// Whether any solutions count as one.
    pub fn are_asked(&self) -> bool {
        self.distinct || !self.up_to.is_empty()
    }

    /// What one of them is called.
    pub fn noun(&self) -> &'static str {
        if self.are_asked() { "distinct solution" } else { "solution" }
    }

    pub(super) fn apply(&self, solver: Solver) -> Solver {
        if self.are_asked() { solver.up_to(self.up_to.iter().copied()) } else { solver }
    }

    /// Says which maps plainly add nothing.
    pub(super) fn hints(&self, puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
        let turns = matches!(puzzle.board().wrap(), Wrap::Cylinder | Wrap::Torus);
        self.up_to.iter().filter_map(move |maps| match maps {
            UpTo::Shifts if !turns => Some("only a cylinder or torus has shifts"),
            UpTo::Kinds if puzzle.kinds().len() < 2 => Some("there are no two kinds to swap"),
            _ => None,
        })
    }
}
