//! A puzzle as it is given to the command, in the words of a POSIX shell.

use serde::Serialize;
use serde_json::Value;
use standoff_text::write::keys::Keys;

/// What follows the command's name.
#[derive(Serialize, ts_rs::TS)]
pub struct Arguments {
    words: String,
    /// What follows all the words, if the puzzle comes on standard input.
    input: String,
}

impl Arguments {
    /// The address if there is one, or else flags if they can say it all, or else the whole file.
    pub fn of(keys: &Keys, address: Option<&str>) -> Self {
        let flags =
            || keys.0.iter().map(|(path, value)| flag(path, value)).collect::<Option<Vec<_>>>();
        let words =
            address.map(|address| vec![address.to_owned()]).or_else(|| Some(flags()?.concat()));
        match words.and_then(|words| line(&words)) {
            Some(words) => Self { words, input: String::new() },
            // No line of a puzzle file is one word with a space in it.
            None => Self {
                words: "-".into(),
                input: format!(" <<'END OF PUZZLE'\n{keys}END OF PUZZLE"),
            },
        }
    }
}

fn flag(path: &[String], value: &Value) -> Option<Vec<String>> {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), Into::into);
    let text = match value {
        Value::Array(items) => Vec::from_iter(items.iter().map(word)).join(","),
        value => word(value),
    };
    Some(match Vec::from_iter(path.iter().map(String::as_str))[..] {
        ["name" | "description"] => Vec::new(),
        ["board", "size"] => vec!["-b".into(), text],
        ["pieces", name] => vec!["-p".into(), format!("{name}={text}")],
        _ if text.is_empty() => return None,
        [key @ ("given" | "only" | "values"), name]
        | ["board", key @ "clues", name]
        | ["rules", key, name] => {
            vec![format!("--{}", key.replace('_', "-")), format!("{name}={text}")]
        }
        ["board", "regions" | "weights"] => return None,
        ["board" | "rules", key] => {
            let flag = format!("--{}", key.replace('_', "-"));
            vec![if *value == true { flag } else { format!("{flag}={text}") }]
        }
        _ => return None,
    })
}

/// The words as a line for a shell, unless one has a character that no shell can take.
pub fn line(words: &[String]) -> Option<String> {
    // These need no quotes in an argument, and would get them.
    let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-_=,./:".contains(c));
    let quoted = words.iter().map(|word| match !word.is_empty() && is_plain(word) {
        true => Some(word.into()),
        false => shlex::try_quote(word).ok(),
    });
    Some(quoted.collect::<Option<Vec<_>>>()?.join(" "))
}
