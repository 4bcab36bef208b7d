//! Text that knows where it was typed.

use std::ops::{Deref, Range};
use std::sync::Arc;

#[derive(Debug)]
struct Source {
    name: String,
    text: String,
}

/// A part of a file or of the command line.
#[derive(Clone, Debug)]
pub struct Place {
    source: Arc<Source>,
    span: Range<usize>,
}

/// The line on which a place begins.
pub struct SourceLine<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Without its line end.
    pub text: &'a str,
    /// The part of `text` that belongs to the place.
    pub marked: Range<usize>,
}

impl Place {
    /// The file's name, or "command line".
    pub fn source_name(&self) -> &str {
        &self.source.name
    }

    /// The line to show in a message.
    pub fn line(&self) -> SourceLine<'_> {
        let text = &self.source.text;
        let start = text.floor_char_boundary(self.span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.ceil_char_boundary(self.span.end).clamp(start, line_end);
        SourceLine {
            number: text[..start].matches('\n').count() + 1,
            text: &text[line_start..line_end],
            marked: start - line_start..end - line_start,
        }
    }

    /// What stands here.
    pub fn text(&self) -> Text {
        Text { place: self.clone(), unescaped: None }
    }

    /// A value that was read from here.
    pub fn holds<T>(&self, value: T) -> Located<T> {
        Located { value, place: self.clone() }
    }
}

/// A value and the place that it was read from.
#[derive(Clone, Debug)]
pub struct Located<T> {
    /// What was read.
    pub value: T,
    /// Where.
    pub place: Place,
}

/// A value is the same wherever it was typed.
impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

/// A string whose parts can be pointed at.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(type = "string | number", rename = "Typed")
)]
pub struct Text {
    place: Place,
    /// The string, where it differs from the source, as escapes make it. Its parts then all point
    /// at the whole.
    unescaped: Option<String>,
}

impl Text {
    /// The whole of a file, or of anything else with a name.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let source = Source { name: name.into(), text: text.into() };
        let span = 0..source.text.len();
        Self { place: Place { source: Arc::new(source), span }, unescaped: None }
    }

    /// The value of a flag, or an argument of a command.
    pub fn flag(flag: &str, value: &str) -> Self {
        let line = Self::new("command line", format!("{flag} {value}"));
        line.slice(flag.len() + 1..line.len())
    }

    /// Where the text stands.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The text in a range of bytes, which is widened to whole characters.
    pub fn slice(&self, range: Range<usize>) -> Self {
        let start = self.floor_char_boundary(range.start);
        let end = self.ceil_char_boundary(range.end).max(start);
        let mut place = self.place.clone();
        let unescaped = self.unescaped.as_ref().map(|text| text[start..end].to_owned());
        if unescaped.is_none() {
            place.span = place.span.start + start..place.span.start + end;
        }
        Self { place, unescaped }
    }

    /// The text of `part`, a slice of this string such as `split` and `trim` return.
    pub fn part(&self, part: &str) -> Self {
        let start = part.as_ptr().addr() - self.as_ptr().addr();
        self.slice(start..start + part.len())
    }

    /// The text without the white space around it.
    pub fn trimmed(&self) -> Self {
        self.part(self.trim())
    }

    /// The string `value`, which this text spells with quotes or escapes.
    pub fn spelling(&self, value: &str) -> Self {
        match self.find(value) {
            Some(start) => self.slice(start..start + value.len()),
            None => Self { place: self.place.clone(), unescaped: Some(value.to_owned()) },
        }
    }

    /// The text in backticks, cut short if it would swamp a message.
    pub fn quoted(&self) -> String {
        match self.char_indices().nth(40) {
            Some((end, _)) => format!("`{}…`", &self[..end]),
            None => format!("`{}`", &**self),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        self.unescaped
            .as_deref()
            .unwrap_or_else(|| &self.place.source.text[self.place.span.clone()])
    }
}

/// What messages call a value that came in a request. It has no line to show.
pub const VALUE: &str = "a value";

/// A number is taken as its digits, so that it gets the same reading as a typed one.
impl<'de> serde::Deserialize<'de> for Text {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(match serde_json::Value::deserialize(from)? {
            serde_json::Value::String(text) => Self::new(VALUE, text),
            other => Self::new(VALUE, other.to_string()),
        })
    }
}
