//! From the bytes of a file, however an editor saved them, to clean text.

// A library of all encodings would add its Asian tables, 150 kB, to the static site.
use yore::code_pages::CP1252;

use super::foreign;
use crate::failure::{Failure, Result};
use crate::source::Text;

/// The most bytes in a file.
pub const LARGEST_FILE: usize = 4 << 20;

const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Decodes the contents of the file `name`.
pub fn decode(name: &str, bytes: &[u8]) -> Result<Text> {
    foreign::refuse_bytes(name, bytes)?;
    if bytes.len() > LARGEST_FILE {
        return Err(Failure::limit(format!(
            "{name} is larger than the limit of 4 MiB for a puzzle file"
        )));
    }
    // Without a byte order mark, files begin in ASCII, which UTF-16 pairs with a zero byte.
    let (text, is_guessed) = match bytes {
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => (utf16(bytes, u16::from_be_bytes), false),
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => (utf16(bytes, u16::from_le_bytes), false),
        _ if str::from_utf8(bytes).is_ok() || bytes.starts_with(BYTE_ORDER_MARK.as_bytes()) => {
            (String::from_utf8(bytes.into()).ok(), false)
        }
        _ => (Some(CP1252.decode(bytes).into_owned()), true),
    };
    let Some(text) = text.filter(|text| !text.contains('\0')) else {
        return Err(Failure::input(format!("{name} is not text in UTF-8 or UTF-16"))
            .help("save it as plain text in UTF-8"));
    };
    let text = Text::new(name, tidy(text.trim_start_matches(BYTE_ORDER_MARK)));
    if is_guessed {
        refuse_ambiguous_rows(&text)?;
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, []) = bytes.as_chunks() else { return None };
    String::from_utf16(&Vec::from_iter(pairs.iter().copied().map(unit))).ok()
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
