//! `count --by-square` as a picture.

use super::Count;
use crate::commands::notes;
use crate::failure::{Failure, Result, Status};
use crate::formats::Format;
use crate::formats::json::Named;
use crate::input::description::Description;
use crate::output::console;
use crate::output::sink::Sink;
use crate::output::wording::counted;
use crate::picture;
use crate::work::Job;

impl Count {
    pub(super) fn draw(
        &self,
        description: &Description,
        format: Format,
        sink: Sink,
    ) -> Result<Status> {
        if !self.by_square {
            return Err(Failure::input(format!(
                "a count is drawn as {format} only with --by-square"
            ))
            .help("`standoff compare` draws a chart of the counts on a range of boards"));
        }
        let sizes = description.sizes()?;
        if sizes.value.is_range() {
            return Err(sizes.place.error("a heat map shows one board, not a range"));
        }
        let puzzle = description.puzzle()?;
        picture::check_size(&puzzle)?;
        let job = Job::new(&puzzle, &self.limits, notes::title(description, &puzzle));
        let tally = self.tally(&puzzle, &job)?;
        let noun = if self.distinct { "distinct solution" } else { "solution" };
        let (total, counts) = (tally.count.0, tally.by_square.unwrap_or_default());
        let summary = job.tell(&counted(&total, noun));
        let count =
            |square| counts.get(&Named(square)).map_or(0u32.into(), |count| count.0.clone());
        let map = picture::heat_map(&puzzle, description.name.as_deref(), (&total, noun), count)?;
        sink.write(|out| map.write(out, format))?;
        sink.finish()?;
        console::summary(&summary);
        if total.is_zero() {
            notes::explain_none(&job);
        }
        Ok(Status::Answered)
    }
}
