//! The values of rules that are more than one word: a list of amounts, and a number for each kind.

use std::ops::RangeInclusive;

use serde_json::Value as Json;
use standoff_core::{Amount, Puzzle, PuzzleBuilder};

use super::Context;
use crate::failure::Result;
use crate::read::document::{Content, Value};
use crate::read::given::Who;
use crate::read::of_kind;
use crate::read::of_kind::OfKind;
use crate::read::values;
use crate::source::Place;

/// What the ranks hold, or the files.
#[derive(Clone, Debug)]
pub struct PerLine {
    /// One for all, or one for each.
    pub amounts: Vec<Amount>,
    /// Where they stand, if they are a list.
    list: Option<Place>,
}

impl PartialEq for PerLine {
    fn eq(&self, other: &Self) -> bool {
        self.amounts == other.amounts
    }
}

impl PerLine {
    pub(super) fn of_all(amount: Amount) -> Self {
        Self { amounts: vec![amount], list: None }
    }

    /// Reads one amount, a list, or a list in one string with commas.
    pub(super) fn read(value: &Value) -> Result<Self> {
        let mut amounts = Vec::new();
        for item in value.items() {
            let text = item.word()?;
            for part in text.split(',') {
                amounts.push(values::amount_of_group(&text.part(part))?.value);
            }
        }
        let is_list = amounts.len() != 1 || matches!(value.content, Content::List(_));
        Ok(Self { amounts, list: is_list.then(|| value.typed.place().clone()) })
    }

    /// The amounts, unless they are a list for another number of lines.
    pub(super) fn on(&self, lines: u32, line: &str) -> Result<Vec<Amount>> {
        match &self.list {
            Some(list) if self.amounts.len() != lines as usize => {
                let [listed, lines] = [(self.amounts.len(), "amount"), (lines as usize, line)]
                    .map(|(number, noun)| crate::wording::counted(number, noun));
                Err(list
                    .error(format!("this list has {listed}, but the board has {lines}"))
                    .help(format!("give one for each {line}, or one for all, such as \"0..2\"")))
            }
            _ => Ok(self.amounts.clone()),
        }
    }
}

/// One amount for all lines, or the list of them.
pub(crate) fn per_line(amounts: &[Amount]) -> Option<Json> {
    match amounts {
        [] => None,
        &[all] => Some(values::of_amount(all)),
        each => Some(each.iter().copied().map(values::of_amount).collect()),
    }
}

/// A number of attacks, for all kinds or for some.
#[derive(Clone, Debug)]
pub struct ByKind(Vec<OfKind<RangeInclusive<u32>>>);

impl PartialEq for ByKind {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &OfKind<RangeInclusive<u32>>| {
            (
                if let Who::Name(name) = &it.who { name.to_string() } else { String::new() },
                it.value.clone(),
            )
        };
        self.0.iter().map(plain).eq(other.0.iter().map(plain))
    }
}

type ForAll = fn(PuzzleBuilder, RangeInclusive<u32>) -> PuzzleBuilder;
type ForOne = fn(PuzzleBuilder, &str, RangeInclusive<u32>) -> PuzzleBuilder;

impl ByKind {
    /// Reads a range, a table of them, or `rook=2,knight=0..1`.
    pub(super) fn read(value: &Value) -> Result<Self> {
        let names_a_kind =
            |item: &Value| item.word().is_ok_and(|text| text.replace("..=", "..").contains('='));
        Ok(Self(match &value.content {
            Content::Table(entries) => OfKind::all_of(entries, Value::range)?,
            _ if value.items().iter().all(names_a_kind) => {
                let parts = value.items().iter().flat_map(Value::word).flat_map(of_kind::kinds);
                parts.map(|part| OfKind::parse(&part, values::range)).collect::<Result<_>>()?
            }
            _ => vec![OfKind {
                who: Who::Unsaid(value.typed.place().clone()),
                value: value.range()?,
            }],
        }))
    }

    pub(super) fn apply(
        &self,
        context: &Context,
        mut builder: PuzzleBuilder,
        all: ForAll,
        one: ForOne,
    ) -> Result<PuzzleBuilder> {
        if let [OfKind { who: Who::Unsaid(_), value }] = &self.0[..] {
            return Ok(all(builder, value.clone()));
        }
        for (kind, value) in OfKind::by_name(&self.0, context.kind)? {
            builder = one(builder, &kind, value.clone());
        }
        Ok(builder)
    }
}

/// The range that all kinds have, or else a table of those that have one.
pub(super) fn by_kind(
    puzzle: &Puzzle,
    all: Option<RangeInclusive<u32>>,
    of: impl Fn(&str) -> Option<RangeInclusive<u32>>,
) -> Option<Json> {
    let names = || puzzle.kinds().iter().map(|kind| kind.name());
    if names().all(|name| of(name) == all) {
        return all.map(range);
    }
    Some(Json::Object(names().filter_map(|name| Some((name.into(), range(of(name)?)))).collect()))
}

fn range(range: RangeInclusive<u32>) -> Json {
    match range.into_inner() {
        (least, most) if least == most => least.into(),
        (least, u32::MAX) => format!("{least}..").into(),
        (least, most) => format!("{least}..{most}").into(),
    }
}
