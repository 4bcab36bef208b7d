//! A grid in the text of a program, or in JSON.

use serde_json::Value;

use super::{Grid, heading, one_line, row};

/// Every grid that the text has in brackets.
pub(super) fn read(text: &str) -> Vec<Grid> {
    let mut grids = Vec::new();
    match serde_json::from_str(text) {
        Ok(value @ (Value::Array(_) | Value::Object(_))) => in_json(&value, None, &mut grids),
        _ => in_brackets(text, &mut grids),
    }
    grids
}

fn in_json(value: &Value, stars: Option<u32>, grids: &mut Vec<Grid>) {
    let mut found = Vec::new();
    match value {
        Value::Object(fields) => {
            let is_stars = |key: &str| {
                let key = key.to_lowercase().replace(['_', '-', ' '], "");
                ["stars", "starcount", "numstars"].contains(&key.as_str())
                    || key.starts_with("starsper")
            };
            let stated = fields.iter().filter(|(key, _)| is_stars(key));
            let stated = stated.filter_map(|(_, value)| label(value)?.parse().ok()).next();
            let before = grids.len();
            // `generate` writes these beside the regions. Nine squares would pass for a grid.
            let is_ours = |key: &str| {
                fields.contains_key("grade") && ["solution", "grade", "seed"].contains(&key)
            };
            let others: Vec<_> = fields.iter().filter(|(key, _)| !is_ours(key)).collect();
            others.iter().for_each(|(_, field)| in_json(field, stated.or(stars), grids));
            if others.len() > 1 + usize::from(stated.is_some()) {
                let note = vec!["the other keys of the JSON object were passed over".to_owned()];
                grids[before..].iter_mut().for_each(|grid| grid.notes.clone_from(&note));
            }
        }
        Value::Array(items) => {
            let labels = |list: &[Value]| list.iter().map(label).collect::<Option<Vec<_>>>();
            let rows = items.iter().map(|item| labels(item.as_array()?));
            if let Some(rows) = rows.collect::<Option<Vec<_>>>() {
                found.extend(Grid::of_rows(&Vec::from_iter(rows.iter().map(|row| borrowed(row)))));
            } else if let Some(items) = labels(items) {
                found = of_items(&borrowed(&items));
            } else {
                items.iter().for_each(|item| in_json(item, stars, grids));
            }
        }
        // A name or a date may have a square number of characters, too.
        Value::String(text) => {
            let rows: Vec<_> =
                text.lines().map(row::labels).filter(|row| !row.is_empty()).collect();
            found = if rows.len() > 1 {
                Vec::from_iter(Grid::of_rows(&rows))
            } else {
                one_line::read(text)
            };
            found.retain(|grid| grid.is_regular() && grid.size.width >= 4);
        }
        _ => {}
    }
    for mut grid in found {
        grid.stars = grid.stars.or(stars);
        grids.push(grid);
    }
}

fn label(value: &Value) -> Option<String> {
    match value {
        Value::String(text) if !text.trim().is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn borrowed(labels: &[String]) -> Vec<&str> {
    labels.iter().map(String::as_str).collect()
}

/// A list whose items are rows, or else labels.
fn of_items(items: &[&str]) -> Vec<Grid> {
    let rows: Vec<_> = items.iter().map(|item| row::labels(item)).collect();
    Grid::of_rows(&rows).filter(Grid::is_square).into_iter().chain(Grid::of_run(items)).collect()
}

/// The innermost pairs of brackets are rows, where nothing but commas and comments parts them.
fn in_brackets(text: &str, grids: &mut Vec<Grid>) {
    let (mut lists, mut start, mut end): (Vec<Vec<Vec<&str>>>, _, _) = (Vec::new(), None, 0);
    for (at, bracket) in text.match_indices(['[', '{', '(', ']', '}', ')']) {
        if "[{(".contains(bracket) {
            start = Some(at + 1);
        } else if let Some(start) = start.take() {
            let inside = &text[start..at];
            let separator = if inside.contains(',') { ',' } else { ' ' };
            let items = inside.lines().map(without_comment).flat_map(|line| line.split(separator));
            let items = items
                .map(|item| item.trim().trim_matches(['"', '\'']))
                .filter(|item| !item.is_empty());
            let is_idle = |line: &str| {
                without_comment(line)
                    .replace("vec!", "")
                    .chars()
                    .all(|c| c == ',' || c.is_whitespace())
            };
            match lists.last_mut() {
                Some(rows) if text[end..start - 1].lines().all(is_idle) => {
                    rows.push(items.collect())
                }
                _ => lists.push(vec![items.collect()]),
            }
            end = at + 1;
        }
    }
    let stars = text.lines().take(12).find_map(heading::stars_in_title);
    for rows in lists {
        let found = match &rows[..] {
            [items] => of_items(items),
            rows => Vec::from_iter(Grid::of_rows(rows)),
        };
        grids.extend(found.into_iter().map(|grid| grid.with_stars(stars)));
    }
}

fn without_comment(line: &str) -> &str {
    ["//", "# "].iter().fold(line, |line, sign| line.split(sign).next().unwrap_or(line))
}
