//! From a request to its question, and from the answers to items for Python.

use std::time::Duration;

use serde::Serialize;

use standoff_core::{Census, Grade, Ledger, Placement, Shard};
use standoff_text::failure::{Failure, Result};
use standoff_text::question::compare::{Compare, Compared};
use standoff_text::question::{
    self, BoardCount, Classes, Context, ExplainEnd, ExplainStep, Question, Subject,
};
use standoff_text::read::description::Description;
use standoff_text::read::file;
use standoff_text::source::Text;
use standoff_text::write::{export, json, position, to_line};

use crate::error::KEYWORDS;
use crate::picture;
use crate::puzzle::Puzzle;
use crate::request::{Request, word};

/// One part of an answer.
pub enum Item {
    Json(String),
    Solution {
        placement: Placement,
        number: Option<String>,
        class_size: Option<u32>,
        is_proved: bool,
        bound: Option<u64>,
    },
    File(Vec<u8>),
}

impl Item {
    fn json(value: impl Serialize) -> Self {
        Self::Json(to_line(|out| json::write(out, &value)))
    }
}

/// What a request is about.
pub struct Given {
    pub puzzles: Vec<Puzzle>,
    pub placement: Option<Placement>,
}

impl Given {
    fn first(&self) -> Result<&Puzzle> {
        self.puzzles.first().ok_or_else(|| Failure::input("no puzzle is given"))
    }

    fn description(&self) -> Result<&Description> {
        Ok(self.first()?.description())
    }

    fn subject(&self) -> Result<&Subject> {
        self.first()?.subject()
    }
}

/// Fails if any part of the answer is missing.
pub fn answer(
    request: Request,
    given: &Given,
    context: &Context,
    mut show: impl FnMut(Item) -> Result<()>,
) -> Result<()> {
    let report = match request {
        Request::Count { census, classes, shard } => {
            let classes = classes.read()?;
            let count = count(given, census.parse()?, &classes)?;
            match shard {
                None => count.ask(context, |(_, count)| show(Item::json(count))),
                Some((number, parts)) => {
                    question::CountShard { count, shard: Shard::new(number, parts)? }
                        .ask(context, |ledger| show(Item::json(ledger.to_string())))
                }
            }
        }
        Request::Estimate { classes } => {
            question::Estimate(count(given, Census::Total, &classes.read()?)?)
                .ask(context, |time| show(Item::json(time)))
        }
        Request::Merge { shards } => {
            let ledgers: Vec<Ledger> =
                shards.iter().map(|text| text.parse()).collect::<Result<_, _>>()?;
            return show(Item::json(BoardCount::of_totals(
                &Ledger::merge(&ledgers)?,
                None,
                Duration::ZERO,
            )));
        }
        Request::Optimum => {
            question::Optimum { description: given.description()?, best: true, ends_at_gap: false }
                .ask(context, |optimum| show(Item::json(optimum)))
        }
        Request::Formula { classes } => {
            question::Formula { description: given.description()?, classes: &classes.read()? }
                .ask(context, |formula| show(Item::json(formula)))
        }
        Request::Solve { classes, all, nth, seed } => {
            let (subject, classes) = (given.subject()?, &classes.read()?);
            let nth = nth.map(|nth| nth.parse()).transpose()?;
            let best = subject.puzzle.kinds().iter().any(|kind| kind.amount().is_optimum());
            question::Solve { subject, all, limit: None, nth, seed, classes, best }.ask(
                context,
                |solution| {
                    show(Item::Solution {
                        placement: solution.placement.clone(),
                        number: solution.index.map(Into::into),
                        class_size: solution.class_size,
                        is_proved: solution.unproved.is_none(),
                        bound: solution.unproved.and_then(|best| best.bound),
                    })
                },
            )
        }
        Request::Check => question::Check::of(given.subject()?, given.placement.clone())
            .ask(context, |finding| show(Item::json(finding))),
        Request::Explain => question::Explain(given.subject()?).ask(context, |explanation| {
            ExplainStep::all_of(&explanation).try_for_each(|step| show(Item::json(step)))?;
            show(Item::json(ExplainEnd::from(&explanation)))
        }),
        Request::Hint { excluded } => {
            let subject = given.subject()?;
            let excluded =
                Vec::from_iter(excluded.iter().map(|squares| Text::new(KEYWORDS, squares)));
            let placed =
                given.placement.clone().unwrap_or_else(|| position::givens(&subject.puzzle));
            question::Hint { placed, ..question::Hint::new(subject, None, &excluded)? }
                .ask(context, |advice| show(Item::json(advice)))
        }
        Request::Trace => {
            question::Trace { subject: given.subject()?, last: None, last_step: None }
                .ask(context, |step| show(Item::json(step)))
        }
        Request::Export { is_linear } => {
            let subject = given.subject()?;
            question::Export { subject, is_linear }.ask(context, |constraints| {
                let (write, mut text) =
                    (if is_linear { export::lp } else { export::dimacs }, Vec::new());
                write(&mut text, &subject.puzzle, constraints)?;
                show(Item::File(text))
            })
        }
        Request::Generate { keys, grade, seed } => {
            // Stars without regions are no puzzle yet, so they come as keys.
            let description = match keys {
                Some(keys) => file::parse_keys(KEYWORDS, &keys.0)?,
                None => given.description()?.clone(),
            };
            let grade = grade.map(|grade| word(Grade::ALL, &grade)).transpose()?;
            question::Generate::new(&description, grade.as_slice(), seed, None)?
                .ask(context, |new| show(Item::json(new.toml())))
        }
        Request::Compare { names, cover } => {
            let rows = names.into_iter().zip(&given.puzzles);
            let compared =
                rows.map(|(name, puzzle)| Compared::puzzle(name, puzzle.description().clone()));
            Compare::new(compared.collect::<Result<_>>()?, cover)?
                .ask(context, |rows| rows.iter().try_for_each(|row| show(Item::json(row))))
        }
        Request::Draw { what, format } => {
            given.first()?;
            let subjects: Vec<_> = given
                .puzzles
                .iter()
                .map(|puzzle| puzzle.subject().cloned())
                .collect::<Result<_>>()?;
            return show(Item::File(picture::draw(
                what,
                format,
                &subjects,
                given.placement.as_ref(),
                context,
            )?));
        }
    };
    report?.gaps.into_iter().next().map_or(Ok(()), Err)
}

fn count<'a>(
    given: &'a Given,
    census: Census,
    classes: &'a Classes,
) -> Result<question::Count<'a>> {
    Ok(question::Count {
        description: given.description()?,
        census,
        classes,
        ends_at_gap: true,
        keeper: None,
    })
}
