//! The cells of a comparison.

use serde::{Serialize, Serializer};
use standoff_core::Count;
use std::fmt;

use ts_rs::TS;

pub(super) const TOO_LARGE: &str = "too large";

/// What is asked of each thing that is compared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    /// Its solutions.
    Count,
    /// Its solutions up to symmetry.
    Distinct,
    /// The most pieces that fit, and in how many ways.
    Most,
    /// The fewest pieces that cover.
    Fewest,
}

/// The names of a column.
pub struct Heading {
    /// For programs.
    pub key: &'static str,
    /// For people.
    pub title: &'static str,
}

impl Measure {
    /// The columns that the answer fills.
    pub fn headings(self) -> &'static [Heading] {
        match self {
            Self::Count => &[Heading { key: "count", title: "ways" }],
            Self::Distinct => &[Heading { key: "distinct", title: "distinct" }],
            Self::Most => &[
                Heading { key: "most", title: "most" },
                Heading { key: "most_count", title: "ways to fit most" },
            ],
            Self::Fewest => &[Heading { key: "fewest", title: "fewest to cover" }],
        }
    }
}

/// One figure of a comparison.
#[derive(Clone)]
pub enum Cell {
    /// A number of solutions.
    Ways(Count),
    /// A number of pieces.
    Pieces(u64),
    /// There is no such number, or it was not reached; the word says which.
    Missing(&'static str),
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ways(count) => count.fmt(f),
            Self::Pieces(pieces) => pieces.fmt(f),
            Self::Missing(why) => f.write_str(why),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Ways(count) => serializer.collect_str(count),
            Self::Pieces(pieces) => serializer.serialize_u64(*pieces),
            Self::Missing(_) => serializer.serialize_none(),
        }
    }
}

/// The figures of a row, each with its key.
pub struct Cells(pub Vec<(&'static str, Cell)>);

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, cell)| (key, cell)))
    }
}

/// One thing on one board.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Row {
    /// What it is called.
    pub name: String,
    /// The size, as `8x8`.
    pub board: String,
    /// The figures.
    #[serde(flatten)]
    #[ts(skip)]
    pub cells: Cells,
    /// How long they took.
    pub seconds: f64,
    /// Each figure as text, or the reason why it is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) words: Option<Vec<String>>,
}

impl Row {
    /// Whether the board is past the limit of size, so that a range can end.
    pub(super) fn is_too_large(&self) -> bool {
        self.cells.0.iter().all(|(_, cell)| matches!(cell, Cell::Missing(TOO_LARGE)))
    }

    /// The first figure, or why it is missing.
    pub(super) fn count(&self) -> Result<Count, &'static str> {
        match &self.cells.0[0].1 {
            Cell::Ways(count) => Ok(count.clone()),
            Cell::Pieces(pieces) => Ok((*pieces).into()),
            Cell::Missing(why) => Err(why),
        }
    }
}
