//! Counts that need no table of their own board: a few pieces on a bare rectangle, and the thin
//! boards of a range.

use super::Census;
use super::answer::Answer;
use super::scheduler::Scheduler;
use crate::engine::{Counts, Rectangle, goal};
use crate::model::{Amount, Count, Puzzle, Result};
use crate::problem::Pattern;
use crate::runtime::{Run, Work};

/// What it costs to compile a choice, and each of its clashes, as measured on knights and queens.
const WORK_OF_A_CHOICE: f64 = 1000.0;
const WORK_OF_A_CLASH: f64 = 50.0;

/// The counts of a census, if it is cheaper to do without a table.
pub(crate) fn count(
    puzzle: &Puzzle,
    census: Census,
    run: &Run,
) -> Result<Option<Answer<Vec<Count>>>> {
    let Some(pattern) = Pattern::of(puzzle).filter(|_| census != Census::BySquare) else {
        return Ok(None);
    };
    run.check()?;
    run.span(Some(0.0..1.0));
    let rectangle = Rectangle { puzzle, pattern: &pattern, by_amount: census == Census::ByAmount };
    let mut scheduler =
        Scheduler::new(run.allowed_engines(), &goal::count_rectangle(rectangle, run))?;
    let compiling =
        puzzle.choices() as f64 * (WORK_OF_A_CHOICE + WORK_OF_A_CLASH * pattern.rivals());
    let answer = match scheduler.favourite()? {
        Some((engine, offer))
            if offer.cost() < compiling as Work || puzzle.require_table().is_err() =>
        {
            Some(Answer::by(engine, offer.accept()?))
        }
        dearer => scheduler.try_within(dearer.map_or(Work::MAX, |(_, offer)| offer.cost()))?,
    };
    let Some(answer) = answer else { return Ok(None) };
    run.credit(answer.engine());
    let answer = answer.try_map(|Counts { least, counts }| {
        let is_open = puzzle.open_amount() == Some(Amount::Any);
        let is_solved = !is_open && counts.iter().any(|count| !count.is_zero());
        run.note(|summary| {
            summary.placed = puzzle.stated_size().or(is_solved.then_some(least as u64))
        });
        let below = if census == Census::ByAmount && is_solved { least } else { 0 };
        Ok(std::iter::repeat_n(Count::default(), below).chain(counts).collect())
    });
    answer.map(Some)
}
