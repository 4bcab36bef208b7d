//! The thin boards of a range, counted by one sweep along a longer one.

use std::sync::Arc;

use super::lengths::{Reading, count_each_length};
use crate::engine::method::{Counts, Rectangle};
use crate::engine::offer::{Limit, declined};
use crate::model::{Amount, Board, Puzzle, Result, Rules, Square};
use crate::problem::{Compiled, Pattern};
use crate::runtime::{Run, Series, Work};

/// What a sweep for the optima of a range may cost for each choice: about 100,000 states. Past that
/// the bounds of each board by itself are the better hope.
const BEST_OF_A_CHOICE: Work = 2_500_000;
/// Pieces that reach further along the board make too many states, unless they are few.
const LONGEST_REACH: u64 = 8;

/// The counts of one puzzle on boards of each length.
struct Lengths {
    /// Its sides are those of the longest.
    pattern: Pattern,
    rules: Rules,
    reading: Reading,
    /// `None` if the sweep gave up.
    counts: Option<Vec<Counts>>,
}

/// The counts that a sweep along a longer board of the series gives, if that keeps the `limit` for
/// each of the boards so far.
pub(super) fn count(rectangle: Rectangle, limit: Limit, run: &Run) -> Result<Option<Counts>> {
    let Rectangle { puzzle, pattern, by_amount } = rectangle;
    let series = run.series().filter(|_| pattern.interplay.is_none());
    let side = series.and_then(|series| growing_side(series, pattern));
    let (Some(series), Some(side), Some(reading)) = (series, side, reading(puzzle, by_amount))
    else {
        return Ok(None);
    };
    let serves = |kept: &Arc<Lengths>| {
        (kept.pattern.is_like(pattern) && kept.rules == *puzzle.rules() && kept.reading == reading)
            && kept.pattern.sides[side] >= pattern.sides[side]
    };
    let with_length =
        |length| [0, 1].map(|one| if one == side { length } else { pattern.sides[one] });
    let lengths = match series.table(with_length(0)).filter(serves) {
        Some(kept) => kept,
        None => {
            let sides = with_length(series.ahead_of(pattern.sides, 1.0)[side]);
            let Ok(longer) = any_amounts_on(puzzle, sides) else { return Ok(None) };
            let limit = match reading {
                Reading::Best { .. } => Some(BEST_OF_A_CHOICE * longer.choices()),
                _ => limit.map(|limit| limit.saturating_mul(pattern.sides[side].into())),
            };
            let line = |square: Square| [square.file(), square.rank()][side];
            let counts = Compiled::new(&longer, run).and_then(|compiled| {
                let clauses = longer.squares_to_cover();
                count_each_length(&compiled.problem, &clauses, line, reading, limit, run)
            });
            let (pattern, rules) = (Pattern { sides, ..pattern.clone() }, puzzle.rules().clone());
            Arc::new(Lengths { pattern, rules, reading, counts: declined(counts)?.flatten() })
        }
    };
    series.keep(with_length(0), &lengths);
    Ok(lengths.counts.as_ref().map(|counts| counts[pattern.sides[side] as usize - 1].clone()))
}

/// A side that grows, and along which a sweep is the narrowest.
fn growing_side(series: &Series, pattern: &Pattern) -> Option<usize> {
    (0..2).rfind(|&side| {
        let is_long = pattern.sides[side] >= pattern.sides[1 - side];
        series.grows_alone(side)
            && is_long
            && !pattern.wraps[side]
            && pattern.reach()[side] <= LONGEST_REACH
    })
}

/// What to read off the sweep, if the rules make a shorter board the start of a longer one.
fn reading(puzzle: &Puzzle, by_amount: bool) -> Option<Reading> {
    let (rules, kinds) = (puzzle.rules(), puzzle.kinds());
    let amount = kinds.first()?.amount();
    let is_alike = kinds.iter().all(|kind| kind.amount() == amount && kind.given().is_empty());
    match amount {
        _ if !is_alike || !rules.are_local() => None,
        Amount::Any => Some(if by_amount { Reading::ByAmount } else { Reading::Total }),
        Amount::Max | Amount::Min => Some(Reading::Best { maximise: amount == Amount::Max }),
        Amount::Exactly(pieces) if kinds.len() == 1 && !rules.cover() => {
            pieces.try_into().ok().filter(|&pieces| pieces > 0).map(Reading::Exactly)
        }
        _ => None,
    }
}

fn any_amounts_on(puzzle: &Puzzle, [width, height]: [u32; 2]) -> Result<Puzzle> {
    let builder =
        puzzle.to_builder().on(Board::new(width, height)?.with_wrap(puzzle.board().wrap()));
    puzzle
        .kinds()
        .iter()
        .fold(builder, |builder, kind| builder.amount(kind.name(), Amount::Any))
        .build()
}
