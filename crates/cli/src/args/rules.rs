//! A flag for each key of `[rules]`.

use std::collections::HashMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use standoff_text::failure::Result;
use standoff_text::read::description::Description;
use standoff_text::read::rules::{KEYS, Key, Shape};
use standoff_text::source::Text;

use super::Offered;

/// The values of the flags that were given, by the names of their keys.
#[derive(Clone)]
pub struct RuleFlags(HashMap<&'static str, Vec<String>>);

impl RuleFlags {
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    /// Takes a flag away if its value is empty, and tells whether it was.
    pub fn take_bare(&mut self, key: &str) -> bool {
        self.0.get(key).is_some_and(|values| values == &[""]) && self.0.remove(key).is_some()
    }

    /// Replaces each rule for which there is a flag.
    pub fn apply(&self, puzzle: &mut Description) -> Result<()> {
        // The two are one rule, so either flag replaces both keys.
        if self.has("maximize") || self.has("minimize") {
            (puzzle.rules.maximize, puzzle.rules.minimize) = (None, None);
        }
        KEYS.iter().try_for_each(|key| {
            let values = self.0.get(key.name).into_iter().flatten();
            let words = values.map(|value| Text::flag(&format!("--{}", long(key.name)), value));
            puzzle.replace_rule(key, &Vec::from_iter(words))
        })
    }
}

/// The flag of a key, without the two hyphens before it.
pub fn long(key: &str) -> String {
    key.replace('_', "-")
}

fn flag(key: &Key) -> Arg {
    let flag = Arg::new(key.name).long(long(key.name)).help(key.help);
    let flag = flag.aliases(key.name.strip_suffix("ize").map(|stem| format!("{stem}ise")));
    let switch =
        |flag: Arg| flag.num_args(0..=1).require_equals(true).default_missing_value("true");
    match &key.shape {
        Shape::Switch => switch(flag).value_name("BOOL"),
        Shape::Cover => switch(flag).value_name("BOOL|total"),
        Shape::Number | Shape::Amount | Shape::Amounts => {
            flag.value_name("N").allow_negative_numbers(true)
        }
        Shape::Range => flag.value_name("N").allow_negative_numbers(true).action(ArgAction::Append),
        Shape::Squares => flag.value_name("SQUARES").action(ArgAction::Append),
        Shape::Word { placeholder, words, .. } => flag
            .value_name(placeholder)
            .value_parser(Offered::new(words))
            .hide_possible_values(true),
    }
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        command.args(KEYS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |key: &Key| Some((key.name, matches.get_many(key.name)?.cloned().collect()));
        Ok(Self(KEYS.iter().filter_map(given).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}
