//! Pieces or puzzles side by side.

mod compared;
mod measurer;
mod row;

use std::time::Duration;

use measurer::Measurer;
use web_time::Instant;

use super::{Context, Question, Report};
use crate::failure::{Result, Status};
use crate::read::size::Sizes;
use crate::wording::duration;

pub use compared::Compared;
pub use row::{Cell, Measure, Row};

/// Unless the user says otherwise. A table is for a quick look, and one slow cell must not hold it up.
const TIME_FOR_A_CELL: Duration = Duration::from_secs(10);

/// Asks the same of several pieces or puzzles.
pub struct Compare {
    compared: Vec<Compared>,
    measures: Vec<Measure>,
    range: Option<Sizes>,
    order: Order,
}

/// How the rows come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// One at a time: all the boards of one thing, then those of the next.
    ByName,
    /// Board by board, with a row for each thing, until all are too large.
    BySize,
    /// The same, to the end of the range.
    BySizeToTheEnd,
}

impl Compare {
    /// With `cover`, the fewest pieces that cover are asked for too.
    pub fn new(compared: Vec<Compared>, cover: bool) -> Result<Self> {
        let range = compared.iter().map(|each| &each.sizes).find(|sizes| sizes.value.is_range());
        if let Some(range) = range
            && compared.iter().any(|each| each.sizes.value != range.value)
        {
            let failure =
                range.place.error("a range of boards must hold for all that are compared");
            return Err(failure.help("give it with --board"));
        }
        let mut measures = vec![Measure::Count, Measure::Distinct, Measure::Most];
        measures.extend(cover.then_some(Measure::Fewest));
        let range = range.map(|range| range.value.clone());
        Ok(Self { compared, measures, range, order: Order::ByName })
    }

    /// Goes through a range board by board, with only those measures that such a table has room for.
    pub fn in_order(mut self, order: Order) -> Self {
        if self.range.is_some() && order != Order::ByName {
            self.order = order;
            self.measures.retain(|measure| matches!(measure, Measure::Count | Measure::Fewest));
        }
        self
    }

    /// What is compared.
    pub fn compared(&self) -> &[Compared] {
        &self.compared
    }

    /// What is asked of each.
    pub fn measures(&self) -> &[Measure] {
        &self.measures
    }

    /// The range of boards, if there is one.
    pub fn range(&self) -> Option<&Sizes> {
        self.range.as_ref()
    }
}

impl Question for Compare {
    type Answer<'a> = &'a [Row];

    fn ask(&self, context: &Context, mut show: impl FnMut(&[Row]) -> Result<()>) -> Result<Report> {
        let (started, mut context) = (Instant::now(), context.clone());
        context.limits.timeout.get_or_insert(TIME_FOR_A_CELL);
        let mut measurer = Measurer { context, measures: &self.measures, gaps: Vec::new() };
        let together = if self.order == Order::ByName { 1 } else { self.compared.len() };
        for group in self.compared.chunks(together) {
            let sizes = &group[0].sizes.value;
            for size in sizes.iter() {
                let rows = group.iter().map(|each| measurer.row(each, size));
                let rows = rows.collect::<Result<Vec<_>>>()?;
                show(&rows)?;
                let is_past = rows.iter().all(Row::is_too_large) && sizes.only_grow_after(size);
                if is_past && self.order != Order::BySizeToTheEnd {
                    break;
                }
            }
        }

        let gaps: Vec<_> = measurer.gaps.into_iter().map(|(_, failure)| failure).collect();
        let status = gaps.iter().map(|gap| gap.status()).max().unwrap_or(Status::Answered);
        let summary = format!("Compared in {}", duration(started.elapsed()));
        let may_surprise = self.measures.contains(&Measure::Fewest)
            && self.compared.iter().all(|each| each.description.rules.allow_attacks.is_none());
        let hint =
            "the pieces that cover do not attack each other; with --allow-attacks all they may";
        Ok(Report { gaps, ..Report::of_many(status, Some(summary)) }
            .hint(may_surprise.then_some(hint)))
    }
}
