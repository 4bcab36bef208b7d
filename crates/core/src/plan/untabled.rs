//! Counts that need no table of their own board: a few pieces on a bare rectangle, and the thin
//! boards of a range.

use super::{Census, lengths};
use crate::engine::clusters;
use crate::engine::sweep::Counts;
use crate::model::{Amount, Count, Engine, Puzzle, Result};
use crate::problem::{Pattern, PlainPuzzle};
use crate::runtime::{Run, Work};

/// What it costs to compile a choice, and each of its clashes, as measured on knights and queens.
const WORK_OF_A_CHOICE: f64 = 1000.0;
const WORK_OF_A_CLASH: f64 = 50.0;

/// The counts of a census, if it is cheaper to do without a table.
pub(crate) fn count(puzzle: &Puzzle, census: Census, run: &Run) -> Result<Option<Vec<Count>>> {
    let Some(pattern) = Pattern::of(puzzle).filter(|_| census != Census::BySquare) else {
        return Ok(None);
    };
    run.check()?;
    run.span(Some(0.0..1.0));
    let plain = PlainPuzzle::of_puzzle(puzzle).filter(|_| run.allows(Engine::Clusters));
    let offer = plain.and_then(|plain| Some((clusters::price_of_plain(&plain, run)?, plain)));
    let compiling =
        puzzle.choices() as f64 * (WORK_OF_A_CHOICE + WORK_OF_A_CLASH * pattern.rivals());
    let is_only_way = puzzle.require_table().is_err();
    let counts = match offer {
        Some((price, plain)) if is_only_way || price < compiling as Work => {
            let least = plain.amounts.iter().sum::<u32>() as usize;
            Some(Counts { least, counts: vec![clusters::count_plain(&plain, run)?] })
        }
        _ => lengths::count(puzzle, &pattern, census, offer.map(|(price, _)| price), run)?,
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
