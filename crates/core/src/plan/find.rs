//! Putting a search for a few solutions to the engines.

use super::components::Approach;
use super::race::{Finish, Race};
use super::scheduler::LONG;
use crate::model::{Error, Result};
use crate::problem::{Components, Problem, Selection};
use crate::runtime::{Run, Work};

/// Enough for the SAT solver to start, among riders that count their attacks.
const EASY_FOR_A_CHOICE: Work = 100_000;

/// `most` solutions in order, or all of them if there are fewer.
pub(crate) fn find(problem: &Problem, most: usize, run: &Run) -> Result<Finish> {
    let mut race = Race::new(problem, most, run);
    let mut finish = race.run_until(LONG)?;
    if finish.is_none()
        && run.forced().is_none()
        && let Some(components) = Components::of(problem)
    {
        // The components get as much as the race, for as long as they have not found a solution.
        let mut approach = Approach::new(&components);
        while finish.is_none() {
            finish = match approach.run_for(2 * race.spent, run)? {
                Some(found) if found.value.is_empty() || most == 1 => Some(found),
                Some(_) => break,
                None => race.run_until(2 * race.spent)?,
            };
        }
    }
    let finish = match finish {
        Some(finish) => finish,
        None => race.run_until(Work::MAX)?.ok_or(Error::GaveUp)?,
    };
    run.credit(finish.engine());
    Ok(finish)
}

pub(crate) fn find_one(problem: &Problem, run: &Run) -> Result<Option<Selection>> {
    Ok(find(problem, 1, run)?.value.pop())
}

/// A solution, if a short race finds one.
pub(crate) fn find_if_easy(problem: &Problem, run: &Run) -> Result<Option<Selection>> {
    let budget = EASY_FOR_A_CHOICE * problem.choices() as Work;
    Ok(Race::new(problem, 1, run)
        .run_until(budget)?
        .and_then(|mut finish| finish.value.pop().inspect(|_| run.credit(finish.engine()))))
}
