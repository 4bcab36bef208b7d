//! The keys of rules as the controls of a page.

use serde::Serialize;
use serde_json::Value;

use super::shape::Shape;
use super::table::KEYS;

/// What a page needs to offer one rule.
#[derive(Debug, Serialize)]
pub struct Control {
    /// The key under `[rules]`.
    pub key: &'static str,
    /// The words beside the control.
    pub label: &'static str,
    /// The value with which the rule is added.
    pub first: Value,
    /// How the value is changed.
    pub input: Input,
}

/// A sort of control.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Input {
    /// For true or false.
    Checkbox,
    /// For a number or a range.
    Text,
    /// For a list of squares.
    Squares,
    /// For one of a few values.
    Select {
        /// Each value, with the words that stand for it.
        options: Vec<(Value, String)>,
    },
}

/// A control for each rule.
pub fn controls() -> Vec<Control> {
    let controls = KEYS.iter().map(|key| Control {
        key: key.name,
        label: key.label,
        first: (key.example)(),
        input: input(key.shape),
    });
    controls.collect()
}

fn input(shape: Shape) -> Input {
    match shape {
        Shape::Switch => Input::Checkbox,
        Shape::Number | Shape::NumberOrAny | Shape::Range => Input::Text,
        Shape::Squares => Input::Squares,
        Shape::Cover => Input::Select {
            options: vec![
                (true.into(), "each square is occupied or attacked".into()),
                ("total".into(), "each square is attacked".into()),
            ],
        },
        Shape::Word { words, .. } => Input::Select {
            options: words().into_iter().map(|word| (word.as_str().into(), word)).collect(),
        },
    }
}
