//! From a request to its question, and from the answers to JSON.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use standoff_core::{Census, Count, Fault, FaultKind};
use standoff_render::{Chart, Picture, Position};
use standoff_text::failure::{Failure, Result};
use standoff_text::question::compare::{Compare, Compared, Order};
use standoff_text::question::{
    self, Classes, Completion, Context, ExplainEnd, Question, Report, Subject,
};
use standoff_text::read::decode::decode;
use standoff_text::source::Text;
use standoff_text::write::{json, position};

use crate::catalogue::catalogue;
use crate::message::{Client, Reporter};
use crate::reading::Reading;
use crate::request::{Marks, PictureFormat, Request};

type Out<'a> = &'a Reporter<dyn Client + 'a>;

/// Requests that do no work have no report.
pub fn answer(request: Request, context: &Context, out: Out) -> Result<Option<Report>> {
    let report = match request {
        Request::Catalogue => return out.show(catalogue()?).map(|()| None),
        Request::Open { name, bytes } => {
            let bytes =
                BASE64_STANDARD.decode(bytes).map_err(|error| Failure::input(error.to_string()))?;
            return out.show(&*decode(&name, &bytes)?).map(|()| None);
        }
        Request::Read { puzzle } => return out.show(Reading::of_text(puzzle)).map(|()| None),
        Request::Write { keys } => return out.show(Reading::of_keys(&keys)?).map(|()| None),
        Request::Position { puzzle, marks } => {
            return judge(&puzzle.subject()?, &marks, context, out).map(|()| None);
        }
        Request::Count { puzzle, distinct, by_square } => {
            let census = if by_square { Census::BySquare } else { Census::Total };
            count(&puzzle.subject()?, distinct, census, context, |count| out.show(count))
        }
        Request::Solve { puzzle, distinct, nth, seed } => {
            let nth: Option<Count> = nth.map(|nth| nth.trim().parse()).transpose()?;
            if nth.as_ref().is_some_and(Count::is_zero) {
                return Err(Failure::input("the first solution is 1"));
            }
            let (subject, classes) = (&puzzle.subject()?, &Classes { distinct, up_to: Vec::new() });
            question::Solve { subject, all: false, limit: None, nth, seed, classes, best: false }
                .ask(context, |solution| out.show(solution))
        }
        Request::Complete { puzzle, marks } => {
            let subject = &puzzle.subject()?;
            let question = question::Completions {
                subject,
                placed: marks.placed(subject)?,
                excluded: marks.excluded()?,
            };
            question.ask(context, |part| match part {
                Completion::One(solution) => out.show(json!({"solution": json::Pieces(&solution)})),
                Completion::Count(count) => out.show(json!({"count": json::Decimal(count)})),
            })
        }
        Request::Hint { puzzle, marks } => {
            let subject = &puzzle.subject()?;
            question::Hint { subject, placed: marks.placed(subject)?, excluded: marks.excluded()? }
                .ask(context, |advice| out.show(advice))
        }
        Request::Check { puzzle, suggest } => {
            let subject = puzzle.subject()?;
            let mut question = question::Check::of(&subject, None);
            question.suggests = suggest;
            question.ask(context, |finding| {
                let suggestion = finding.suggestion.as_ref().map(ToString::to_string);
                out.show(json!({"finding": finding, "suggestion": suggestion}))
            })
        }
        Request::Grade { puzzle } => question::Explain(&puzzle.subject()?)
            .ask(context, |explanation| out.show(ExplainEnd::from(&explanation))),
        Request::Generate { puzzle, grade, seed } => {
            let grade = grade.map(|grade| grade.parse()).transpose()?;
            question::Generate::new(&puzzle.describe()?, grade.as_slice(), seed, None)?
                .ask(context, |new| out.show(new.toml()))
        }
        Request::Trace { puzzle, from, to } => {
            let question =
                question::Trace { subject: &puzzle.subject()?, last: None, last_step: Some(to) };
            question.ask(context, |step| match step.number > from {
                true => out.show(json!({"text": step.step.to_string(), "step": step})),
                false => Ok(()),
            })
        }
        Request::Compare { puzzle, pieces } => {
            let setting = puzzle.describe()?;
            let compared =
                pieces.iter().map(|piece| Compared::piece(&Text::new("a piece", piece), &setting));
            compare(Compare::new(compared.collect::<Result<_>>()?, false)?, context, out)
        }
        Request::Picture { puzzle, marks, heat, distinct, format } => {
            let subject = &puzzle.subject()?;
            let picture = match heat {
                true => heat_map(subject, distinct, context)?,
                false => Position::new(&marks.placed(subject)?)
                    .draw(subject.description.name.as_deref())?,
            };
            let bytes = match format {
                PictureFormat::Svg => picture.svg().into_bytes(),
                PictureFormat::Png => picture.png()?,
                PictureFormat::Pdf => picture.pdf(),
            };
            return out.show(BASE64_STANDARD.encode(bytes)).map(|()| None);
        }
    };
    report.map(Some)
}

