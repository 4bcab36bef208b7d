//! Whether it matters that pieces block, and the puzzles in which that cannot be told.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{AllowAttacks, Kind, Objective, Puzzle};
use crate::model::{Board, Error, Mode, Result};

/// Whether a third piece can change what the rules make of two. It says no only in cases that are
/// plain without a table; the compiler finds more.
pub(super) fn matters(puzzle: &Puzzle) -> Result<bool> {
    let (board, kinds, rules) = (puzzle.board(), puzzle.kinds(), puzzle.rules());
    let special = kinds.iter().find(|kind| kind.is_blocker() || !only_rides(kind, board));
    match special {
        Some(kind) if rules.see_through => {
            Err(Error::CannotSeeThrough { name: kind.name().into() })
        }
        _ if !kinds.iter().any(|kind| kind.piece.rides()) => Ok(false),
        None if rules.see_through || rides_pass_on(puzzle) => Ok(false),
        _ => require_lines(puzzle).map(|()| true),
    }
}

/// Whether it neither hops nor is lame.
fn only_rides(kind: &Kind, board: &Board) -> bool {
    if let Some(moves) = kind.piece.moves() {
        return moves.only_ride();
    }
    let mut lines = board.squares().map_while(|from| kind.lines(board, from)).flatten();
    lines.all(|line| line.mode == Mode::Ride)
}

/// Whether a piece in the way of a ride either breaks the rules, or attacks what it hides.
fn rides_pass_on(puzzle: &Puzzle) -> bool {
    let (board, kinds, rules) = (puzzle.board(), puzzle.kinds(), puzzle.rules());
    let alike_from =
        |from| kinds.iter().map(|kind| BTreeSet::from_iter(kind.targets(board, from))).all_equal();
    let are_alike = || kinds.len() < 2 || board.squares().all(alike_from);
    match rules.allow_attacks {
        AllowAttacks::None => true,
        AllowAttacks::OtherKinds => kinds.len() < 2,
        _ => !rules.has_attack_counts() && are_alike(),
    }
}

/// Fails for a piece that could be blocked to some effect, and does not tell where.
fn require_lines(puzzle: &Puzzle) -> Result<()> {
    let (board, kinds, rules) = (puzzle.board(), puzzle.kinds(), puzzle.rules());
    for (number, kind) in kinds.iter().enumerate().filter(|(_, kind)| kind.piece.rides()) {
        let allowed = (0..kinds.len()).filter(|&other| puzzle.may_attack(number, other)).count();
        let matters = allowed > 0
            && (allowed < kinds.len()
                || rules.cover
                || rules.has_attack_counts()
                || rules.connected
                || rules.objective() == Some(Objective::Covered));
        if matters
            && kind.piece.moves().is_none()
            && board.squares().any(|from| kind.lines(board, from).is_none())
        {
            return Err(Error::NeedsSeeThrough { name: kind.name().into() });
        }
    }
    Ok(())
}
