//! The answer for one board, whether it was counted at once or added up from ledgers.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use standoff_core::{Census, Count, Engine, Square, Totals};

use crate::formats::json::{self, Decimal, Named};

/// What a count is broken down by.
pub fn census(by_amount: bool, by_square: bool) -> Census {
    match (by_amount, by_square) {
        (true, _) => Census::ByAmount,
        (_, true) => Census::BySquare,
        _ => Census::Total,
    }
}

/// What was counted on one board, in the shape of its JSON.
#[derive(Serialize)]
pub struct Tally {
    pub board: String,
    pub count: Decimal,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_amount: Option<Vec<Decimal>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_square: Option<BTreeMap<Named, Decimal>>,
    pub engine: Option<String>,
    pub seconds: f64,
}

impl Tally {
    pub fn new(board: String, count: Count, engine: Option<Engine>, elapsed: Duration) -> Self {
        Self {
            board,
            count: Decimal(count),
            placed: None,
            by_amount: None,
            by_square: None,
            engine: engine.map(|engine| engine.to_string()),
            seconds: json::seconds(elapsed),
        }
    }

    pub fn of_totals(totals: &Totals, engine: Option<Engine>, elapsed: Duration) -> Self {
        let board = format!("{}x{}", totals.width(), totals.height());
        Self::new(board, totals.count().clone(), engine, elapsed).with_details(
            totals.placed(),
            totals.by_amount(),
            totals.by_square(),
        )
    }

    pub fn with_details(
        self,
        placed: Option<u64>,
        by_amount: Option<Vec<Count>>,
        by_square: Option<BTreeMap<Square, Count>>,
    ) -> Self {
        let by_amount = by_amount.map(|mut counts| {
            // With no solution there is still a line to print.
            counts.resize(counts.len().max(1), Count::default());
            counts.into_iter().map(Decimal).collect()
        });
        let by_square = by_square.map(|counts| {
            counts.into_iter().map(|(square, count)| (Named(square), Decimal(count))).collect()
        });
        Self { placed, by_amount, by_square, ..self }
    }
}
