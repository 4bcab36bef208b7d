//! The table of who attacks what.

use super::Relation;
use crate::model::{Kind, Puzzle, Result};
use crate::runtime::Run;

/// For each kind and each square, the squares attacked from there, all by `Board::index`.
pub(super) type Attacks = Vec<Relation>;

pub(super) fn tabulate(puzzle: &Puzzle, run: &Run) -> Result<Attacks> {
    let board = puzzle.board();
    let of_kind = |kind: &Kind| {
        let attacked = |from, row: &mut Vec<_>| {
            let from = Some(board.square_at(from)).filter(|&from| board.is_usable(from));
            let targets = from.into_iter().flat_map(|from| kind.targets(board, from));
            row.extend(targets.map(|target| board.index(target)));
        };
        Relation::new(board.area() as usize, attacked, run)
    };
    puzzle.kinds().iter().map(of_kind).collect()
}
