//! A solution with no table: each piece goes to the first square where it clashes with none so far.
//!
//! It costs the attacks of the pieces that it tries, where a table costs those of every square.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::model::{Kind, Placement, Puzzle, Result, Square, checker};
use crate::problem::attack_rules::permissions;
use crate::runtime::Run;

/// Enough for seeds to differ, and few enough to cost little room.
const FEW_DRAWS: usize = 6;

/// A placement that keeps the rules with as few pieces as the amounts allow, if this finds one.
pub(super) fn place(puzzle: &Puzzle, run: &Run) -> Result<Option<Placement>> {
    let board = puzzle.board();
    let alone = |kind: &Kind, from| kind.targets(board, from).collect();
    // A hopper attacks nothing by itself, so it is also tried with its lines kept clear.
    let in_any_position = |kind: &Kind, from| match kind.lines(board, from) {
        Some(lines) => lines
            .into_iter()
            .flat_map(|line| line.squares)
            .filter(|&at| board.contains(at))
            .collect(),
        None => alone(kind, from),
    };
    // A random order packs less tightly, so fewer and fewer squares are drawn at random.
    let draws: &[usize] = if run.seed().is_some() { &[usize::MAX, FEW_DRAWS, 0] } else { &[0] };
    for &draws in draws {
        let found = match place_clear_of(puzzle, &alone, draws, run)? {
            None if puzzle.blocks() => place_clear_of(puzzle, &in_any_position, draws, run)?,
            found => found,
        };
        if found.is_some() {
            return Ok(found);
        }
    }
    Ok(None)
}

/// For each kind, it tries so many random squares, and then all squares in order.
fn place_clear_of(
    puzzle: &Puzzle,
    reach: &dyn Fn(&Kind, Square) -> Vec<Square>,
    draws: usize,
    run: &Run,
) -> Result<Option<Placement>> {
    let (board, kinds, may_attack) = (puzzle.board(), puzzle.kinds(), permissions(puzzle));
    let _lease = run.memory().lease(puzzle.choices() as usize / 4)?;
    let empty = vec![FixedBitSet::with_capacity(board.area() as usize); kinds.len()];
    // For each kind, the squares where it may not stand, and those that it may not attack.
    let (mut closed, mut shunned) = (empty.clone(), empty);
    let mut squares = vec![Vec::new(); kinds.len()];
    let mut try_place = |kind: usize, from: Square, is_given: bool| {
        if !is_given && closed[kind].contains(board.index(from)) {
            return Ok(false);
        }
        run.check()?;
        let targets = reach(&kinds[kind], from).into_iter().map(|at| board.index(at)).collect_vec();
        if !is_given && targets.iter().any(|&target| shunned[kind].contains(target)) {
            return Ok(false);
        }
        for other in 0..kinds.len() {
            closed[other].insert(board.index(from));
            closed[other].extend(targets.iter().copied().filter(|_| !may_attack[kind][other]));
            shunned[other].set(board.index(from), !may_attack[other][kind]);
        }
        squares[kind].push(from);
        Result::Ok(true)
    };
    for (number, kind) in kinds.iter().enumerate() {
        kind.given().iter().try_for_each(|&square| try_place(number, square, true).map(drop))?;
    }
    let centre = board.centre();
    let strength = |&kind: &usize| Reverse(kinds[kind].targets(board, centre).count());
    for kind in (0..kinds.len()).sorted_by_cached_key(strength) {
        let (least, given) = (*kinds[kind].amount().numbers().start(), kinds[kind].given().len());
        let drawn = board.squares_by_seed(run.seed().filter(|_| draws > 0)).take(draws);
        let mut untried =
            drawn.chain(board.squares()).filter(|&square| puzzle.may_stand(kind, square));
        let mut lacking = least.saturating_sub(given as u64);
        while lacking > 0 {
            let Some(square) = untried.next() else { return Ok(None) };
            lacking -= u64::from(try_place(kind, square, false)?);
        }
    }
    Ok(Some(Placement::from_kinds(puzzle, squares))
        .filter(|found| checker::faults(found).is_empty()))
}
