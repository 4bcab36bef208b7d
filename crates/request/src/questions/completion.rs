//! The solutions that agree with a player's position.

use serde::{Deserialize, Serialize};
use standoff_core::Count;
use standoff_text::failure::Result;
use standoff_text::wording::counted;
use standoff_text::write::json::{Decimal, Pieces};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for one such solution, and then for their number.
#[derive(Deserialize, TS)]
pub struct Complete {}

/// One part of the answer.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Completion<'a> {
    /// A solution, which may come long before the count.
    Solution(Pieces<'a>),
    /// How many there are.
    Count(Decimal),
}

impl Ask for Complete {
    type Answer<'a> = Completion<'a>;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Completion) -> Result<()>,
    ) -> Result<Report> {
        let subject = context.input.subject()?;
        let (placed, excluded) = context.input.position(&subject)?;
        let computation = context.start(&subject.puzzle, subject.title());
        let solver = || computation.solver().assuming(&placed, excluded.iter().copied());
        let count = match solver()?.solve()? {
            Some(one) => {
                show(Completion::Solution(Pieces(&one))).and_then(|()| Ok(solver()?.count()?))?
            }
            None => Count::default(),
        };
        let report =
            Report::new(&computation, counted(&count, "solution") + " left", !count.is_zero());
        show(Completion::Count(Decimal(count))).map(|()| report)
    }
}
