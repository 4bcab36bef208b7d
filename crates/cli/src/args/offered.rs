//! Words for a shell to complete.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Command};
use standoff_text::source::Text;

/// Offers some words, but takes any text, so that the parsers and messages of puzzle files judge it.
#[derive(Clone)]
pub struct Offered(Vec<String>);

impl Offered {
    pub fn new(words: impl IntoIterator<Item = impl ToString>) -> Self {
        Self(words.into_iter().map(|word| word.to_string()).collect())
    }
}

impl TypedValueParser for Offered {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(PossibleValue::new)))
    }
}

/// The same, as text that messages can point at under its flag.
#[derive(Clone)]
pub struct Typed(pub Offered);

/// With no word to offer.
pub const TYPED: Typed = Typed(Offered(Vec::new()));

impl TypedValueParser for Typed {
    type Value = Text;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Text, clap::Error> {
        let flag = format!("--{}", arg.and_then(Arg::get_long).unwrap_or_default());
        Ok(Text::flag(&flag, &self.0.parse_ref(command, arg, value)?))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values().filter(|_| !self.0.0.is_empty())
    }
}
