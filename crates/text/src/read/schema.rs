//! The JSON Schema of a puzzle file. `schema.json` has all of it but the keys of the rules.

use serde_json::{Value, json};

use super::rules::{KEYS, Key, Shape};

/// The schema, as text that ends with a new line.
pub fn schema() -> String {
    let mut schema: Value =
        serde_json::from_str(include_str!("schema.json")).expect("a test reads this file");
    schema["definitions"]["rules"]["properties"] =
        KEYS.iter().map(|key| (key.name, entry(key))).collect();
    format!("{schema:#}\n")
}

fn entry(key: &Key) -> Value {
    // In this draft of JSON Schema, a `$ref` hides whatever stands beside it.
    let defined = |name: &str| json!({"allOf": [{"$ref": format!("#/definitions/{name}")}]});
    let mut entry = match &key.shape {
        Shape::Switch => json!({"type": "boolean", "default": false}),
        Shape::Cover => json!({"enum": [true, false, "total"], "default": false}),
        Shape::Number => json!({"type": "integer", "minimum": 0}),
        Shape::Amount => defined("each"),
        Shape::Amounts => {
            json!({"anyOf": [defined("each"), {"type": "array", "items": defined("each")}]})
        }
        Shape::Range => {
            json!({"anyOf": [defined("range"), {"type": "object", "additionalProperties": defined("range")}]})
        }
        Shape::Squares => defined("sets"),
        Shape::Word { words, has_default: true, .. } => {
            json!({"enum": words, "default": words.first()})
        }
        Shape::Word { words, .. } => json!({"enum": words}),
    };
    entry["description"] = key.meaning.into();
    entry
}

#[cfg(test)]
mod tests {
    use standoff_core::{Side, Wrap};

    use super::*;
    use crate::read::keys::{BOARD, DEFINE, RULES, TOP};
    use crate::read::values::words;

    #[test]
    fn the_schema_has_the_keys_and_words_that_are_read() {
        let schema: Value = serde_json::from_str(&schema()).unwrap();
        for (table, read) in [
            ("", TOP),
            ("/definitions/board", BOARD),
            ("/definitions/define", DEFINE),
            ("/definitions/rules", RULES),
        ] {
            let stated = schema.pointer(table).unwrap()["properties"].as_object().unwrap();
            assert_eq!(stated.len(), read.len(), "{table}");
            assert!(read.iter().all(|&key| stated.contains_key(key)), "{table}");
        }
        let stated =
            |table: &str, key: &str| &schema["definitions"][table]["properties"][key]["enum"];
        assert_eq!(stated("board", "wrap"), &json!(words(Wrap::ALL)));
        assert_eq!(stated("define", "side"), &json!(words(Side::ALL)));
    }
}
