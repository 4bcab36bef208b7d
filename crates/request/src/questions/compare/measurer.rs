//! Works out the cells of a comparison. Each has its own time, and fails alone.

use std::time::Duration;

use standoff_core::{Amount, Error};
use web_time::Instant;

use super::compared::Compared;
use super::row::{Cell, Cells, Measure, Row, TOO_LARGE};
use crate::context::Context;
use standoff_text::failure::{Failure, Result};
use standoff_text::read::description::Description;
use standoff_text::read::size::BoardSize;
use standoff_text::write::json;

/// Unless the user says otherwise. A table is for a quick look, and one slow cell must not hold it up.
const TIME_FOR_A_CELL: Duration = Duration::from_secs(10);

/// Takes the same measures of everything, and remembers what went unanswered.
pub(super) struct Measurer<'a> {
    pub(super) context: &'a Context<'a>,
    pub(super) measures: &'a [Measure],
    /// The first failure of each sort, by the word that stands in its cells.
    pub(super) gaps: Vec<(&'static str, Failure)>,
}

impl Measurer<'_> {
    pub(super) fn row(&mut self, compared: &Compared, size: BoardSize) -> Result<Row> {
        let (started, mut cells) = (Instant::now(), Vec::new());
        for &measure in self.measures {
            self.context.check()?;
            let keys = measure.headings().iter().map(|heading| heading.key);
            cells.extend(keys.zip(self.answer(compared, size, measure)?));
        }
        let (name, board) = (compared.name.clone(), size.to_string());
        let words =
            self.context.for_people(|| cells.iter().map(|(_, cell)| cell.to_string()).collect());
        let seconds = json::seconds(started.elapsed());
        Ok(Row { name, board, cells: Cells(cells), seconds, words })
    }

    fn answer(
        &mut self,
        compared: &Compared,
        size: BoardSize,
        measure: Measure,
    ) -> Result<Vec<Cell>> {
        let variant = variant(&compared.description, measure)?;
        if size.is_empty() {
            return Ok(on_an_empty_board(measure, variant.is_solved_when_empty(size)?));
        }
        let puzzle = match variant.puzzle_on(size) {
            Ok(puzzle) => puzzle,
            Err(failure) if failure.is_limit() => {
                let gap = self.gap(TOO_LARGE, failure.within(&compared.name));
                return Ok(vec![gap; measure.headings().len()]);
            }
            Err(failure) => return Err(failure),
        };
        let label = format!("{} on {size}", compared.name);
        let context = self.context;
        let start = || context.start(&puzzle, label.clone()).or_within(Some(TIME_FOR_A_CELL));
        // The optimum alone is often within reach where the number of ways to it is not.
        let optimum =
            || Ok(start().solver().optimum()?.map_or(Cell::Missing("none"), Cell::Pieces));
        let computation = start();
        let outcomes = match measure {
            Measure::Count => vec![computation.solver().count().map(Cell::Ways)],
            Measure::Distinct => vec![computation.solver().distinct(true).count().map(Cell::Ways)],
            Measure::Most => {
                let ways = computation.solver().count();
                let most = match (&ways, computation.summary().placed()) {
                    (Ok(ways), _) if ways.is_zero() => Ok(Cell::Missing("none")),
                    (Ok(_), Some(placed)) => Ok(Cell::Pieces(placed)),
                    _ => optimum(),
                };
                vec![most, ways.map(Cell::Ways)]
            }
            Measure::Fewest => vec![optimum()],
        };
        outcomes
            .into_iter()
            .map(|outcome| outcome.or_else(|error| self.gap_for(error, &label)))
            .collect()
    }

    fn gap_for(&mut self, error: Error, label: &str) -> Result<Cell> {
        let word = match error {
            Error::TimedOut => "timed out",
            Error::Unsuited { .. } => "n/a",
            Error::TooLarge { .. } => TOO_LARGE,
            Error::OutOfMemory { .. } => "out of memory",
            _ if error.is_limit() => "gave up",
            _ => return Err(error.into()),
        };
        Ok(self.gap(word, Failure::from(error).within(label)))
    }

    fn gap(&mut self, word: &'static str, failure: Failure) -> Cell {
        if self.gaps.iter().all(|(known, _)| *known != word) {
            self.gaps.push((word, failure));
        }
        Cell::Missing(word)
    }
}

fn on_an_empty_board(measure: Measure, is_solved: bool) -> Vec<Cell> {
    let ways = Cell::Ways(u32::from(is_solved).into());
    let pieces = if is_solved { Cell::Pieces(0) } else { Cell::Missing("none") };
    match measure {
        Measure::Count | Measure::Distinct => vec![ways],
        Measure::Most => vec![pieces, ways],
        Measure::Fewest => vec![pieces],
    }
}

/// The puzzle that answers a question: an optimum is over all kinds together.
fn variant(description: &Description, measure: Measure) -> Result<Description> {
    let mut variant = description.clone();
    variant.rules.stars = description.stars()?;
    let amount = match measure {
        Measure::Count | Measure::Distinct => return Ok(variant),
        Measure::Most => Amount::Max,
        Measure::Fewest => {
            variant.rules.cover = Some(true);
            Amount::Min
        }
    };
    // The number of pieces takes the place of an objective.
    (variant.rules.maximize, variant.rules.minimize) = (None, None);
    (variant.values, variant.weights, variant.size) =
        (Vec::new(), None, Some(description.sizes()?));
    variant.pieces = description.entries();
    variant.pieces.iter_mut().for_each(|entry| entry.amount.value = amount);
    Ok(variant)
}
