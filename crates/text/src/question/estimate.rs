//! How long a count would take.

use std::time::Duration;

use serde::Serialize;

use super::{Context, Count, Question, Report, notes};
use crate::failure::Result;
use crate::wording::duration;

/// Asks for the time of a count of one board, in place of the count.
pub struct Estimate<'a>(pub Count<'a>);

/// The time of a count, in the shape of its JSON.
#[derive(Serialize)]
pub struct CoreHours {
    board: String,
    /// To two digits, as no more are sure.
    pub core_hours: f64,
}

impl Question for Estimate<'_> {
    type Answer<'a> = CoreHours;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(CoreHours) -> Result<()>,
    ) -> Result<Report> {
        let Count { description, census, classes, .. } = self.0;
        let puzzle = description.puzzle()?;
        let computation = context.start(&puzzle, notes::title(description, &puzzle));
        let seconds = classes.apply(computation.solver()).estimate(census)?;
        let core_hours = format!("{:.1e}", seconds / 3600.0).parse().unwrap_or(seconds / 3600.0);
        show(CoreHours { board: puzzle.board().to_string(), core_hours })?;
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(Report::new(
            &computation,
            format!("about {} on one core, estimated", duration(time)),
            true,
        ))
    }
}
