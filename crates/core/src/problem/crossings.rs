//! The most pieces that ride along just two directions, as rooks and bishops do, with no table.

use std::collections::HashMap;

use itertools::Itertools;

use super::attack_rules::permissions;
use super::matching::Matching;
use crate::model::{Puzzle, Square};

/// The squares of a largest solution, whatever the amount is, if the puzzle has that form. Each square
/// joins two lines, so it is a largest matching of the lines. A seed varies which one it is.
pub(crate) fn most_crossings(puzzle: &Puzzle, seed: Option<u64>) -> Option<Vec<Square>> {
    let (board, [kind]) = (puzzle.board(), puzzle.kinds()) else { return None };
    let moves = kind.piece().moves().filter(|moves| moves.are_mutual(board))?;
    let is_plain = board.has_straight_lines() && puzzle.rules().only_forbid();
    if !is_plain || permissions(puzzle)[0][0] || !kind.given().is_empty() {
        return None;
    }
    let forwards = moves.rays().filter(|&(step, _)| step > (0, 0));
    let ((first, u32::MAX), (second, u32::MAX)) = forwards.collect_tuple()? else { return None };
    let mut numbers = [HashMap::new(), HashMap::new()];
    let (mut crossed, mut squares) = (Vec::<Vec<usize>>::new(), Vec::<Vec<Square>>::new());
    for square in board.squares_by_seed(seed) {
        let [line, other] = [(0, first), (1, second)].map(|(family, step)| {
            let next = numbers[family].len();
            *numbers[family].entry(line_through(square, step)).or_insert(next)
        });
        crossed.resize(numbers[0].len(), Vec::new());
        squares.resize(numbers[0].len(), Vec::new());
        crossed[line].push(other);
        squares[line].push(square);
    }
    let partners = Matching::new(&crossed, numbers[1].len()).partner.into_iter().enumerate();
    let crossing = |(line, partner): (usize, Option<usize>)| {
        Some(squares[line][crossed[line].iter().position(|&other| Some(other) == partner)?])
    };
    Some(partners.filter_map(crossing).collect())
}

/// The same for two squares just if they are some steps apart.
fn line_through(square: Square, (right, forward): (i32, i32)) -> (i64, i64) {
    let [x, y, right, forward] =
        [square.file().into(), square.rank().into(), right.into(), i64::from(forward)];
    (
        x * forward - y * right,
        (x * right + y * forward).rem_euclid(right * right + forward * forward),
    )
}
