//! A grid anywhere in JSON. It is known by its shape, whatever the keys are called.

use std::cmp::Reverse;
use std::slice;

use serde_json::Value;
use standoff_core::Square;

use super::json_keys::{KeyReader, is_solution};
use super::margin::Margin;
use super::{Grid, one_line, program, row, second_grid};
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

/// What the coordinates of a square are called.
const ROWS: [&str; 3] = ["row", "r", "y"];
const COLUMNS: [&str; 4] = ["column", "col", "c", "x"];

/// Every grid in the text, if that is JSON.
pub(super) fn read(text: &Text) -> Option<Vec<Result<Grid>>> {
    let value =
        serde_json::from_str(text).ok().filter(|it: &Value| it.is_array() || it.is_object())?;
    let found = search(&value);
    let whole = || text.trimmed().place().clone();
    if let [(grid, _), (other, _)] = &found[..]
        && other.likelihood() < grid.likelihood()
        && other.size == grid.size
        && other.labels.len() > 1
    {
        return Some(vec![Err(second_grid(&whole()))]);
    }
    let with_margin = |(grid, holder): (Grid, &Value)| {
        let mut reader = KeyReader { text, holder, margin: Margin::new(grid) };
        reader.read("", &value, true).map(|()| reader.margin.finish())
    };
    Some(found.into_iter().map(with_margin).collect())
}

/// The two likeliest grids, each with the value that it is. The text may have thousands of others.
fn search(value: &Value) -> Vec<(Grid, &Value)> {
    let mut found = Vec::from_iter(grids(value).into_iter().map(|grid| (grid, value)));
    match value {
        // The rows of a grid hold no other.
        _ if found.iter().any(|(grid, _)| grid.is_likely()) => {}
        Value::Array(items) => found.extend(items.iter().flat_map(search)),
        // A solution may list nine squares, which would pass for a grid.
        Value::Object(fields) => found.extend(
            fields.iter().filter(|(key, _)| !is_solution(key)).flat_map(|(_, field)| search(field)),
        ),
        _ => {}
    }
    found.sort_by_key(|(grid, _)| {
        Reverse((grid.likelihood(), grid.size.width, grid.labels.len() > 1))
    });
    found.dedup_by(|later, earlier| later.0.is_same_as(&earlier.0));
    found.truncate(2);
    found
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
    if let Some(fields) = fields_of(items) {
        return fields.iter().flat_map(grids).filter(Grid::is_regular).collect();
    }
    if let Some(items) = labels(items) {
        return program::of_items(&Vec::from_iter(items.iter().map(String::as_str)));
    }
    let rows: Option<Vec<_>> = items.iter().map(|row| labels(row.as_array()?)).collect();
    let rows = Vec::from_iter(
        rows.iter().flatten().map(|row| Vec::from_iter(row.iter().map(String::as_str))),
    );
    Vec::from_iter(Grid::of_rows(&rows))
}

/// Where the rows or the squares are objects: for each of their keys, the list of its values.
fn fields_of(items: &[Value]) -> Option<Vec<Value>> {
    let in_rows =
        items.iter().flat_map(|item| item.as_array().map_or(slice::from_ref(item), Vec::as_slice));
    let mut objects = Vec::from_iter(in_rows);
    let keys = objects.first()?.as_object()?.keys();
    let has_places = objects.iter().all(|object| place(object, 0).is_some());
    if has_places {
        objects.sort_by_key(|object| place(object, 0));
    }
    let keys =
        keys.filter(|key| !has_places || !ROWS.iter().chain(&COLUMNS).any(|name| name == key));
    let values = |key: &String| objects.iter().map(|object| object.get(key).cloned()).collect();
    Some(keys.filter(|key| !is_solution(key)).filter_map(values).collect())
}

/// A name or a date may have a square number of characters too, so only a regular grid counts.
fn in_string(text: &str) -> Vec<Grid> {
    let rows = Vec::from_iter(text.lines().map(row::labels).filter(|row| !row.is_empty()));
    let mut found = match rows.len() {
        0 | 1 => one_line::read(&Text::new("", text)).into_iter().flatten().collect(),
        _ => Vec::from_iter(Grid::of_rows(&rows)),
    };
    found.retain(Grid::is_likely);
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
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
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

/// The row from the top and the column of `[0, 2]`, `{"row": 0, "col": 2}`, `{"x": 2, "y": 0}`, `"c8"`
/// or `2`.
fn place(square: &Value, side: usize) -> Option<(usize, usize)> {
    let number = |value: &Value| value.as_u64()?.try_into().ok();
    let field = |keys: &[&str]| keys.iter().find_map(|key| number(square.get(key)?));
    match square {
        Value::Array(pair) if pair.len() == 2 => number(&pair[0]).zip(number(&pair[1])),
        Value::String(name) => {
            let square: Square = name.parse().ok()?;
            Some((side.checked_sub(square.rank() as usize + 1)?, square.file() as usize))
        }
        Value::Number(_) => {
            number(square).and_then(|index: usize| Some((index.checked_div(side)?, index % side)))
        }
        _ => field(&ROWS).zip(field(&COLUMNS)),
    }
}
