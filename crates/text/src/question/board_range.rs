//! Asking the same of each board of a range.

use std::ops::ControlFlow;

use standoff_core::{Puzzle, Series};
use web_time::Instant;

use super::computation::Methods;
use super::{Computation, Context, Report, notes};
use crate::failure::{Result, Status};
use crate::read::description::Description;
use crate::read::size::{Size, Sizes};
use crate::wording::{counted, duration};

/// One board of a range.
pub(super) enum Term<'a> {
    /// It has no square, and so one placement, which may be a solution.
    Empty {
        size: Size,
        is_solved: bool,
    },
    Puzzle(&'a Computation),
}

impl Term<'_> {
    pub(super) fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Self::Empty { .. } => None,
            Self::Puzzle(computation) => Some(&computation.puzzle),
        }
    }
}

/// The work on a range, which its boards share.
pub(super) struct BoardRange<'a> {
    description: &'a Description,
    sizes: &'a Sizes,
    series: Series,
    pub(super) methods: Methods,
    pub(super) started: Instant,
    /// The latest board that was answered.
    last: Option<Puzzle>,
}

impl<'a> BoardRange<'a> {
    pub(super) fn new(description: &'a Description, sizes: &'a Sizes) -> Self {
        let (series, methods) = (sizes.series(), Methods::default());
        Self { description, sizes, series, methods, started: Instant::now(), last: None }
    }

    pub(super) fn ask<T>(
        &mut self,
        size: Size,
        context: &Context,
        answer: impl FnOnce(Term) -> Result<T>,
    ) -> Result<T> {
        context.check()?;
        if size.is_empty() {
            return answer(Term::Empty {
                size,
                is_solved: self.description.is_solved_when_empty(size)?,
            });
        }
        let puzzle = self.description.puzzle_on(size)?;
        let computation =
            context.start(&puzzle, notes::title(self.description, &puzzle)).in_series(&self.series);
        let answer = answer(Term::Puzzle(&computation)).map_err(|f| f.within(&size.to_string()))?;
        self.methods.add(&computation);
        self.last = Some(puzzle);
        Ok(answer)
    }

    /// A board that meets a limit is reported and left out, and the others go on, unless the range
    /// `ends_at_gap`. `done` says what is done to a board.
    pub(super) fn each(
        mut self,
        context: &Context,
        done: &str,
        ends_at_gap: bool,
        mut answer: impl FnMut(Term) -> Result<ControlFlow<()>>,
    ) -> Result<Report> {
        let (mut boards, mut status) = (0u64, Status::Answered);
        for size in self.sizes.iter() {
            match self.ask(size, context, &mut answer) {
                Ok(ControlFlow::Continue(())) => boards += 1,
                Ok(ControlFlow::Break(())) => break,
                Err(failure) if failure.is_limit() => {
                    context.front_end.left_out(&failure);
                    status = Status::Limit;
                    if ends_at_gap || failure.is_too_large() && self.sizes.only_grow_after(size) {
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
            format!("{boards} {done} in {time}{}{}", self.methods, String::from_iter(last))
        });
        let hints = self.last.iter().flat_map(|last| notes::hints(self.description, last, true));
        Ok(Report::of_many(status, summary).hint(hints))
    }
}
