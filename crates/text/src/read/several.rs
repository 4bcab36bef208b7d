//! A file of several puzzles, as `generate --limit` writes it.

use super::description::Description;
use super::{file, regions};
use crate::failure::{Failure, Result};
use crate::source::Text;

/// The line between two puzzle files. It is no TOML, so that no file of one puzzle has it.
pub const SEPARATOR: &str = "---";

/// Reads every puzzle of a file.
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

/// Reads the puzzle of a file that must have only one.
pub fn parse_one(text: &Text) -> Result<Description> {
    let mut all = parse_all(text)?;
    if all.len() == 1 {
        return Ok(all.remove(0));
    }
    Err(Failure::input(format!(
        "{} holds {} puzzles, not one",
        text.place().source_name(),
        all.len()
    ))
    .help("copy one to a file of its own")
    .help("<ask check>, <ask explain> and <ask draw> take them all"))
}

/// A puzzle with givens is written in JSON as its whole file.
fn parse_part(text: &Text) -> Result<Description> {
    #[derive(serde::Deserialize)]
    struct Generated {
        toml: String,
    }

    match serde_json::from_str(text) {
        Ok(Generated { toml }) if text.trim_start().starts_with('{') => {
            file::parse(&text.spelling(&toml))
        }
        _ => file::parse(text),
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
