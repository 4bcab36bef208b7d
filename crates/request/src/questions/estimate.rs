//! How long a count would take.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use standoff_text::failure::Result;
use standoff_text::wording::duration;
use ts_rs::TS;

use super::count::Count;
use crate::context::{Ask, Context};
use crate::notes;
use crate::options::{exclusive, one_board};
use crate::report::Report;

/// Asks for the time of a count of one board, in place of the count.
#[derive(Deserialize, TS)]
pub struct Estimate(pub Count);

/// The time of a count, in the shape of its JSON.
#[derive(Serialize, TS)]
pub struct CoreHours {
    board: String,
    /// To two digits, as no more are sure.
    pub core_hours: f64,
}

impl Ask for Estimate {
    type Answer<'a> = CoreHours;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(CoreHours) -> Result<()>,
    ) -> Result<Report> {
        let (count, description) = (&self.0, &context.input.description()?);
        let sizes = description.sizes()?;
        exclusive(("<option estimate>", true), &[("<option shard>", count.shard.is_some())])?;
        one_board(&sizes, "<option estimate>")
            .and_then(|()| count.check(&sizes, context.format()))?;
        let puzzle = description.puzzle()?;
        let computation = context.start(&puzzle, notes::title(description, &puzzle));
        let seconds = count.classes.apply(computation.solver())?.estimate(count.census())?;
        let core_hours = format!("{:.1e}", seconds / 3600.0).parse().unwrap_or(seconds / 3600.0);
        show(CoreHours { board: puzzle.board().to_string(), core_hours })?;
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        let outcome = format!("about {} on one core, estimated", duration(time));
        Ok(Report::new(&computation, outcome, true))
    }
}
