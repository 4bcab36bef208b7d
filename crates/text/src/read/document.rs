//! The values of a puzzle file, whether they come from TOML or from a program. Numbers and truth
//! values stay text at this stage, since people write `8` and `"8"` alike, and since flags spell the
//! same values.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use serde_json::Value as Json;
use standoff_core::Square;
use toml::Spanned;
use toml::de::DeValue;

use super::decode::tidy_characters;
use super::sets::{self, Sets};
use super::values;
use crate::failure::Result;
use crate::source::{Located, Text};

/// A value, with the text that spells it.
pub struct Value {
    /// All of it, with its quotes or brackets.
    pub typed: Text,
    pub content: Content,
}

pub enum Content {
    Word(Text),
    List(Vec<Value>),
    /// The keys, in the order in which they were written.
    Table(Vec<(Text, Value)>),
    /// Something that no key takes, such as a date.
    Other,
}

impl Value {
    /// A value that was parsed from `file`.
    pub fn of_toml(file: &Text, value: &Spanned<DeValue>) -> Self {
        let typed = file.slice(value.span());
        let word = |word: &str| Content::Word(typed.spelling(word));
        let content = match value.get_ref() {
            DeValue::String(text) => word(text),
            DeValue::Boolean(truth) => word(&truth.to_string()),
            DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                .map_or_else(|_| word(&typed), |number| word(&number.to_string())),
            // The point stays, so that `1.000`, which may mean a thousand, is no whole number.
            DeValue::Float(number) => (number.as_str().parse::<f64>())
                .map_or_else(|_| word(&typed), |number| word(&format!("{number:?}"))),
            DeValue::Datetime(_) => Content::Other,
            DeValue::Array(items) => {
                Content::List(items.iter().map(|item| Self::of_toml(file, item)).collect())
            }
            DeValue::Table(table) => {
                let mut entries = Vec::from_iter(table);
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, value)| {
                    (file.slice(key.span()).spelling(key.get_ref()), Self::of_toml(file, value))
                });
                Content::Table(entries.collect())
            }
        };
        Self { typed, content }
    }

    /// The values of a flag. Several are a list.
    pub fn of_flag(words: &[Text]) -> Option<Self> {
        let word = |word: &Text| Self { typed: word.clone(), content: Content::Word(word.clone()) };
        match words {
            [] => None,
            [only] => Some(word(only)),
            [first, ..] => Some(Self {
                typed: first.clone(),
                content: Content::List(words.iter().map(word).collect()),
            }),
        }
    }

    /// A value from a program, which messages call `source`.
    fn of_json(source: &str, value: &Json) -> Self {
        let spelling = match value {
            Json::String(text) => text.clone(),
            // Regions may be read from the text of their list, so it is laid out as in a file.
            Json::Array(items) => {
                format!(
                    "[\n{}]",
                    String::from_iter(items.iter().map(|item| format!("  {item},\n")))
                )
            }
            _ => value.to_string(),
        };
        let typed = tidy_text(source, &spelling);
        let content = match value {
            Json::String(_) | Json::Number(_) | Json::Bool(_) => Content::Word(typed.clone()),
            Json::Array(items) => {
                Content::List(items.iter().map(|item| Self::of_json(source, item)).collect())
            }
            // Only a table in a list comes so. The keys of any other come as paths, which keep their order.
            Json::Object(table) => Content::Table(
                table
                    .iter()
                    .map(|(key, own)| (tidy_text(source, key), Self::of_json(source, own)))
                    .collect(),
            ),
            Json::Null => Content::Other,
        };
        Self { typed, content }
    }

    /// The table that has each of these values at the end of its path of keys.
    pub fn of_paths(source: &str, keys: &[(&[String], &Json)]) -> Self {
        let mut groups: Vec<(&str, Vec<_>)> = Vec::new();
        let mut tables = HashMap::new();
        for &(path, value) in keys {
            let [name, rest @ ..] = path else { return Self::of_json(source, value) };
            // A key that has two values is listed twice, so that the reader refuses it.
            let new = groups.len();
            let group = if rest.is_empty() { new } else { *tables.entry(name).or_insert(new) };
            groups.extend((group == new).then(|| (name.as_str(), Vec::new())));
            groups[group].1.push((rest, value));
        }
        let entries = groups
            .iter()
            .map(|(name, keys)| (tidy_text(source, name), Self::of_paths(source, keys)));
        Self { typed: Text::new(source, ""), content: Content::Table(entries.collect()) }
    }

    /// The text of a single value.
    pub fn word(&self) -> Result<&Text> {
        match &self.content {
            Content::Word(word) => Ok(word),
            Content::List(_) => Err(self.typed.error("expected one value here, not a list")),
            Content::Table(_) | Content::Other => Err(self
                .typed
                .error("invalid type: table or date, expected a number, text in quotes or a list")),
        }
    }

    /// The items of a list. A single value is a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.content {
            Content::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The keys of a table, with their values. `example` shows how to write that table.
    pub fn entries(&self, example: &str) -> Result<&[(Text, Self)]> {
        match &self.content {
            Content::Table(entries) => Ok(entries),
            _ => Err(self
                .typed
                .error("expected a table here")
                .help(format!("for example, {example}"))),
        }
    }

    /// Fails unless it is made only of words and lists.
    pub fn require_no_table(&self) -> Result<()> {
        match &self.content {
            Content::List(items) => items.iter().try_for_each(Self::require_no_table),
            _ => self.word().map(drop),
        }
    }

    /// A list of squares, or one string that lists them.
    pub fn squares(&self) -> Result<Vec<Located<Square>>> {
        let mut squares = Vec::new();
        for item in self.items() {
            squares.extend(values::squares(item.word()?)?);
        }
        Ok(squares)
    }

    /// The same, where an item may be a set.
    pub fn sets(&self) -> Result<Sets> {
        let lists = self.items().iter().map(|item| sets::parse(item.word()?));
        Ok(lists.collect::<Result<Vec<_>>>()?.concat())
    }

    /// A number or a range. People try a list of its two ends, so they are told how to write one.
    pub fn range(&self) -> Result<RangeInclusive<u32>> {
        values::range(self.word().map_err(|failure| failure.help(values::A_RANGE))?)
    }
}

/// A program's strings may have been pasted too, so they are tidied as files are.
fn tidy_text(source: &str, text: &str) -> Text {
    Text::new(source, String::from_iter(tidy_characters(text)))
}
