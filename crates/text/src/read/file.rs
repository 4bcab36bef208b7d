//! Reads a puzzle file, or the keys that stand for one, into a description.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::description::Description;
use super::document::Value;
use super::regions::{self, Regions};
use super::{akari, foreign, keys, tables};
use crate::failure::{Failure, Result};
use crate::source::Text;

/// Reads the puzzle in the text of a file: TOML, or else a grid alone, of regions or of a board.
pub fn parse(text: &Text) -> Result<Description> {
    let could_be_regions = || {
        parse_regions(text).is_ok_and(|regions| {
            [Some(&regions.usual), regions.pasted.as_ref().and_then(|it| it.as_ref().ok())]
                .into_iter()
                .flatten()
                .any(|grid| grid.is_regular())
        })
    };
    if let Some(board) = regions::akari(text).or_else(|| akari::of_grid(text, could_be_regions)) {
        return Description::of_akari(board?);
    }
    let as_toml = parse_toml(text);
    // Rows of colours such as `#ff0000` are comments to TOML.
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    if as_toml.is_ok() && lines().next().is_some() {
        return as_toml;
    }
    foreign::refuse_text(text)?;
    if keys::are_in(text) {
        return as_toml;
    }
    let as_grid = parse_regions(text).and_then(Description::of_grid);
    let most_lines_have =
        |sign: char| 2 * lines().filter(|line| line.contains(sign)).count() > lines().count();
    let is_ours = regions::is_address(text)
        || text.trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{');
    match as_grid
        .as_ref()
        .map(|puzzle| puzzle.sizes().map_or(0, |sizes| sizes.value.first().sides()[0]))
    {
        Ok(..4) | Err(_) if as_toml.is_ok() => as_toml,
        Ok(2..) => as_grid,
        _ if !is_ours && (most_lines_have('=') || most_lines_have(':')) => as_toml,
        Ok(_) if !is_ours => as_toml.map_err(|failure| {
            failure.help("a grid of regions has one label for each square, and a row on each line")
        }),
        _ => as_grid,
    }
}

fn parse_toml(text: &Text) -> Result<Description> {
    let table = DeTable::parse(text).map_err(|error| syntax_error(text, &error))?;
    let document = Spanned::new(table.span(), DeValue::Table(table.into_inner()));
    tables::describe(&Value::of_toml(text, &document))
}

/// Reads the keys that a program gives in place of a file, each with the tables that it is in.
/// Messages call them `source`.
pub fn parse_keys(source: &str, keys: &[(Vec<String>, serde_json::Value)]) -> Result<Description> {
    // No key lies this deep, so a path that is cut here is still refused, and the stack is spared.
    const TOO_DEEP: usize = 4;
    let keys = keys.iter().map(|(path, value)| (&path[..path.len().min(TOO_DEEP)], value));
    tables::describe(&Value::of_paths(source, &Vec::from_iter(keys)))
}

/// Reads a file of regions alone.
pub fn parse_regions(text: &Text) -> Result<Regions> {
    let text = &text.trimmed();
    if !text.starts_with('[') {
        return Regions::parse(text);
    }
    match DeValue::parse(text) {
        Ok(rows) => tables::regions(&Value::of_toml(text, &rows)),
        Err(error) => Regions::with_plain_reading(text, Err(syntax_error(text, &error))),
    }
}

fn syntax_error(file: &Text, error: &toml::de::Error) -> Failure {
    let typed = file.slice(error.span().unwrap_or_default());
    let failure = typed.error(error.message().to_owned());
    let line = typed.place().line().text;
    let key = line.split_once('=').map(|(key, _)| key.trim());
    if line.contains(['“', '”', '‘', '’', '„']) {
        failure.help("use straight quotes (\"), not curly ones")
    } else if key.is_some_and(|key| key.contains(['+', '(', ' ']) && !key.contains(['"', '\''])) {
        failure.help("a key with spaces or signs needs quotes, as in \"rook + king\" = 2")
    } else if let Some((_, value)) = line.split_once('=')
        && value.contains("..")
        && !value.contains(['"', '\''])
    {
        failure.help(format!("a range needs quotes: write \"{}\"", value.trim()))
    } else if error.message().contains("must be quoted") {
        failure.help(format!("write \"{}\"", &*typed))
    } else if key.is_none() && line.contains(':') {
        failure.help("puzzle files are TOML: write key = value")
    } else {
        failure
    }
}
