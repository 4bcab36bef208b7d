//! A grid anywhere in JSON. It is known by its shape, whatever the keys are called.

use std::cmp::Reverse;

use serde_json::Value;
use standoff_core::Square;

use super::{Grid, margin, one_line, program, row};
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

/// Every grid in the text, if that is JSON.
pub(super) fn read(text: &Text) -> Option<Vec<Result<Grid>>> {
    let value =
        serde_json::from_str(text).ok().filter(|it: &Value| it.is_array() || it.is_object())?;
    let with_margin = |(grid, keys): Found| {
        let line = |(key, value): &(&str, &Value)| {
            let value = match value {
                Value::Array(items) if !items.iter().any(has_something) => "none".into(),
                Value::Array(_) | Value::Object(_) => "many".into(),
                value => value.to_string(),
            };
            text.spelling(&format!("\"{key}\"")).spelling(&format!("{key}: {value}"))
        };
        margin::read(grid, keys.iter().map(line))
    };
    Some(search(&value).into_iter().map(with_margin).collect())
}

/// A grid, and the keys that stand beside it or beside anything that holds it.
type Found<'a> = (Grid, Vec<(&'a str, &'a Value)>);

fn has_something(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(has_something),
        value => !matches!(value, Value::Null | Value::Bool(false)),
    }
}

fn search(value: &Value) -> Vec<Found<'_>> {
    let mut found = Vec::from_iter(grids(value).into_iter().map(|grid| (grid, None, Vec::new())));
    let is_grid = found.iter().any(|(grid, ..)| grid.is_regular() && grid.size.width >= 4);
    let mut add = |key, member| {
        found.extend(search(member).into_iter().map(|(grid, keys)| (grid, key, keys)))
    };
    match value {
        // The rows of a grid hold no other.
        _ if is_grid => {}
        Value::Array(items) => items.iter().for_each(|item| add(None, item)),
        // A solution may list nine squares, which would pass for a grid.
        Value::Object(fields) => fields
            .iter()
            .filter(|(key, _)| !is_solution(key))
            .for_each(|(key, field)| add(Some(key), field)),
        _ => {}
    }
    // Only the two likeliest can matter, and the text may have thousands of others.
    found.sort_by_key(|(grid, ..)| Reverse(grid.likelihood()));
    found.dedup_by(|later, earlier| later.0.is_same_as(&earlier.0));
    let with_keys = |(grid, holder, mut keys): (Grid, Option<&String>, Vec<_>)| {
        let others = value
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| holder.is_some_and(|holder| holder != *key));
        keys.extend(others.flat_map(|(key, value)| keys_in(key, value)));
        (grid, keys)
    };
    found.into_iter().take(2).map(with_keys).collect()
}

fn is_solution(key: &str) -> bool {
    ["solution", "answer"].iter().any(|word| key.to_lowercase().contains(word))
}

/// A key, and those of the objects in its value.
fn keys_in<'a>(key: &'a str, value: &'a Value) -> Vec<(&'a str, &'a Value)> {
    let inner =
        value.as_object().into_iter().flatten().flat_map(|(key, value)| keys_in(key, value));
    [(key, value)].into_iter().chain(inner).filter(|_| !is_solution(key)).collect()
}

/// The grids that the value itself can be.
fn grids(value: &Value) -> Vec<Grid> {
    let members = match value {
        Value::String(text) => return in_string(text),
        Value::Array(items) => Vec::from_iter(items),
        Value::Object(fields) => Vec::from_iter(fields.values()),
        _ => return Vec::new(),
    };
    if let Some(grid) = of_regions(&members) {
        return vec![grid];
    }
    let Value::Array(items) = value else { return Vec::new() };
    if let Some(items) = labels(items) {
        return program::of_items(&Vec::from_iter(items.iter().map(String::as_str)));
    }
    let rows: Option<Vec<_>> = items.iter().map(|row| labels(list_in(row)?)).collect();
    let rows = Vec::from_iter(
        rows.iter().flatten().map(|row| Vec::from_iter(row.iter().map(String::as_str))),
    );
    Vec::from_iter(Grid::of_rows(&rows))
}

/// A name or a date may have a square number of characters too, so only a regular grid counts.
fn in_string(text: &str) -> Vec<Grid> {
    let rows = Vec::from_iter(text.lines().map(row::labels).filter(|row| !row.is_empty()));
    let mut found = match rows.len() {
        0 | 1 => one_line::read(&Text::new("", text)).into_iter().flatten().collect(),
        _ => Vec::from_iter(Grid::of_rows(&rows)),
    };
    found.retain(|grid| grid.is_regular() && grid.size.width >= 4);
    found
}

/// The list that the value is, or the only one that it has as an object.
fn list_in(value: &Value) -> Option<&[Value]> {
    let Value::Object(fields) = value else { return value.as_array().map(Vec::as_slice) };
    let mut lists = fields.values().filter_map(Value::as_array);
    lists.next().filter(|_| lists.next().is_none()).map(Vec::as_slice)
}

fn labels(values: &[Value]) -> Option<Vec<String>> {
    let label = |value: &Value| match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    values.iter().map(label).collect()
}

/// The grid whose regions these are, if each lists its squares and together they fill a square board.
fn of_regions(regions: &[&Value]) -> Option<Grid> {
    let lists: Vec<&[Value]> =
        regions.iter().map(|region| list_in(region)).collect::<Option<_>>()?;
    let side = lists.iter().map(|list| list.len()).sum::<usize>().isqrt();
    let places = lists
        .iter()
        .zip(0..)
        .flat_map(|(list, region)| list.iter().map(move |it| Some((place(it, side)?, region))));
    let mut places: Vec<_> = places.collect::<Option<_>>()?;
    places.sort_unstable();
    // Rows and columns count from 0 or from 1.
    let &((top, left), _) = places.first().filter(|((top, left), _)| *top <= 1 && *left <= 1)?;
    let is_in_place =
        |(at, (place, _)): (usize, &(_, _))| *place == (top + at / side, left + at % side);
    let is_whole = places.len() == side * side && places.iter().enumerate().all(is_in_place);
    let size = Size { width: side as u32, height: side as u32 };
    let has_pairs = lists.iter().any(|list| list.iter().any(Value::is_array));
    let note =
        has_pairs.then_some("each pair of numbers was read as a row, from the top, and a column");
    (is_whole && side > 1)
        .then(|| Grid::numbered(size, places.iter().map(|it| it.1).collect()).with_note(note))
}

/// The row from the top and the column of `[0, 2]`, `{"row": 0, "col": 2}`, `{"x": 2, "y": 0}` or `"c8"`.
fn place(square: &Value, side: usize) -> Option<(usize, usize)> {
    let number = |value: &Value| value.as_u64()?.try_into().ok();
    let field = |keys: &[&str]| keys.iter().find_map(|key| number(square.get(key)?));
    match square {
        Value::Array(pair) if pair.len() == 2 => number(&pair[0]).zip(number(&pair[1])),
        Value::String(name) => {
            let square: Square = name.parse().ok()?;
            Some((side.checked_sub(square.rank() as usize + 1)?, square.file() as usize))
        }
        _ => field(&["row", "r", "y"]).zip(field(&["column", "col", "c", "x"])),
    }
}
