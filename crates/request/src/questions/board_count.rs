//! The count of one board, whether it was made at once or added up from ledgers.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use standoff_core::{Board, Count, Engine, Square, Totals};
use ts_rs::TS;

use standoff_text::read::size::BoardSize;
use standoff_text::write::json::{self, Decimal, Named};

/// What was counted on one board, in the shape of its JSON.
#[derive(Default, Serialize, TS)]
#[ts(optional_fields)]
pub struct BoardCount {
    /// The size, as `8x8`.
    pub board: BoardSize,
    /// How many solutions there are.
    pub count: Decimal,
    /// The number of pieces, if all solutions have the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub placed: Option<u64>,
    /// The solutions with each number of pieces, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_amount: Option<Vec<Decimal>>,
    /// The solutions that occupy each square.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_square: Option<BTreeMap<Named, Decimal>>,
    /// The engine that did the main work.
    #[ts(optional = false)]
    pub engine: Option<String>,
    /// The engine that confirmed it, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verified_by: Option<String>,
    /// How long it took.
    pub seconds: f64,
    /// The board that `by_square` is laid out on, unless it has no square.
    #[serde(skip)]
    pub grid: Option<Board>,
}

impl BoardCount {
    pub(super) fn new(
        board: BoardSize,
        count: Count,
        engine: Option<Engine>,
        elapsed: Duration,
    ) -> Self {
        let (engine, seconds) = (engine.map(|engine| engine.to_string()), json::seconds(elapsed));
        Self { board, count: Decimal(count), engine, seconds, ..Self::default() }
    }

    /// The count that a full set of ledgers gives.
    pub(super) fn of_totals(totals: &Totals, engine: Option<Engine>, elapsed: Duration) -> Self {
        let board = BoardSize(totals.extent());
        let answer = Self::new(board, totals.count().clone(), engine, elapsed);
        answer.with_details(totals.placed(), totals.by_amount(), totals.by_square())
    }

    pub(super) fn with_details(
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