fn count(
    subject: &Subject,
    distinct: bool,
    census: Census,
    context: &Context,
    mut show: impl FnMut(question::BoardCount) -> Result<()>,
) -> Result<Report> {
    let (description, classes) = (&subject.description, &Classes { distinct, up_to: Vec::new() });
    question::Count { description, census, classes, ends_at_gap: false, keeper: None }
        .ask(context, |(_, count)| show(count))
}

/// The attacks come at once. The faults may have to wait for an optimum.
fn judge(subject: &Subject, marks: &Marks, context: &Context, out: Out) -> Result<()> {
    let placed = marks.placed(subject)?;
    let fen =
        standoff_render::check_size(&subject.puzzle).map(|()| standoff_format::to_fen(&placed))?;
    out.show(json!({"attacked": json::Squares(&position::attacked(&placed)), "fen": fen}))?;
    let faults = context.start(&subject.puzzle, subject.title()).solver().judge(&placed)?;
    // A player knows that pieces are still missing.
    let is_broken = |fault: &Fault| {
        use FaultKind::{Attack, Square, TooMany, TooManyAttacks};
        matches!(fault.kind(), Attack | Square | TooMany | TooManyAttacks)
    };
    let (broken, lacking): (Vec<_>, Vec<_>) = faults.into_iter().partition(is_broken);
    let sentences = |faults: &[Fault]| Vec::from_iter(faults.iter().take(20).map(Fault::to_string));
    out.show(json!({
        "broken": sentences(&broken),
        "lacking": sentences(&lacking),
        "at_fault": json::Squares(&position::at_fault(&broken)),
    }))
}

fn compare(question: Compare, context: &Context, out: Out) -> Result<Report> {
    let question = question.in_order(Order::BySizeToTheEnd);
    let names = question.compared().iter().map(|compared| compared.name.clone()).collect();
    let mut chart = question.range().map(|sizes| Chart::new(names, sizes.iter())).transpose()?;
    let report = question.ask(context, |rows| {
        chart.iter_mut().for_each(|chart| chart.add(rows));
        rows.iter().try_for_each(|row| {
            let cells = Vec::from_iter(row.cells.iter().map(|(_, cell)| cell.to_string()));
            out.show(json!({"row": {"name": row.name, "board": row.board, "cells": cells}}))
        })
    })?;
    chart
        .iter()
        .try_for_each(|chart| out.show(json!({"chart": chart.draw().svg()})))
        .map(|()| report)
}

fn heat_map(subject: &Subject, distinct: bool, context: &Context) -> Result<Picture> {
    standoff_render::check_size(&subject.puzzle)?;
    let mut answer = None;
    count(subject, distinct, Census::BySquare, context, |count| {
        answer = Some(count);
        Ok(())
    })?;
    let (total, counts) =
        answer.map(|it| (it.count.0, it.by_square.unwrap_or_default())).unwrap_or_default();
    let noun = Classes { distinct, up_to: Vec::new() }.noun();
    let of_square =
        |at| counts.get(&json::Named(at)).map(|count| count.0.clone()).unwrap_or_default();
    standoff_render::heat_map(
        &subject.puzzle,
        subject.description.name.as_deref(),
        (&total, noun),
        of_square,
    )
}
