//! What a page offers to choose from.

use serde_json::{Value, json};
use standoff_core::{Grade, Side, Standard, Wrap};
use standoff_text::failure::Result;
use standoff_text::read::examples::{EXAMPLES, Example};
use standoff_text::read::rules::KEYS;
use standoff_text::read::values::words;

use crate::request::Source;

pub fn catalogue() -> Result<Value> {
    let example = |example: &Example| {
        let title = Source(example.text.into()).describe()?.name;
        Ok(json!({"name": example.name, "title": title, "text": example.text}))
    };
    Ok(json!({
        "examples": EXAMPLES.iter().map(example).collect::<Result<Vec<_>>>()?,
        "pieces": words(Standard::ALL),
        "wraps": words(Wrap::ALL),
        "sides": words(Side::ALL),
        "rules": *KEYS,
        "grades": words(Grade::ALL),
    }))
}
