//! The solutions that agree with a player's position.

use standoff_core::{Count, Placement, Square};

use super::{Context, Question, Report, Subject};
use crate::failure::Result;
use crate::wording::counted;

/// Asks for one such solution, and then for their number.
pub struct Completions<'a> {
    /// The puzzle.
    pub subject: &'a Subject,
    /// The player's pieces.
    pub placed: Placement,
    /// The squares of the crosses.
    pub excluded: Vec<Square>,
}

/// One part of the answer.
pub enum Completion {
    /// A solution, which may come long before the count.
    One(Placement),
    /// How many there are.
    Count(Count),
}

impl Question for Completions<'_> {
    type Answer<'a> = Completion;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Completion) -> Result<()>,
    ) -> Result<Report> {
        let computation = context.start(&self.subject.puzzle, self.subject.title());
        let solver = || computation.solver().assuming(&self.placed, self.excluded.iter().copied());
        let count = match solver()?.solve()? {
            Some(one) => show(Completion::One(one)).and_then(|()| Ok(solver()?.count()?))?,
            None => Count::default(),
        };
        let report =
            Report::new(&computation, counted(&count, "solution") + " left", !count.is_zero());
        show(Completion::Count(count)).map(|()| report)
    }
}
