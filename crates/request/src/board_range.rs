//! Asking the same of each board of a range.

use std::ops::ControlFlow;
use std::time::Duration;

use standoff_core::{Error, Puzzle, Series};
use web_time::Instant;

use crate::computation::{Computation, Engines};
use crate::context::Context;
use crate::notes;
use crate::report::Report;
use standoff_text::failure::{Result, Status};
use standoff_text::read::description::Description;
use standoff_text::read::size::BoardSize;
use standoff_text::read::sizes::Sizes;
use standoff_text::wording::{counted, duration};
use standoff_text::write::Format;

/// One board of a range.
pub(crate) enum Term<'a> {
    /// It has no square, and so one placement, which may be a solution.
    Empty {
        size: BoardSize,
        is_solved: bool,
    },
    Puzzle(&'a Computation),
}

/// The work on a range, which its boards share.
pub(crate) struct BoardRange<'a> {
    description: &'a Description,
    sizes: &'a Sizes,
    series: Series,
    pub(crate) engines: Engines,
    pub(crate) started: Instant,
    /// The latest board that was answered.
    last: Option<Puzzle>,
}

impl<'a> BoardRange<'a> {
    pub(crate) fn new(description: &'a Description, sizes: &'a Sizes) -> Self {
        let (series, engines) = (sizes.series(), Engines::default());
        Self { description, sizes, series, engines, started: Instant::now(), last: None }
    }

    /// A board has the `usual` time, if the user has set no limit.
    pub(crate) fn ask<T>(
        &mut self,
        size: BoardSize,
        usual: Option<Duration>,
        context: &Context,
        answer: impl FnOnce(Term) -> Result<T>,
    ) -> Result<T> {
        context.check()?;
        context.front_end.allow_overtime();
        if size.is_empty() {
            return answer(Term::Empty {
                size,
                is_solved: self.description.is_solved_when_empty(size)?,
            });
        }
        let puzzle = self.description.puzzle_on(size)?;
        let computation = context
            .start(&puzzle, notes::title(self.description, &puzzle))
            .in_series(&self.series)
            .or_within(usual);
        let answer = answer(Term::Puzzle(&computation)).map_err(|f| f.within(&size.to_string()))?;
        self.engines.add(&computation);
        self.last = Some(puzzle);
        Ok(answer)
    }

    /// A board that meets a limit is reported and left out, and the others go on, unless they make
    /// a b-file, which must have no gap. `done` says what is done to a board.
    pub(crate) fn each(
        mut self,
        context: &Context,
        done: &str,

        mut answer: impl FnMut(Term) -> Result<ControlFlow<()>>,
    ) -> Result<Report> {
        let (mut boards, mut status) = (0u64, Status::Answered);
        for size in self.sizes.iter() {
            match self.ask(size, None, context, &mut answer) {
                Ok(ControlFlow::Continue(())) => boards += 1,
                Ok(ControlFlow::Break(())) => break,
                Err(failure) if failure.is_limit() => {
                    context.front_end.left_out(&failure);
                    status = Status::Limit;
                    let is_too_large = matches!(failure.cause(), Some(Error::TooLarge { .. }));
                    if context.format() == Format::Bfile
                        || is_too_large && self.sizes.only_grow_after(size)
                    {
                        break;
                    }
                }
                Err(failure) => return Err(failure),
            }
        }
        let summary = (boards > 0).then(|| {
            let (boards, time) = (counted(boards, "board"), duration(self.started.elapsed()));
            let last = self
                .last
                .iter()
                .map(|last| format!("; the last was {}", notes::title(self.description, last)));
            format!("{boards} {done} in {time}{}{}", self.engines, String::from_iter(last))
        });
        let hints = self.last.iter().flat_map(|last| notes::hints(self.description, last, true));
        Ok(Report::of_many(status, summary).hint(hints))
    }
}
