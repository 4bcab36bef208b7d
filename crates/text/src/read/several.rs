//! The puzzles in a file. It may hold several, as `generate --limit` writes them, or be a screenshot.

use std::collections::BTreeMap;

use super::decode::decode;
use super::description::{Description, Played};
use super::{file, regions, screenshot};
use crate::failure::{Failure, Result};
use crate::source::Text;

/// The line between two puzzle files. It is no TOML, so that no file of one puzzle has it.
pub const SEPARATOR: &str = "---";

/// The most bytes that need be read of a file. One that has more is refused, whatever it holds.
pub const MOST_BYTES: usize = (32 << 20) + 1;

/// Reads every puzzle in the contents of the file `name`.
pub fn read_all(name: &str, bytes: &[u8]) -> Result<Vec<Description>> {
    match screenshot::describe(name, bytes) {
        Some(only) => Ok(vec![only?]),
        None => parse_all(&decode(name, bytes)?),
    }
}

/// The same for a file that must have only one.
pub fn read_one(name: &str, bytes: &[u8]) -> Result<Description> {
    only(name, read_all(name, bytes)?)
}

/// Reads every puzzle of a text.
pub fn parse_all(text: &Text) -> Result<Vec<Description>> {
    // The reader of one puzzle would take the first of two lines for a title.
    if let lines @ [_, _, ..] = &one_a_line(text)[..] {
        return lines.iter().map(parse_part).collect();
    }
    let failure = match parse_part(text) {
        Ok(only) => return Ok(vec![only]),
        Err(failure) => failure,
    };
    match &parts(text)[..] {
        [] | [_] => Err(failure),
        parts => parts.iter().map(parse_part).collect(),
    }
}

/// The one puzzle among those of the file `name`.
pub fn only(name: &str, mut all: Vec<Description>) -> Result<Description> {
    if all.len() == 1 {
        return Ok(all.remove(0));
    }
    Err(Failure::input(format!("{name} holds {} puzzles, not one", all.len()))
        .help("copy one to a file of its own")
        .help("<ask check>, <ask explain> and <ask draw> take them all"))
}

/// Besides any file of one puzzle, it reads the JSON that `generate` and `read` write. There a puzzle that is more than
/// regions and stars is its whole file.
fn parse_part(text: &Text) -> Result<Description> {
    #[derive(serde::Deserialize)]
    #[serde(untagged)]
    enum Written {
        File { toml: String },
        Game(Game),
    }
    #[derive(serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Game {
        regions: Vec<String>,
        #[serde(default)]
        labels: BTreeMap<char, String>,
        stars: u32,
        placement: BTreeMap<String, Vec<String>>,
        excluded: Vec<String>,
    }

    let squares =
        |names: Vec<String>| names.iter().map(|name| name.parse()).collect::<Result<_, _>>();
    match serde_json::from_str(text).ok().filter(|_| text.trim_start().starts_with('{')) {
        Some(Written::File { toml }) => file::parse(&text.spelling(&toml)),
        Some(Written::Game(Game { regions, labels, stars, placement, excluded })) => {
            let label = |letter: char| labels.get(&letter).cloned().unwrap_or(letter.into());
            let rows =
                regions.iter().map(|row| serde_json::Value::from_iter(row.chars().map(label)));
            let keys = [(["board", "regions"], rows.collect()), (["rules", "stars"], stars.into())];
            let keys = keys.map(|(path, value)| (path.map(String::from).into(), value));
            let mut puzzle = file::parse_keys(text.place().source_name(), &keys)?;
            let pieces = squares(placement.into_values().flatten().collect())?;
            puzzle.played = Some(Played { pieces, crosses: squares(excluded)? });
            Ok(puzzle)
        }
        None => file::parse(text),
    }
}

/// The lines, if each is an address, an object of JSON or a comment.
fn one_a_line(text: &Text) -> Vec<Text> {
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let is_puzzle =
        |line: &str| regions::is_address(line) || (line.starts_with('{') && line.ends_with('}'));
    match lines().all(is_puzzle) {
        true => lines().map(|line| text.part(line)).collect(),
        false => Vec::new(),
    }
}

/// The puzzle files between separators.
fn parts(text: &Text) -> Vec<Text> {
    let (mut parts, mut start, mut at) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        if line.trim() == SEPARATOR {
            parts.push(text.slice(start..at));
            start = at + line.len();
        }
        at += line.len();
    }
    parts.push(text.slice(start..at));
    parts.retain(|part| !part.trim().is_empty());
    parts
}
