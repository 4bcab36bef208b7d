//! A grid of whole numbers, top rank first.

use standoff_core::Square;

use super::document::{Content, Value};
use super::picture::grid_size;
use super::size::Size;
use super::values;
use crate::failure::Result;
use crate::source::{Located, Place, Text};

/// The weight of each square.
#[derive(Clone, Debug)]
pub struct Weights {
    /// The size of the grid.
    pub size: Located<Size>,
    numbers: Vec<i32>,
}

impl Weights {
    /// Reads a row from each line, or from each part between slashes.
    pub fn parse(text: &Text) -> Result<Self> {
        let rows = text.split(['\n', '/']).map(str::trim).filter(|row| !row.is_empty());
        let rows = rows.map(|row| text.part(row)).map(|row| Ok(row.place().holds(numbers(&row)?)));
        Self::of_rows(text.place(), rows.collect::<Result<_>>()?)
    }

    /// Reads such a text, or a list of rows that are each a text or a list.
    pub(super) fn of(value: &Value) -> Result<Self> {
        let Content::List(rows) = &value.content else { return Self::parse(value.word()?) };
        let row = |row: &Value| {
            let parts =
                row.items().iter().map(|item| numbers(item.word()?)).collect::<Result<Vec<_>>>()?;
            Ok(row.typed.place().holds(parts.concat()))
        };
        Self::of_rows(value.typed.place(), rows.iter().map(row).collect::<Result<_>>()?)
    }

    fn of_rows(whole: &Place, rows: Vec<Located<Vec<i32>>>) -> Result<Self> {
        let size = grid_size(whole, &rows, Vec::len)?;
        Ok(Self { size, numbers: rows.into_iter().flat_map(|row| row.value).collect() })
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = (Square, i32)> {
        self.size.value.squares().zip(self.numbers.iter().copied())
    }
}

fn numbers(row: &Text) -> Result<Vec<i32>> {
    values::items(row).map(|item| values::worth(&item)).collect()
}
