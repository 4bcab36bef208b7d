//! Squares that hold so many pieces.

use standoff_core::Amount;

use super::document::{Content, Value};
use super::keys::{self, Table};
use super::of_kind::kinds;
use super::sets::{self, Sets};
use super::values;
use crate::failure::Result;
use crate::source::{Located, Text};

const A_GROUP: &str = "[[group]] and then squares = \"dark\" and amount = 1";

/// One `[[group]]`.
#[derive(Clone, Debug)]
pub struct GroupEntry {
    /// What faults and deductions call it, if the user has said.
    pub name: Option<String>,
    /// Where it lies.
    pub squares: Sets,
    /// The kinds that it counts, unless it counts all.
    pub pieces: Option<Vec<Text>>,
    /// How many it holds.
    pub amount: Located<Amount>,
}

impl GroupEntry {
    /// Reads `dark=1`, or `rook,bishop@a1:d4=0..2`.
    pub fn parse(text: &Text) -> Result<Self> {
        let Some((place, amount)) = text.split_once('=') else {
            return Err(text
                .error("this group has no amount")
                .help("write SQUARES=AMOUNT, as in bishop@dark=1"));
        };
        let (pieces, squares) =
            place.split_once('@').map_or((None, place), |(pieces, rest)| (Some(pieces), rest));
        if pieces.is_some_and(|pieces| kinds(&text.part(pieces)).is_empty()) {
            return Err(text
                .error("the pieces are missing before `@`")
                .help("leave it out to count every kind"));
        }
        Ok(Self {
            name: None,
            squares: sets::parse_some(&text.part(squares))?,
            pieces: pieces.map(|pieces| kinds(&text.part(pieces))),
            amount: values::amount_of_group(&text.part(amount))?,
        })
    }

    /// Reads the key `group`: a list of tables, one table, or tables that a program has numbered.
    pub(super) fn all_of(value: &Value) -> Result<Vec<Self>> {
        match &value.content {
            Content::Table(tables) if tables.iter().all(|(key, _)| key.parse::<u32>().is_ok()) => {
                tables.iter().map(|(_, table)| Self::of(table)).collect()
            }
            _ => value.items().iter().map(Self::of).collect(),
        }
    }

    fn of(value: &Value) -> Result<Self> {
        let table = Table::new(value.entries(A_GROUP)?, keys::GROUP)?;
        let needed = |key: &str| {
            table.get(key).ok_or_else(|| {
                value
                    .typed
                    .error(format!("this group has no `{key}`"))
                    .help(format!("for example, {A_GROUP}"))
            })
        };
        let pieces = |list: &Value| {
            list.items().iter().map(|item| item.word().map(kinds)).collect::<Result<Vec<_>>>()
        };
        Ok(Self {
            name: table
                .read("name", |text| Ok(text.trim().to_owned()))?
                .filter(|name| !name.is_empty()),
            squares: needed("squares")?.sets()?,
            pieces: table.get("pieces").map(pieces).transpose()?.map(|lists| lists.concat()),
            amount: values::amount_of_group(needed("amount")?.word()?)?,
        })
    }

    /// Its name, or else how a flag says where it is, if that is short.
    pub(super) fn label(&self) -> String {
        const MOST_ITEMS: usize = 3;
        let squares = Vec::from_iter(self.squares.iter().map(|set| set.value.to_string()));
        let pieces = self
            .pieces
            .as_ref()
            .map(|all| Vec::from_iter(all.iter().map(|it| &**it)).join(",") + "@");
        let spelled =
            (squares.len() <= MOST_ITEMS).then(|| pieces.unwrap_or_default() + &squares.join(","));
        self.name.clone().or(spelled).unwrap_or_default()
    }
}
