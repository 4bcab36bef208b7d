//! Turning a wrapped board. `distinct` does not count such shifts as symmetries, but engines may
//! use them to save work.

use super::compile::Attacks;
use super::{Problem, Symmetry, symmetry};
use crate::run::Run;
use crate::{Puzzle, Result, Square, Wrap};

/// The group has a copy of the choices for each of its maps, so larger problems go without.
const MOST_CHOICES: u64 = 4096;

/// One step round the board.
#[derive(Clone)]
pub(super) struct Shift {
    pub(super) step: Symmetry,
    /// Whether it goes up the files, rather than along the ranks.
    upward: bool,
    length: u32,
}

impl Shift {
    /// Goes the shorter way round a torus.
    pub(super) fn of_puzzle(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Option<Self>> {
        let board = puzzle.board();
        let upward = board.wrap() == Wrap::Torus && board.height() < board.width();
        let length = if upward { board.height() } else { board.width() };
        if board.wrap() == Wrap::None
            || board.area() * attacks.len() as u64 > MOST_CHOICES
            || length > 64
        {
            return Ok(None);
        }
        let step = |square: Square| match upward {
            true => Square::new(square.file(), (square.rank() + 1) % length),
            false => Square::new((square.file() + 1) % length, square.rank()),
        };
        Ok(symmetry::test(puzzle, attacks, step, run)?.map(|step| Self { step, upward, length }))
    }
}

/// The turns of a board, with the reflections that go with them.
pub(crate) struct Spin {
    /// A group that maps solutions to solutions, with the identity left out.
    pub(crate) group: Vec<Symmetry>,
    upward: bool,
}

impl Spin {
    /// The number of the line along which a square turns.
    pub(crate) fn ring(&self, square: Square) -> u32 {
        if self.upward { square.file() } else { square.rank() }
    }
}

impl Problem {
    pub(crate) fn spin(&self) -> Option<Spin> {
        let Shift { step, upward, length } = self.shift.as_ref()?;
        // A map that takes the step to itself or to its reverse makes a group with its powers.
        let fits = |map: &&Symmetry| {
            step.then(map) == map.then(step) || step.then(map).then(step) == **map
        };
        let turned = |first: Symmetry, turns: u32| {
            std::iter::successors(Some(first), |map| Some(map.then(step))).take(turns as usize)
        };
        let reflected =
            self.symmetries.iter().filter(fits).flat_map(|map| turned(map.clone(), *length));
        Some(Spin {
            group: turned(step.clone(), length - 1).chain(reflected).collect(),
            upward: *upward,
        })
    }
}
