//! What a page offers to choose from.

use serde::{Deserialize, Serialize};
use standoff_core::{Grade, SearchMethod, Shape, Side, Standard, Wrap};
use standoff_text::failure::Result;
use standoff_text::read::examples::{self, EXAMPLES};
use standoff_text::read::rules::{KEYS, Key};
use standoff_text::read::values::words;
use ts_rs::TS;

use super::trace::idea;
use crate::context::{Ask, Context};
use crate::input::describe;
use crate::report::Report;

/// Asks for the examples, the built-in pieces, and the words that keys take.
#[derive(Deserialize, TS)]
pub struct Catalogue {}

/// All that is built in.
#[derive(Serialize, TS)]
#[ts(rename = "Catalogue")]
pub struct Offer {
    examples: Vec<Example>,
    pieces: Vec<String>,
    shapes: Vec<String>,
    wraps: Vec<String>,
    sides: Vec<String>,
    rules: &'static [Key],
    grades: Vec<String>,
    /// The name of each method of search, and a sentence that says what it does.
    methods: Vec<(String, &'static str)>,
}

#[derive(Serialize, TS)]
struct Example {
    name: &'static str,
    title: String,
    text: &'static str,
}

impl Ask for Catalogue {
    type Answer<'a> = Offer;

    fn ask(&self, _: &Context, mut show: impl FnMut(Offer) -> Result<()>) -> Result<Report> {
        let example = |&examples::Example { name, text, .. }: &_| {
            Ok(Example { name, title: describe(text)?.name.unwrap_or_default(), text })
        };
        let offer = Offer {
            examples: EXAMPLES.iter().map(example).collect::<Result<_>>()?,
            pieces: words(Standard::ALL),
            shapes: words(Shape::ALL),
            wraps: words(Wrap::ALL),
            sides: words(Side::ALL),
            rules: &KEYS,
            grades: words(Grade::ALL),
            methods: SearchMethod::ALL
                .iter()
                .map(|&method| (method.to_string(), idea(method)))
                .collect(),
        };
        show(offer).map(Report::silent)
    }
}
