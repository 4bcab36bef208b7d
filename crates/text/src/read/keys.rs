//! The keys that each table of a file has, in any of their spellings.

use super::document::Value;
use super::{rules, suggest};
use crate::failure::{Failure, Result};
use crate::source::Text;

pub const TOP: &[&str] = &[
    "name",
    "description",
    "board",
    "pieces",
    "define",
    "given",
    "only",
    "group",
    "values",
    "rules",
];
pub const BOARD: &[&str] = &[
    "size", "width", "height", "shape", "wrap", "holes", "walls", "layout", "fen", "regions",
    "clues", "weights",
];
pub const GROUP: &[&str] = &["squares", "pieces", "amount", "name"];
pub const DEFINE: &[&str] = &["moves", "symbol", "side"];
pub const RULES: &[&str] = rules::NAMES;

/// A table whose keys are all known, and are in their usual spelling.
#[derive(Default)]
pub struct Table<'a>(Vec<(String, &'a Value)>);

impl<'a> Table<'a> {
    /// Refuses a key that is not `known`, or that appears twice.
    pub fn new(entries: &'a [(Text, Value)], known: &[&str]) -> Result<Self> {
        let mut table = Self(Vec::new());
        for (typed, value) in entries {
            let name = folded(typed);
            if !known.contains(&name.as_str()) {
                return Err(unknown(typed, known));
            }
            if table.get(&name).is_some() {
                return Err(typed
                    .error(format!("the key `{name}` appears twice"))
                    .help("keys ignore letter case"));
            }
            table.0.push((name, value));
        }
        Ok(table)
    }

    /// A table of one key.
    pub fn with_only(name: &str, value: &'a Value) -> Self {
        Self(vec![(name.into(), value)])
    }

    pub fn get(&self, name: &str) -> Option<&'a Value> {
        self.0.iter().find(|(key, _)| key == name).map(|&(_, value)| value)
    }

    /// Reads a key that takes a single value.
    pub fn read<T>(&self, name: &str, parse: impl Fn(&Text) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(|value| parse(value.word()?)).transpose()
    }

    /// The entries of a table within this one, which are none if it is absent.
    pub fn entries(&self, name: &str, example: &str) -> Result<&'a [(Text, Value)]> {
        self.get(name).map_or(Ok(&[]), |table| table.entries(example))
    }
}

/// A key in its usual spelling.
pub fn folded(key: &str) -> String {
    key.trim().to_lowercase().replace(['-', ' '], "_").replace("imise", "imize")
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
    text.lines().map(str::trim).any(|line| {
        let key = line
            .strip_prefix('[')
            .map_or(line.split_once(['=', '.']), |rest| rest.split_once([']', '.']));
        // Programs have variables called `board` and `regions` too, and fill them with lists.
        key.is_some_and(|(key, rest)| {
            !rest.trim_start().starts_with('[')
                && [TOP, BOARD].iter().any(|keys| keys.contains(&folded(key).as_str()))
        })
    })
}

/// A key with the table that it is in, for a front end that takes all keys side by side.
pub fn path_of(key: &Text) -> Result<Vec<String>> {
    let tables = [(None, TOP), (Some("board"), BOARD), (Some("rules"), RULES)];
    let name = folded(key);
    match tables.iter().find(|(_, keys)| keys.contains(&name.as_str())) {
        Some((table, _)) => Ok(table.iter().map(|&table| table.into()).chain([name]).collect()),
        None => Err(unknown(key, &tables.map(|(_, keys)| keys).concat())),
    }
}

/// Where a key belongs, if it is right for another table.
pub fn home(key: &str) -> Option<String> {
    let name = folded(key);
    let tables = [
        ("at the top of the file, before any table", TOP),
        ("under [board]", BOARD),
        ("under [define.NAME]", DEFINE),
        ("under [rules]", RULES),
        ("under [[group]]", GROUP),
    ];
    let table =
        tables.iter().find(|(_, keys)| keys.contains(&name.as_str())).map(|(table, _)| *table);
    let table = table.or_else(|| standoff_core::Standard::named(key).map(|_| "under [pieces]"))?;
    Some(format!("`{key}` belongs {table}"))
}
