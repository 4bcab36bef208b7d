//! Brings the keys of a file to the spelling of [`Document`], and refuses those that it lacks.

use serde::de::value::MapDeserializer;
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::document::{BoardTable, DefineTable, Document, RulesTable};
use super::suggest;
use crate::failure::{Failure, Result};
use crate::source::Text;

/// Rewrites the keys of a parsed `file` in place.
pub fn normalize(file: &Text, document: &mut DeTable) -> Result<()> {
    fold::<Document>(file, document)?;
    for (key, value) in document.iter_mut() {
        let name: &str = key.get_ref();
        if name == "board" && !value.get_ref().is_table() {
            let size = (Spanned::new(key.span(), "size".into()), value.clone());
            *value.get_mut() = DeValue::Table(DeTable::from_iter([size]));
        }
        match name {
            "board" => fold::<BoardTable>(file, table(file, value, "size = 8")?)?,
            "pieces" => _ = table(file, value, "[pieces] and then queen = 8")?,
            "given" => _ = table(file, value, "[given] and then queen = [\"b4\", \"d5\"]")?,
            "define" => {
                let example = "[define.dragon] and then moves = \"rook + king\"";
                for (_, piece) in table(file, value, example)?.iter_mut() {
                    fold::<DefineTable>(file, table(file, piece, example)?)?;
                }
            }
            "rules" => fold::<RulesTable>(file, table(file, value, "[rules] and then stars = 1")?)?,
            _ => {}
        }
    }
    Ok(())
}

fn table<'a, 'i>(
    file: &Text,
    value: &'a mut Spanned<DeValue<'i>>,
    example: &str,
) -> Result<&'a mut DeTable<'i>> {
    let span = value.span();
    match value.get_mut() {
        DeValue::Table(table) => Ok(table),
        _ => Err(file
            .slice(span)
            .error("expected a table here")
            .help(format!("for example, {example}"))),
    }
}

/// Respells each key of `table` as the field of `T` that it means.
fn fold<T: DeserializeOwned>(file: &Text, table: &mut DeTable) -> Result<()> {
    let mut entries: Vec<_> = std::mem::take(table).into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    for (key, value) in entries {
        let typed = file.slice(key.span()).spelling(key.get_ref());
        let name = folded(&typed);
        if !fields::<T>().contains(&name.as_str()) {
            return Err(unknown(&typed, fields::<T>()));
        }
        if table.insert(Spanned::new(key.span(), name.clone().into()), value).is_some() {
            return Err(typed
                .error(format!("the key `{name}` appears twice"))
                .help("keys ignore letter case"));
        }
    }
    Ok(())
}

fn folded(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_")
}

fn unknown(key: &Text, expected: &[&str]) -> Failure {
    // As a piece, `n` is the knight, which nobody means here.
    let means_size = ["n", "side", "board_size"].contains(&folded(key).as_str());
    let size = means_size
        .then(|| "for the size of the board, write `board = 8` at the top of the file".into());
    let advice = size.or_else(|| home(key)).unwrap_or_else(|| suggest::advice(key, expected));
    key.error(format!("unknown key {}", key.quoted())).help(advice)
}

/// Whether some line begins with a key or table of a puzzle file, so that the text is meant as one.
pub fn are_in(text: &str) -> bool {
    let tables = [fields::<Document>(), fields::<BoardTable>()];
    text.lines().map(str::trim).any(|line| {
        let key = line
            .strip_prefix('[')
            .map_or(line.split_once(['=', '.']), |rest| rest.split_once([']', '.']));
        // Programs have variables called `board` and `regions` too, and fill them with lists.
        key.is_some_and(|(key, rest)| {
            !rest.trim_start().starts_with('[')
                && tables.iter().any(|keys| keys.contains(&folded(key).as_str()))
        })
    })
}

/// A key with the table that it is in, for a front end that takes all keys side by side.
pub fn path_of(key: &str) -> Result<Vec<String>> {
    let tables = [
        (None, fields::<Document>()),
        (Some("board"), fields::<BoardTable>()),
        (Some("rules"), fields::<RulesTable>()),
    ];
    let name = folded(key);
    match tables.iter().find(|(_, keys)| keys.contains(&name.as_str())) {
        Some((table, _)) => Ok(table.iter().map(|&table| table.into()).chain([name]).collect()),
        None => Err(unknown(&Text::new("a key", key), &tables.map(|(_, keys)| keys).concat())),
    }
}

/// Where a key belongs, if it is right for another table.
pub fn home(key: &str) -> Option<String> {
    let name = folded(key);
    let tables = [
        ("at the top of the file, before any table", fields::<Document>()),
        ("under [board]", fields::<BoardTable>()),
        ("under [define.NAME]", fields::<DefineTable>()),
        ("under [rules]", fields::<RulesTable>()),
    ];
    let table =
        tables.iter().find(|(_, keys)| keys.contains(&name.as_str())).map(|(table, _)| *table);
    let table = table.or_else(|| standoff_core::Standard::named(key).map(|_| "under [pieces]"))?;
    Some(format!("`{key}` belongs {table}"))
}

/// The keys of a table, which serde lists when it meets one that is not among them.
fn fields<T: DeserializeOwned>() -> &'static [&'static str] {
    let probe = MapDeserializer::<_, Expected>::new([("", ())].into_iter());
    T::deserialize(probe.into_deserializer()).err().map_or(&[], |expected| expected.0)
}

#[derive(Debug)]
struct Expected(&'static [&'static str]);

impl de::Error for Expected {
    fn custom<T: std::fmt::Display>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_field(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}

impl std::fmt::Display for Expected {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "expected one of {:?}", self.0)
    }
}

impl std::error::Error for Expected {}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};
    use standoff_core::{AllowAttacks, Wrap};

    use super::*;

    #[test]
    fn the_schema_has_the_keys_and_words_that_are_read() {
        let schema: Value = serde_json::from_str(crate::read::SCHEMA).unwrap();
        for (table, read) in [
            ("", fields::<Document>()),
            ("/definitions/board", fields::<BoardTable>()),
            ("/definitions/define", fields::<DefineTable>()),
            ("/definitions/rules", fields::<RulesTable>()),
        ] {
            let stated = schema.pointer(table).unwrap()["properties"].as_object().unwrap();
            assert_eq!(stated.len(), read.len(), "{table}");
            assert!(read.iter().all(|&key| stated.contains_key(key)), "{table}");
        }
        let words =
            |table: &str, key: &str| &schema["definitions"][table]["properties"][key]["enum"];
        assert_eq!(
            words("board", "wrap"),
            &json!(Vec::from_iter(Wrap::ALL.iter().map(Wrap::to_string)))
        );
        assert_eq!(
            words("rules", "symmetric"),
            &json!(Vec::from_iter(standoff_core::Symmetric::ALL.iter().map(ToString::to_string)))
        );
        assert_eq!(
            words("rules", "allow_attacks"),
            &json!(Vec::from_iter(AllowAttacks::ALL.iter().map(AllowAttacks::to_string)))
        );
    }
}
