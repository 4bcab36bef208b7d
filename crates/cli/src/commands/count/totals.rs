//! The totals of a set of ledgers, in the shape of any other count.

use std::time::Duration;

use standoff_core::{Engine, Totals};

use super::report::Tally;
use crate::formats::json::{self, Decimal, Named};

impl Tally {
    pub fn of_totals(totals: &Totals, engine: Option<Engine>, elapsed: Duration) -> Self {
        Self {
            board: format!("{}x{}", totals.width(), totals.height()),
            count: Decimal(totals.count().clone()),
            placed: totals.placed(),
            by_amount: totals.by_amount().map(|mut counts| {
                // With no solution there is still a line to print.
                counts.resize(counts.len().max(1), 0u32.into());
                counts.into_iter().map(Decimal).collect()
            }),
            by_square: totals.by_square().map(|counts| {
                counts.into_iter().map(|(square, count)| (Named(square), Decimal(count))).collect()
            }),
            engine: engine.map(|engine| engine.to_string()),
            seconds: json::seconds(elapsed),
        }
    }
}
