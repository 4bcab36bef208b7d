//! A file of several puzzles, as `generate --limit` writes it.

use super::description::Description;
use super::{file, regions};
use crate::failure::{Failure, Result};
use crate::source::Text;

/// The line between two puzzle files. It is no TOML, so that no file of one puzzle has it.
pub const SEPARATOR: &str = "---";

/// Reads every puzzle of a file.
pub fn parse_all(text: &Text) -> Result<Vec<Description>> {
    let failure = match file::parse(text) {
        Ok(only) => return Ok(vec![only]),
        Err(failure) => failure,
    };
    match &parts(text)[..] {
        [] | [_] => Err(failure),
        parts => parts.iter().map(file::parse).collect(),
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
    .help("`standoff draw` takes them all; for any other command, copy one to a file of its own"))
}

/// Puzzle files between separators, or a line for each puzzle: an address, or an object of JSON.
fn parts(text: &Text) -> Vec<Text> {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    if lines()
        .all(|line| regions::is_address(line) || (line.starts_with('{') && line.ends_with('}')))
    {
        return lines().map(|line| text.part(line)).collect();
    }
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
