//! The rest of a JSON text, as the margin of its grid.

use std::ptr;

use serde_json::Value;

use super::margin::Margin;
use crate::failure::Result;
use crate::source::Text;

/// Reads each key with its value as a line, and each string in a list.
pub(super) struct KeyReader<'a> {
    pub(super) text: &'a Text,
    /// The value that the grid was read from.
    pub(super) holder: &'a Value,
    pub(super) margin: Margin,
}

impl KeyReader<'_> {
    /// What stands in a list is about one of its items, and not `about_the_whole`.
    pub(super) fn read(&mut self, key: &str, value: &Value, about_the_whole: bool) -> Result<()> {
        if ptr::eq(value, self.holder) {
            return self.read_inside_grid(value);
        }
        let shown = match value {
            _ if !has_something(value) => "none".into(),
            Value::Array(_) | Value::Object(_) => "[…]".into(),
            value => value.to_string(),
        };
        let place = || {
            let spelt = if key.is_empty() { shown.clone() } else { format!("\"{key}\"") };
            self.text.spelling(&spelt).place().clone()
        };
        if !key.is_empty() || value.is_string() || about_the_whole && value.is_number() {
            self.margin.read(&format!("{key}: {shown}"), about_the_whole, place)?;
        }
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| {
                self.read("", item, items.iter().take(4).any(|item| ptr::eq(item, self.holder)))
            }),
            _ => fields(value).try_for_each(|(key, field)| self.read(key, field, about_the_whole)),
        }
    }

    /// Rows, squares and regions that are objects may have keys of their own.
    fn read_inside_grid(&mut self, value: &Value) -> Result<()> {
        value.as_array().into_iter().flatten().try_for_each(|item| self.read_inside_grid(item))?;
        fields(value).try_for_each(|(key, field)| self.read(key, field, false))
    }
}

fn fields(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten().filter(|(key, _)| !is_solution(key))
}

pub(super) fn is_solution(key: &str) -> bool {
    ["solution", "answer"].iter().any(|word| key.to_lowercase().contains(word))
}

/// A row of zeros has nothing, but a pair of them is a square.
fn has_something(value: &Value) -> bool {
    match value {
        Value::Array(items) if items.len() > 2 && items.iter().all(|item| item == 0) => false,
        Value::Array(items) => items.iter().any(has_something),
        Value::Object(fields) => fields.values().any(has_something),
        value => !matches!(value, Value::Null | Value::Bool(false)),
    }
}
