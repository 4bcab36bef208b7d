//! The shape of a puzzle file. Values stay text at this stage, since people write `8` and `"8"`
//! alike, and since flags spell the same values.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use toml::Spanned;

pub type Field = Option<Spanned<Value>>;

/// A table whose keys the user chooses.
pub type Named<T> = BTreeMap<Spanned<String>, T>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Document {
    pub name: Field,
    pub description: Field,
    #[serde(default)]
    pub board: BoardTable,
    pub pieces: Option<Spanned<Named<Spanned<Value>>>>,
    #[serde(default)]
    pub define: Named<DefineTable>,
    #[serde(default)]
    pub given: Named<Spanned<Value>>,
    #[serde(default)]
    pub rules: RulesTable,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a size, or a table")]
pub struct BoardTable {
    pub size: Field,
    pub width: Field,
    pub height: Field,
    pub wrap: Field,
    pub holes: Field,
    pub walls: Field,
    pub layout: Field,
    pub fen: Field,
    pub regions: Field,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DefineTable {
    pub moves: Field,
    pub symbol: Field,
    pub side: Field,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesTable {
    pub per_rank: Field,
    pub per_file: Field,
    pub per_region: Field,
    pub stars: Field,
    pub cover: Field,
    pub allow_attacks: Field,
    pub equal: Field,
    pub see_through: Field,
    pub attacks: Field,
    pub attacked_by: Field,
    pub cover_times: Field,
    pub targets: Field,
    pub symmetric: Field,
}

/// Any TOML value but a table.
pub enum Value {
    Word(String),
    List(Vec<Spanned<Value>>),
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

macro_rules! visit_as_word {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<Value, E> {
            Ok(Value::Word(value.to_string()))
        }
    )*};
}

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, text in quotes or a list")
    }

    visit_as_word!(visit_str: &str, visit_bool: bool, visit_i64: i64, visit_u64: u64);
    visit_as_word!(visit_i128: i128, visit_u128: u128);

    /// Keeps the point, so that `1.000`, which may mean a thousand, is no whole number.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Value, E> {
        Ok(Value::Word(format!("{value:?}")))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, _: A) -> Result<Value, A::Error> {
        Err(de::Error::invalid_type(de::Unexpected::Other("table or date"), &self))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }
}
