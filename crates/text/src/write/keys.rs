//! A puzzle as the keys of a file, which read back as the same puzzle.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use standoff_core::{Board, Puzzle, Square, Wrap};

use super::{caption, json, to_line};
use crate::read::rules::KEYS;
use crate::read::values::of_amount;

/// The tables of a file, in the order in which they are written.
const TABLES: [&str; 8] =
    ["board", "define", "pieces", "given", "only", "values", "rules", "group"];

/// Each key with the tables that it is in, and its value. It displays as TOML.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "[string[], Value][]"))]
pub struct Keys(pub Vec<(Vec<String>, Value)>);

impl Keys {
    /// The keys of a puzzle, whose pieces are taken to be known by their names.
    pub fn of(puzzle: &Puzzle) -> Self {
        let mut keys = Self::default();
        keys.add_board(puzzle);
        for kind in puzzle.kinds() {
            keys.set(
                &["pieces", kind.name()],
                caption::stars(puzzle).is_none().then(|| of_amount(kind.amount())),
            );
            keys.set(&["given", kind.name()], squares(kind.given().iter().copied()));
            let only = puzzle.rules().only(kind.name());
            keys.set(
                &["only", kind.name()],
                only.map(|only| squares(only.iter().copied()).unwrap_or_default()),
            );
            keys.set(
                &["values", kind.name()],
                Some(puzzle.rules().value(kind.name())).filter(|&value| value != 1),
            );
        }
        for (number, group) in (1..).zip(puzzle.rules().groups()) {
            let number = u32::to_string(&number);
            let mut set = |key, value: Option<Value>| keys.set(&["group", &number, key], value);
            set("name", Some(group.name().into()));
            set(
                "squares",
                Some(squares(group.squares().iter().copied()).unwrap_or_default().into()),
            );
            set("pieces", group.kinds().map(Into::into));
            set("amount", Some(of_amount(group.amount())));
        }
        keys.add_rules(puzzle);
        keys
    }

    /// The value of a key.
    pub fn get(&self, path: &[impl AsRef<str>]) -> Option<&Value> {
        let is_meant =
            |other: &[String]| other.iter().map(String::as_str).eq(path.iter().map(AsRef::as_ref));
        self.0.iter().find(|(other, _)| is_meant(other)).map(|(_, value)| value)
    }

    /// Gives a key a value, if there is one.
    pub fn set(&mut self, path: &[&str], value: Option<impl Into<Value>>) {
        let Some(value) = value.map(Into::into) else { return };
        match self.0.iter_mut().find(|(other, _)| other == path) {
            Some((_, old)) => *old = value,
            None => self.0.push((path.iter().map(|&part| part.into()).collect(), value)),
        }
    }

    fn add_board(&mut self, puzzle: &Puzzle) {
        let (board, rules) = (puzzle.board(), puzzle.rules());
        let extent = board.extent();
        let size = match *extent.sides() {
            [side] => Value::from(side),
            [width, height] if width == height => width.into(),
            ref sides => Vec::from_iter(sides.iter().map(u32::to_string)).join("x").into(),
        };
        self.set(
            &["board", "shape"],
            Some(extent.shape()).filter(|&it| it != Default::default()).map(|it| it.to_string()),
        );
        let has_regions = !board.regions().is_empty();
        // Regions tell the size, but one line of them could be taken for several rows.
        self.set(&["board", "size"], (!has_regions || board.height() == 1).then_some(size));
        self.set(&["board", "regions"], has_regions.then(|| label_rows(board)));
        self.set(
            &["board", "wrap"],
            (board.wrap() != Wrap::None).then(|| board.wrap().to_string()),
        );
        self.set(&["board", "holes"], squares(board.holes()));
        let clues: BTreeMap<Square, u32> = rules.clues().collect();
        self.set(
            &["board", "walls"],
            squares(board.walls().filter(|wall| !clues.contains_key(wall))),
        );
        let weights = || {
            Value::from_iter(
                board.rows().map(|row| Value::from_iter(row.map(|at| rules.weight(at)))),
            )
        };
        self.set(&["board", "weights"], rules.has_weights().then(weights));
        let clue = |(wall, pieces): (Square, u32)| {
            (vec!["board".into(), "clues".into(), wall.to_string()], pieces.into())
        };
        self.0.extend(clues.into_iter().map(clue));
    }

