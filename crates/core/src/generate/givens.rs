//! Givens that leave a puzzle one solution.
//!
//! Every choice here turns on whether solutions exist, never on which an engine finds, so that a seed
//! gives the same puzzle whatever the engines do.

use itertools::{Itertools, iproduct};

use super::random::Random;
use crate::model::{Placement, Puzzle, PuzzleBuilder, Result};
use crate::problem::PlacedPiece;
use crate::solver::Completions;

/// The puzzle with more givens, none of which could go. `solution` is any of its solutions.
pub(super) fn add(
    completions: &Completions,
    mut solution: Placement,
    random: &mut Random,
) -> Result<Puzzle> {
    let puzzle = completions.puzzle();
    let pieces = iproduct!(0..puzzle.kinds().len(), puzzle.board().squares().collect_vec());
    let pieces = random.shuffled(pieces.map(|(kind, square)| PlacedPiece { kind, square }));
    let is_unique = |givens: &[PlacedPiece]| {
        completions.find(givens.iter().copied(), [], 2).map(|solutions| solutions.len() == 1)
    };
    // Once every piece that can be added has been, no other solution has them all.
    let (mut givens, mut is_done) = (Vec::new(), is_unique(&[])?);
    for piece in pieces {
        if is_done {
            break;
        }
        if !solution.squares(piece.kind).contains(&piece.square) {
            let with = givens.iter().copied().chain([piece]);
            let Some(other) = completions.find(with, [], 1)?.pop() else { continue };
            solution = other;
        }
        givens.push(piece);
        is_done = is_unique(&givens)?;
    }
    for piece in random.shuffled(givens.clone()) {
        let others = givens.iter().copied().filter(|&other| other != piece).collect_vec();
        if is_unique(&others)? {
            givens = others;
        }
    }
    let give = |builder: PuzzleBuilder, piece: &PlacedPiece| {
        builder.given(puzzle.kinds()[piece.kind].name(), [piece.square])
    };
    givens.iter().fold(puzzle.to_builder(), give).build()
}
