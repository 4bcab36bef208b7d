//! Values that belong to one kind of piece, such as `queen=9`.

use super::document::Value;
use super::given::Who;
use crate::failure::Result;
use crate::source::Text;

/// The names in a list with commas. One inside a leap such as `(4,1)` parts nothing.
pub fn kinds(text: &Text) -> Vec<Text> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|name| !name.is_empty()).map(|name| text.part(name)).collect()
}

/// Something that is said of one kind.
#[derive(Clone, Debug)]
pub struct OfKind<T> {
    /// The kind.
    pub who: Who,
    /// What is said.
    pub value: T,
}

impl<T> OfKind<T> {
    /// The puzzle's own name for the kind of each, unless a kind has two.
    pub(super) fn by_name(
        all: &[Self],
        name: impl Fn(&Who) -> Result<String>,
    ) -> Result<Vec<(String, &T)>> {
        let mut named: Vec<(String, &T)> = Vec::new();
        for Self { who, value } in all {
            let kind = name(who)?;
            if named.iter().any(|(other, _)| *other == kind) {
                return Err(who
                    .place()
                    .error(format!("{kind} has a number already"))
                    .help("keep one of them"));
            }
            named.push((kind, value));
        }
        Ok(named)
    }

    /// Reads `queen=VALUE`, or the value alone.
    pub fn parse(text: &Text, value: impl Fn(&Text) -> Result<T>) -> Result<Self> {
        Ok(match text.split_once('=').filter(|(name, _)| !name.ends_with("..")) {
            Some((name, rest)) => {
                Self { who: Who::Name(text.part(name.trim())), value: value(&text.part(rest))? }
            }
            None => Self { who: Who::Unsaid(text.place().clone()), value: value(text)? },
        })
    }

    /// Reads a table whose keys are kinds.
    pub(super) fn all_of(
        entries: &[(Text, Value)],
        value: impl Fn(&Value) -> Result<T>,
    ) -> Result<Vec<Self>> {
        entries
            .iter()
            .map(|(name, own)| Ok(Self { who: Who::Name(name.clone()), value: value(own)? }))
            .collect()
    }
}
