//! Counts that need no table of their own board: a few pieces on a bare rectangle, and the boards of
//! a range that grows in one direction.

use std::sync::Arc;

use super::Census;
use crate::engine::sweep::{self, Counts, Reading};
use crate::engine::{clusters, declined};
use crate::model::{Amount, Board, Count, Engine, Puzzle, Result, Rules, Square};
use crate::problem::{Army, Compiled, Pattern};
use crate::runtime::{Run, Series, Work};

/// What it costs to compile a choice, and each of its clashes, as measured on knights and queens.
const WORK_OF_A_CHOICE: f64 = 1000.0;
const WORK_OF_A_CLASH: f64 = 50.0;
/// What a sweep for the optima of a range may cost for each choice: about 100,000 states. Past that
/// the bounds of each board by itself are the better hope.
const BEST_OF_A_CHOICE: Work = 2_500_000;
/// Pieces that reach further along the board make too many states, unless they are few.
const LONGEST_REACH: u64 = 8;

/// The counts of a census, if it is cheaper to do without a table.
pub(crate) fn count(puzzle: &Puzzle, census: Census, run: &Run) -> Result<Option<Vec<Count>>> {
    let Some(pattern) = Pattern::of(puzzle).filter(|_| census != Census::BySquare) else {
        return Ok(None);
    };
    run.check()?;
    run.span(Some(0.0..1.0));
    let army = Army::of_puzzle(puzzle).filter(|_| run.allows(Engine::Clusters));
    let offer = army.and_then(|army| Some((clusters::price_of_army(&army, run)?, army)));
    let compiling =
        puzzle.choices() as f64 * (WORK_OF_A_CHOICE + WORK_OF_A_CLASH * pattern.rivals());
    let is_only_way = puzzle.require_table().is_err();
    let counts = match offer {
        Some((price, army)) if is_only_way || price < compiling as Work => {
            let least = army.amounts.iter().sum::<u32>() as usize;
            Some(Counts { least, counts: vec![clusters::count_army(&army, run)?] })
        }
        _ => by_length(puzzle, &pattern, census, offer.map(|(price, _)| price), run)?,
    };
    Ok(counts.map(|Counts { least, counts }| {
        let is_open = puzzle.open_amount() == Some(Amount::Any);
        let is_solved = !is_open && counts.iter().any(|count| !count.is_zero());
        run.note(|summary| {
            summary.placed = puzzle.stated_size().or(is_solved.then_some(least as u64))
        });
        let below = if census == Census::ByAmount && is_solved { least } else { 0 };
        std::iter::repeat_n(Count::default(), below).chain(counts).collect()
    }))
}

/// The counts of one puzzle on boards of each length.
struct Lengths {
    /// Its sides are those of the longest.
    pattern: Pattern,
    rules: Rules,
    reading: Reading,
    /// `None` if the sweep gave up.
    counts: Option<Vec<Counts>>,
}

/// The counts that a sweep along a longer board of the series gives, if that takes less than the
/// `offer` for a few boards.
fn by_length(
    puzzle: &Puzzle,
    pattern: &Pattern,
    census: Census,
    offer: Option<Work>,
    run: &Run,
) -> Result<Option<Counts>> {
    let series = run.series().filter(|_| run.allows(Engine::Sweep));
    let side = series.and_then(|series| growing_side(series, pattern));
    let (Some(series), Some(side), Some(reading)) = (series, side, reading(puzzle, census)) else {
        return Ok(None);
    };
    let serves = |kept: &Arc<Lengths>| {
        (kept.pattern.is_like(pattern) && kept.rules == *puzzle.rules() && kept.reading == reading)
            && kept.pattern.sides[1 - side] == pattern.sides[1 - side]
            && kept.pattern.sides[side] >= pattern.sides[side]
    };
    let lengths = match series.table().filter(serves) {
        Some(kept) => kept,
        None => {
            let sides = series.ahead_of(pattern.sides, 1.0);
            let Ok(longer) = any_amounts_on(puzzle, sides) else { return Ok(None) };
            let limit = match reading {
                Reading::Best { .. } => Some(BEST_OF_A_CHOICE * longer.choices()),
                _ => offer.map(|offer| offer.saturating_mul(pattern.sides[side].into())),
            };
            let line = |square: Square| [square.file(), square.rank()][side];
            let counts = Compiled::new(&longer, run).and_then(|compiled| {
                let needs = longer.squares_to_cover();
                sweep::count_each_length(&compiled.problem, &needs, line, reading, limit, run)
            });
            let (pattern, rules) = (Pattern { sides, ..pattern.clone() }, puzzle.rules().clone());
            Arc::new(Lengths { pattern, rules, reading, counts: declined(counts)?.flatten() })
        }
    };
    series.keep(&lengths);
    let counts = lengths.counts.as_ref().inspect(|_| run.credit(Engine::Sweep));
    Ok(counts.map(|counts| counts[pattern.sides[side] as usize - 1].clone()))
}

/// The one side that grows, if a sweep along it is the narrowest.
fn growing_side(series: &Series, pattern: &Pattern) -> Option<usize> {
    let side = (0..2).find(|&side| series.grows[side] && !series.grows[1 - side])?;
    let is_long = pattern.sides[side] >= pattern.sides[1 - side];
    (is_long && !pattern.wraps[side] && pattern.reach()[side] <= LONGEST_REACH).then_some(side)
}

/// What to read off the sweep, if the rules make a shorter board the start of a longer one.
fn reading(puzzle: &Puzzle, census: Census) -> Option<Reading> {
    let (rules, kinds) = (puzzle.rules(), puzzle.kinds());
    let amount = kinds.first()?.amount();
    let is_alike = kinds.iter().all(|kind| kind.amount() == amount && kind.given().is_empty());
    match amount {
        _ if !is_alike || !rules.are_local() => None,
        Amount::Any if census == Census::Total => Some(Reading::Total),
        Amount::Any => Some(Reading::ByAmount),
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
