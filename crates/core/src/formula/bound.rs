//! Theorems that bound the order of a series' recurrence, so that finitely many terms prove it.

use crate::model::{Amount, Board, Kind, Puzzle, Result};
use crate::problem::Pattern;
use crate::solver::Solver;

/// A frontier with more choices may have too many placements to count, and has far too many to use.
const MOST_IN_A_FRONTIER: u64 = 40;

/// A theorem that the counts of a series, from some n on, keep a linear recurrence of at most some
/// order. With it, finitely many terms prove a [`Recurrence`](crate::Recurrence).
#[derive(Clone, Debug)]
pub struct OrderBound {
    pub(super) order: u64,
    /// The n of the first count that it speaks of.
    pub(super) from: u64,
    reason: String,
}

impl OrderBound {
    /// For the counts of a puzzle whose files, or ranks, or both are n, while its amounts stay,
    /// from its own board on. `grows` says which. It is `None` where no theorem applies.
    pub fn of(puzzle: &Puzzle, grows: [bool; 2]) -> Result<Option<Self>> {
        let has_givens = puzzle.kinds().iter().any(|kind| !kind.given().is_empty());
        let is_local = puzzle.rules().are_local() && !has_givens && !puzzle.has_optimum();
        let Some(pattern) = Pattern::of(puzzle).filter(|it| is_local && it.interplay.is_none())
        else {
            return Ok(None);
        };
        let reach = (0..2).filter(|&side| grows[side]).map(|side| pattern.reach()[side]).max();
        // A rider's reach is the largest that a range can be.
        let Some(reach) = reach.filter(|&reach| reach < u64::from(u32::MAX)) else {
            return Ok(None);
        };
        let bound = match (Self::of_few_pieces(puzzle, grows, reach), grows) {
            (None, [true, false]) => Self::of_strip(puzzle, 0, reach)?,
            (None, [false, true]) => Self::of_strip(puzzle, 1, reach)?,
            (bound, _) => bound,
        };
        let n = if grows[0] { puzzle.board().width() } else { puzzle.board().height() };
        Ok(bound.map(|bound| Self { from: bound.from.max(n.into()), ..bound }))
    }

    /// Why it holds, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// A placement is made of clusters that clash within. Once every cluster fits the board, and none
    /// reaches round it, the number of its places is linear in each side.
    fn of_few_pieces(puzzle: &Puzzle, grows: [bool; 2], reach: u64) -> Option<Self> {
        let pieces = most_of_each(puzzle).try_fold(0u64, |all, most| all.checked_add(most?))?;
        let degree = pieces.checked_mul(grows.iter().filter(|&&grows| grows).count() as u64)?;
        let from = pieces.max(2).checked_mul(reach)?.checked_add(1)?;
        let reason = format!(
            "the pieces are few and their reach is bounded, so on large boards the count is a \
             polynomial of degree at most {degree}"
        );
        (!puzzle.rules().cover()).then_some(Self { order: degree.checked_add(1)?, from, reason })
    }

    /// What may stand on the next line depends only on the last few, and on how many pieces stand.
    /// So the counts are entries, or on a wrapped board the traces, of the powers of one matrix.
    fn of_strip(puzzle: &Puzzle, side: usize, reach: u64) -> Result<Option<Self>> {
        // The pattern tells only the attacks that are forbidden, and any attack covers.
        let moves = puzzle.uniform_moves().unwrap_or_default();
        let rays = moves.iter().flat_map(|moves| moves.rays()).filter(|_| puzzle.rules().cover());
        let lengths = rays.map(|((right, forward), range)| {
            2 * u64::from([right, forward][side].unsigned_abs()) * u64::from(range)
        });
        let lines = lengths.fold(reach.max(1), u64::max);
        let mut sides = [puzzle.board().width(), puzzle.board().height()];
        let line = u64::from(sides[1 - side]) * puzzle.kinds().len() as u64;
        if lines.saturating_mul(line) > MOST_IN_A_FRONTIER {
            return Ok(None);
        }
        sides[side] = lines as u32;
        // On a flat board fewer pieces clash, so it has every state of a wrapped one.
        let frontier = puzzle.to_builder().on(Board::new(sides[0], sides[1])?).cover(false);
        let names = puzzle.kinds().iter().map(Kind::name);
        let frontier = names.fold(frontier, |builder, name| builder.amount(name, Amount::Any));
        let placements = Solver::new(&frontier.build()?).threads(1).count()?.to_u64();
        let mut tallies = most_of_each(puzzle)
            .zip(puzzle.kinds())
            .map(|(most, kind)| most.unwrap_or(*kind.amount().numbers().start()).saturating_add(1));
        let states =
            placements.and_then(|placements| tallies.try_fold(placements, u64::checked_mul));
        Ok(states.map(|order| Self {
            order,
            from: 2 * lines + 1,
            reason: format!("a transfer matrix of at most {order} states bounds the order"),
        }))
    }
}

/// For each kind the most pieces, if its amount has an end.
fn most_of_each(puzzle: &Puzzle) -> impl Iterator<Item = Option<u64>> {
    let most = |kind: &Kind| Some(*kind.amount().numbers().end()).filter(|&most| most < u64::MAX);
    puzzle.kinds().iter().map(most)
}
