//! Turning a wrapped board. `distinct` does not count such shifts as symmetries, but engines may
//! use them to save work.

use super::{Problem, Symmetry};
use crate::model::Turn;

/// One step round the board.
#[derive(Clone)]
pub(super) struct Shift {
    pub(super) step: Symmetry,
    pub(super) turn: Turn,
}

/// The turns of a board, with the reflections that go with them.
pub(crate) struct Turns {
    /// A group that maps solutions to solutions, with the identity left out.
    pub(crate) group: Vec<Symmetry>,
    pub(crate) turn: Turn,
}

impl Problem {
    /// The order of the group is part of the recipes of saved counts.
    pub(crate) fn turns(&self) -> Option<Turns> {
        let Shift { step, turn } = self.shift.as_ref()?;
        // A map that takes the step to itself or to its reverse makes a group with its powers.
        let fits = |map: &&Symmetry| {
            step.then(map) == map.then(step) || step.then(map).then(step) == **map
        };
        let turned = |first: Symmetry, turns: u32| {
            std::iter::successors(Some(first), |map| Some(map.then(step))).take(turns as usize)
        };
        let reflected =
            self.symmetries.iter().filter(fits).flat_map(|map| turned(map.clone(), turn.length));
        Some(Turns {
            group: turned(step.clone(), turn.length - 1).chain(reflected).collect(),
            turn: *turn,
        })
    }
}
