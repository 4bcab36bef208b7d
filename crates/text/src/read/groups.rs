//! What says where pieces stand and what they are worth: groups, `only`, clues and values.

use standoff_core::{Amount, Square};

use super::document::{Content, Value};
use super::given::Who;
use super::keys::{self, Table};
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
        Ok(Self {
            name: None,
            squares: sets::parse(&text.part(squares))?,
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

/// The names in a list with commas. One inside a leap such as `(4,1)` parts nothing.
pub fn kinds(text: &Text) -> Vec<Text> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|name| !name.is_empty()).map(|name| text.part(name)).collect()
}

/// Something that is said of one kind.
#[derive(Clone, Debug)]
pub struct OfKind<T> {
    /// The kind.
    pub who: Who,
    /// What is said.
    pub value: T,
}

impl<T> OfKind<T> {
    /// Reads `queen=VALUE`, or the value alone.
    pub fn parse(text: &Text, value: impl Fn(&Text) -> Result<T>) -> Result<Self> {
        Ok(match text.split_once('=').filter(|(name, _)| !name.ends_with("..")) {
            Some((name, rest)) => {
                Self { who: Who::Name(text.part(name.trim())), value: value(&text.part(rest))? }
            }
            None => Self { who: Who::Unsaid(text.place().clone()), value: value(text)? },
        })
    }

    /// Reads a table whose keys are kinds.
    pub(super) fn all_of(
        entries: &[(Text, Value)],
        value: impl Fn(&Value) -> Result<T>,
    ) -> Result<Vec<Self>> {
        entries
            .iter()
            .map(|(name, own)| Ok(Self { who: Who::Name(name.clone()), value: value(own)? }))
            .collect()
    }
}

/// A wall with a number.
#[derive(Clone, Debug)]
pub struct Clue {
    /// Where it stands.
    pub wall: Located<Square>,
    /// How many pieces stand on the four squares beside it.
    pub pieces: u32,
}

impl Clue {
    /// Reads `c3=2`, or a list of such.
    pub fn parse(text: &Text) -> Result<Vec<Self>> {
        let clue = |item: Text| match item.split_once('=') {
            Some((wall, pieces)) => Self::new(&item.part(wall), &item.part(pieces)),
            None => {
                Err(item.error("this clue has no number").help("write SQUARE=NUMBER, as in c3=2"))
            }
        };
        values::items(text).map(clue).collect()
    }

    pub(super) fn new(wall: &Text, pieces: &Text) -> Result<Self> {
        match values::number(pieces)? {
            pieces @ ..=4 => Ok(Self { wall: values::square(wall)?, pieces }),
            _ => {
                Err(pieces.error("a clue counts the four squares beside it, so it is from 0 to 4"))
            }
        }
    }
}
