//! A puzzle on its way from a file or from controls to a page.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use standoff_text::edit;
use standoff_text::failure::{Failure, Result};
use standoff_text::read::decode::decode;
use standoff_text::write::keys::Keys;
use ts_rs::TS;

use super::outline::Outline;
use crate::complaint::Complaint;
use crate::context::{Ask, Context};
use crate::input::describe;
use crate::report::Report;
use crate::subject::Subject;

/// Far more than any puzzle has, and few enough to find each in a file.
const MOST_KEYS: usize = 2500;

/// Asks for the text of a file, whose bytes are in base 64.
#[derive(Deserialize, TS)]
pub struct Open {
    name: String,
    bytes: String,
}

/// Asks what the text of a puzzle means.
#[derive(Deserialize, TS)]
pub struct Read {
    text: String,
}

/// Asks the same for keys, and for the text that they make. That is the given `text`, whose keys were
/// those `before`, with no more changes than are needed.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Write {
    text: String,
    before: Keys,
    keys: Keys,
}

/// Text that is no puzzle is an answer too, as the page goes on showing it.
#[derive(Serialize, TS)]
pub struct Reading {
    text: String,
    /// Whether the text is a puzzle file, and no grid or address.
    is_toml: bool,
    keys: Option<Keys>,
    puzzle: Option<Outline>,
    failure: Option<Complaint>,
    /// The key to blame, if the text was made of keys.
    key: Option<Vec<String>>,
}

impl Reading {
    fn new(text: String, context: &Context) -> Self {
        let typed = edit::as_typed(&text);
        let is_toml = typed.is_some();
        let words = context.front_end.vocabulary();
        let (keys, puzzle, failure) = match describe(&text).and_then(Subject::new) {
            Ok(subject) => {
                let keys = subject.description.keys(&subject.puzzle);
                let outline = Outline::new(&subject, &keys, typed.as_ref(), words);
                (Some(keys), Some(outline), None)
            }
            Err(failure) => (typed, None, Some(Complaint::new(&failure, words))),
        };
        Self { text, is_toml, keys, puzzle, failure, key: None }
    }
}

impl Ask for Open {
    type Answer<'a> = String;

    fn ask(&self, _: &Context, mut show: impl FnMut(String) -> Result<()>) -> Result<Report> {
        let bytes = BASE64_STANDARD
            .decode(&self.bytes)
            .map_err(|error| Failure::input(error.to_string()))?;
        show(decode(&self.name, &bytes)?.to_string()).map(Report::silent)
    }
}

impl Ask for Read {
    type Answer<'a> = Reading;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Reading) -> Result<()>,
    ) -> Result<Report> {
        show(Reading::new(self.text.clone(), context)).map(Report::silent)
    }
}

impl Ask for Write {
    type Answer<'a> = Reading;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Reading) -> Result<()>,
    ) -> Result<Report> {
        if self.keys.0.len().max(self.before.0.len()) > MOST_KEYS {
            return Err(Failure::limit(format!(
                "the puzzle has more keys than the limit of {MOST_KEYS}"
            )));
        }
        let reading = Reading::new(edit::edited(&self.text, &self.before, &self.keys), context);
        let line = reading.failure.as_ref().and_then(|failure| failure.line.as_ref());
        let key = line.and_then(|line| edit::key_on_line(&reading.text, line.0));
        let key =
            key.map(|key| if self.keys.get(&key).is_some() { key } else { edit::respelled(key) });
        show(Reading { key, ..reading }).map(Report::silent)
    }
}