    fn add_rules(&mut self, puzzle: &Puzzle) {
        let (rules, stars) = (puzzle.rules(), caption::stars(puzzle));
        let is_for_looks =
            !puzzle.board().regions().is_empty() && rules.per_region_amount().is_none();
        for key in KEYS.iter() {
            let value = match key.name {
                "stars" => stars.map(Value::from),
                "per_rank" | "per_file" | "per_region" if stars.is_some() => None,
                // Regions alone would mean stars, so a file says when they have no rule.
                "per_region" if is_for_looks => Some("any".into()),
                _ => (key.write)(puzzle, rules),
            };
            match value {
                Some(Value::Object(by_kind)) => {
                    by_kind
                        .into_iter()
                        .for_each(|(kind, own)| self.set(&["rules", key.name, &kind], Some(own)));
                }
                value => self.set(&["rules", key.name], value),
            }
        }
    }
}

impl fmt::Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tables = || self.0.iter().filter_map(|(path, _)| Some(path.split_last()?.1));
        let mut keys = Vec::from_iter(
            self.0.iter().filter_map(|(path, value)| Some((path.split_last()?, value))),
        );
        keys.sort_by_cached_key(|((_, table), _)| {
            let known = table.first().map(|name| TABLES.iter().position(|known| known == name));
            (known, table.len() > 1, tables().position(|other| other == *table))
        });
        let mut open: &[String] = &[];
        for (place, ((name, table), value)) in keys.into_iter().enumerate() {
            if std::mem::replace(&mut open, table) != table {
                writeln!(f, "{}{}", if place > 0 { "\n" } else { "" }, header(table))?;
            }
            writeln!(f, "{} = {}", key(name), written(name, value))?;
        }
        Ok(())
    }
}

/// The line that opens a table. The groups are a list, whose items a path names by their numbers.
pub(crate) fn header(table: &[String]) -> String {
    match table {
        [list, _] if list == "group" => "[[group]]".into(),
        _ => format!("[{}]", Vec::from_iter(table.iter().map(|name| key(name))).join(".")),
    }
}

/// The regions as a line for each rank from the top, if no other reading of those is possible.
pub fn region_rows(board: &Board) -> Option<Vec<String>> {
    plain_rows(&label_rows(board))
}

fn label_rows(board: &Board) -> Vec<Vec<&str>> {
    board
        .rows()
        .map(|row| row.map(|square| board.region(square).unwrap_or("#")).collect())
        .collect()
}

fn plain_rows(rows: &[Vec<&str>]) -> Option<Vec<String>> {
    let labels: std::collections::BTreeSet<_> = rows.iter().flatten().collect();
    let is_plain =
        |label: &&&str| !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let is_regular = labels.len() == rows.len() && rows.iter().all(|row| row.len() == rows.len());
    let gap = if labels.iter().all(|label| label.len() == 1) { "" } else { " " };
    (is_regular && labels.iter().all(is_plain))
        .then(|| rows.iter().map(|row| row.join(gap)).collect())
}

fn squares(squares: impl Iterator<Item = Square>) -> Option<Vec<String>> {
    Some(Vec::from_iter(squares.map(|square| square.to_string()))).filter(|names| !names.is_empty())
}

/// A name as TOML spells it.
pub(crate) fn key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare && !name.is_empty() { name.into() } else { inline(&name.into()) }
}

/// The value of a key as TOML spells it. Regions and weights get a line for each rank.
pub(crate) fn written(key: &str, value: &Value) -> String {
    let Some(rows) = value.as_array().filter(|_| ["regions", "weights"].contains(&key)) else {
        return inline(value);
    };
    let labels = rows.iter().map(|row| row.as_array()?.iter().map(Value::as_str).collect());
    match labels.collect::<Option<Vec<_>>>().and_then(|rows| plain_rows(&rows)) {
        Some(rows) => format!("\"\"\"\n{}\n\"\"\"", rows.join("\n")),
        None => format!(
            "[\n{}]",
            String::from_iter(rows.iter().map(|row| format!("  {},\n", inline(row))))
        ),
    }
}

/// Strings, numbers and truth values are written alike in JSON and TOML, except that TOML must
/// escape the character DEL too.
fn inline(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        _ => to_line(|out| json::write(out, value)).replace('\u{7f}', "\\u007f"),
    }
}
