//! The recurrence of the counts on a range of boards.

use std::time::Duration;

use serde::Deserialize;
use standoff_core::{Error, Extent, OrderBound, Recurrence};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::read::description::Description;
use standoff_text::read::size::BoardSize;
use standoff_text::read::sizes::Sizes;
use standoff_text::wording::{counted, duration, listed};
use ts_rs::TS;

use super::count::Count;
use super::found_formula::FoundFormula;
use crate::board_range::BoardRange;
use crate::classes::Classes;
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::report::Report;

/// A fit costs the square of their number.
const MOST_TERMS: usize = 5000;
/// What a range without an end gets in all, unless the user sets a time for each board.
const TIME_FOR_AN_ENDLESS_RANGE: Duration = Duration::from_secs(60);
/// Such a range ends once so many terms confirm a fit that cannot be proved.
const ENOUGH_SPARE: usize = 10;
/// Or so many, if they are all 0, as they are until the pieces have room.
const ENOUGH_ZEROS: usize = 100;

/// Asks for the shortest linear recurrence of the counts. The range of boards need have no end.
#[derive(Deserialize, TS)]
pub struct Formula(pub Classes);

impl Ask for Formula {
    type Answer<'a> = FoundFormula;

    fn allow_verify(&self, _: &Input) -> Result<()> {
        Ok(())
    }

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(FoundFormula) -> Result<()>,
    ) -> Result<Report> {
        let description = &context.input.description()?;
        context.front_end.allow_overtime();
        let (sizes, first) = Self::sizes(description)?;
        let bound = self.bound(description, &sizes)?;
        let check = || context.check().map_err(|_| Error::Stopped);
        let fit = |terms: &[_]| Recurrence::fit(first, terms, bound.as_ref(), &check);
        let is_sure = |found: &Recurrence| match &bound {
            Some(bound) if found.last_to_prove(bound) < first + MOST_TERMS as u64 => {
                found.is_proved_by(bound)
            }
            _ => found.spare() >= if found.order() == 0 { ENOUGH_ZEROS } else { ENOUGH_SPARE },
        };
        let count = Count { classes: self.0.clone(), ..Count::default() };
        let mut range = BoardRange::new(description, &sizes);
        let (mut terms, mut next_fit, mut limit) = (Vec::new(), 0, None);
        for size in sizes.iter().take(MOST_TERMS) {
            let left = TIME_FOR_AN_ENDLESS_RANGE.saturating_sub(range.started.elapsed());
            let usual = sizes.is_endless().then_some(left);
            match range.ask(size, usual, context, |term| count.count_term(&term, context)) {
                Ok(answer) => terms.push(answer.count.0),
                Err(failure) if failure.is_limit() && sizes.is_endless() => {
                    limit = Some(failure);
                    break;
                }
                Err(failure) => return Err(failure),
            }
            if sizes.is_endless() && terms.len() >= next_fit {
                // Fits of many terms are slow, and such terms are quick.
                next_fit = terms.len() + terms.len().pow(2) / 1000;
                if fit(&terms)?.is_some_and(|found| is_sure(&found)) {
                    break;
                }
            }
        }

        let found = fit(&terms)?;
        let (known, time) = (counted(terms.len(), "term"), duration(range.started.elapsed()));
        let summary = |outcome: &str| Some(format!("{outcome} {known} in {time}{}", range.engines));
        let Some(found) = found else {
            let advice =
                "one of order k needs 2k + 5 terms, and more where the first do not keep it";
            let status = if limit.is_some() { Status::Limit } else { Status::Negative };
            let report = Report::of_many(status, summary("No linear recurrence fits"));
            return Ok(Report { gaps: Vec::from_iter(limit), ..report }.hint([advice]));
        };
        let mut answer =
            FoundFormula::new(&found, bound.as_ref(), [first, first + terms.len() as u64 - 1]);
        let verifiers = &range.engines.verifiers;
        answer.verified_by = (!verifiers.is_empty()).then(|| listed(verifiers, "and"));
        let hint = bound.as_ref().filter(|_| !answer.proved).map(|bound| {
            let last = found.last_to_prove(bound);
            format!("the terms up to n = {last} would settle it: {}", bound.reason())
        });
        let zeros = (!answer.proved && found.order() == 0)
            .then_some("counts that are 0 so far may only mean that the pieces need larger boards");
        let how = if answer.proved { "proved by" } else { "fitted to" };
        let summary = summary(&format!("A recurrence of order {} {how}", found.order()));
        show(answer).map(|()| Report::of_many(Status::Answered, summary).hint(zeros).hint(hint))
    }
}

impl Formula {
    /// The boards, and the n of the first.
    fn sizes(description: &Description) -> Result<(Sizes, u64)> {
        let sizes = description.sizes_or_endless()?;
        let first = sizes.value.term(sizes.value.first()).filter(|_| sizes.value.vary());
        let Some(first) = first else {
            return Err(sizes
                .place
                .error("a formula needs a range of boards in one variable")
                .help("write one such as 1..40 or 3x1..40, or leave out its end: 1.."));
        };
        if !sizes.value.is_endless() && sizes.value.iter().nth(MOST_TERMS).is_some() {
            let message =
                format!("this range is past the limit of {MOST_TERMS} boards for a formula");
            return Err(Failure::limit(message).at(&sizes.place));
        }
        Ok((sizes.value, first.into()))
    }

    /// The theorem that bounds the order, if there is one.
    fn bound(&self, description: &Description, sizes: &Sizes) -> Result<Option<OrderBound>> {
        let (Some(first), Some(grows)) = (sizes.first().grid(), sizes.grows()) else {
            return Ok(None);
        };
        let varies = description.entries().iter().any(|entry| entry.amount.value.depends_on_n());
        // The shorter side of a strip stays the same, once the strip is longer than it is wide.
        let least = if varies { first.width.max(first.height) } else { 1 };
        let side = |side: u32, grows: bool| if grows { side.max(least) } else { side };
        let size =
            BoardSize(Extent::rectangle(side(first.width, grows[0]), side(first.height, grows[1])));
        // A set may have no square on the first board, and some on the later ones.
        let is_plain = description.holes.is_empty() && description.walls.is_empty();
        if self.0.are_asked() || !is_plain || size.is_empty() || varies && grows == [true; 2] {
            return Ok(None);
        }
        Ok(OrderBound::of(&description.puzzle_on(size)?, grows)?)
    }
}
