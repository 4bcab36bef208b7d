//! From the bytes of a file, however an editor saved them, to clean text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::foreign;
use crate::failure::{Failure, Result};
use crate::source::Text;

/// The most bytes in a file.
pub const LARGEST_FILE: usize = 4 << 20;

/// Decodes the contents of the file `name`.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Text> {
    foreign::refuse_bytes(name, bytes)?;
    if bytes.len() > LARGEST_FILE {
        return Err(Failure::limit(format!(
            "{name} is larger than the limit of 4 MiB for a puzzle file"
        )));
    }
    // A byte order mark overrules this. Files begin in ASCII, which UTF-16 pairs with a zero byte.
    let unmarked = match bytes {
        [0, 1..=0x7f, ..] => UTF_16BE,
        [1..=0x7f, 0, ..] => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, encoding, malformed) = unmarked.decode(bytes);
    if malformed || text.contains('\0') {
        return Err(Failure::input(format!("{name} is not text in UTF-8 or UTF-16"))
            .help("save it as plain text in UTF-8"));
    }
    let text = Text::new(name, tidy(&text));
    if encoding == WINDOWS_1252 {
        refuse_ambiguous_rows(&text)?;
    }
    Ok(text)
}

/// Old encodings cannot be told apart. The wrong one is harmless in a comment or a title, but in a
/// picture it could turn one square into two.
fn refuse_ambiguous_rows(text: &Text) -> Result<()> {
    let is_harmless = |line: &str| {
        let line = line.trim_start().to_lowercase();
        let before_comment = line.split("# ").next().unwrap_or_default();
        before_comment.chars().all(|c| c.is_ascii() || c == '×')
            || ["name", "description"].iter().any(|key| line.starts_with(key))
    };
    match text.lines().find(|line| !is_harmless(line)) {
        Some(line) => {
            Err(text.part(line).error("this line is not in UTF-8").help("save the file in UTF-8"))
        }
        None => Ok(()),
    }
}

/// Undoes what other systems, web pages and chats do to text. Lines keep their numbers.
fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut tidy = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        if line.trim_start().starts_with("```") {
            tidy.push('\n');
            continue;
        }
        tidy.extend(tidy_characters(line));
    }
    tidy
}

/// Drops the characters that cannot be seen, and makes every other space a plain one.
pub(super) fn tidy_characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter_map(|c| match c {
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        c if c.is_whitespace() && !c.is_ascii() => Some(' '),
        c => Some(c),
    })
}
