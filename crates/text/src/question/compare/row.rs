//! The cells of a comparison.

use std::fmt;
use std::time::Duration;

use serde::ser::{Serialize, SerializeMap, Serializer};
use standoff_core::Count;

use crate::write::json;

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

/// One thing on one board.
pub struct Row {
    /// What it is called.
    pub name: String,
    /// The size, as `8x8`.
    pub board: String,
    /// Each with its key.
    pub cells: Vec<(&'static str, Cell)>,
    /// How long they took.
    pub time: Duration,
}

impl Row {
    /// Whether the board is past the limit of size, so that a range can end.
    pub(super) fn is_too_large(&self) -> bool {
        self.cells.iter().all(|(_, cell)| matches!(cell, Cell::Missing(TOO_LARGE)))
    }
}

impl Serialize for Row {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("name", &self.name)?;
        object.serialize_entry("board", &self.board)?;
        self.cells.iter().try_for_each(|(key, cell)| object.serialize_entry(key, cell))?;
        object.serialize_entry("seconds", &json::seconds(self.time))?;
        object.end()
    }
}
