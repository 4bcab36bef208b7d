//! What would leave a puzzle with several solutions just one.

use std::time::Duration;

use serde::Serialize;
use standoff_core::{Error, Reassignment};
use standoff_text::failure::Result;
use standoff_text::wording::listed;
use standoff_text::write::json::Named;
use ts_rs::TS;

use crate::computation::Computation;

/// Unless the user gives a time limit. The verdict is known already, and should not wait for long.
const TIME_TO_SUGGEST: Duration = Duration::from_secs(2);

/// A square, and the region that it is to go to.
#[derive(Serialize, TS)]
pub struct Move {
    square: Named,
    region: String,
}

/// The moves, unless a limit came first, and the same in words.
type Suggestion = (Option<Vec<Move>>, String);

/// For a puzzle with several solutions, if it has a rule on regions.
pub fn seek(computation: &Computation) -> Result<Option<Suggestion>> {
    if computation.puzzle.rules().per_region().is_none() {
        return Ok(None);
    }
    let to_move =
        |it: &Reassignment| Move { square: Named(it.square()), region: it.region().into() };
    Ok(Some(match computation.solver_within(TIME_TO_SUGGEST).reassignments() {
        Ok(Some(found)) => (
            Some(found.iter().map(to_move).collect()),
            format!("to leave only one solution, move {}", listed(&found, "and")),
        ),
        Ok(None) => (Some(Vec::new()), "no change of one or two squares leaves just one".into()),
        Err(Error::Stopped) => return Err(Error::Stopped.into()),
        Err(_) => (
            None,
            "no change of one or two squares that leaves one was found within the limits".into(),
        ),
    }))
}
