//! The total of a count that was done in shards.

use serde::Deserialize;
use standoff_core::{Board, Error, Ledger};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::phrase::Phrase;
use standoff_text::read::ledgers;
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::Named;
use ts_rs::TS;
use web_time::Instant;

use super::board_count::BoardCount;
use crate::classes::Classes;
use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for the sum of all the shards of one count, in any order.
#[derive(Deserialize, TS)]
pub struct Merge {
    /// The name and the text of each file, which may hold several shards. One that could not be read has
    /// no text, and keeps the others from giving an answer.
    pub shards: Vec<(String, Option<String>)>,
}

impl Ask for Merge {
    type Answer<'a> = BoardCount;

    /// A heat map is not among them, as it shows the puzzle, of which a shard has only a fingerprint.
    const FORMATS: &[Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Bfile];

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(BoardCount) -> Result<()>,
    ) -> Result<Report> {
        let started = Instant::now();
        // One run names every bad file, and all the shards that are to be done again.
        let (mut ledgers, mut names, mut has_damage) = (Vec::new(), Vec::new(), false);
        for (name, text) in &self.shards {
            let parts = text.as_deref().map(ledgers::parse_all).unwrap_or_default();
            has_damage |= text.is_none();
            let has_several = parts.len() > 1;
            for (place, ledger) in (1..).zip(parts) {
                let name = if has_several { format!("{name}: part {place}") } else { name.clone() };
                match ledger {
                    Ok(ledger) => _ = (ledgers.push(ledger), names.push(name)),
                    Err(error) => {
                        context.front_end.left_out(&Failure::from(error).within(&name));
                        has_damage = true;
                    }
                }
            }
        }
        let totals = match Ledger::merge(&ledgers) {
            Err(error) if !ledgers.is_empty() || !has_damage => return Err(refusal(error, &names)),
            Ok(totals) if !has_damage => totals,
            _ => return Ok(Report::of_many(Status::BadInput, None)),
        };

        let mut answer = BoardCount::of_totals(&totals, None, started.elapsed());
        let is_sequence = answer.by_amount.is_some()
            || answer.by_square.is_none() && answer.board.side().is_some();
        if context.format() == Format::Bfile && !is_sequence {
            return Err(Failure::input(
                "a b-file holds a sequence in one variable, which these numbers are not",
            )
            .help("<option format=csv> holds them"));
        }
        if let Some(counts) = &answer.by_square {
            let board = Board::of(totals.extent())?;
            let unused = board.squares().filter(|&square| !counts.contains_key(&Named(square)));
            answer.grid = Some(board.clone().with_holes(unused)?);
        }
        let noun = Classes { distinct: totals.is_distinct(), up_to: Vec::new() }.noun();
        let (count, parts) =
            (counted(totals.count(), noun), counted(ledgers[0].shard().parts(), "shard"));
        let summary = format!("{}: {count} in {parts}", answer.board);
        show(answer).map(|()| Report::of_many(Status::Answered, Some(summary)))
    }
}

fn refusal(error: Error, names: &[String]) -> Failure {
    let (model, engine) = match &error {
        Error::ShardConflict { first, engine, remake, .. } if !remake.is_empty() => {
            (Some(*first), *engine)
        }
        Error::MissingShards { model, engine, .. } => (*model, *engine),
        _ => (None, None),
    };
    let failure = match &error {
        Error::ShardConflict { first, second, reason, .. } => {
            let message =
                format!("{} does not go with {}: {reason}", names[*second], names[*first]);
            Failure::from(error).reworded(message)
        }
        _ => error.into(),
    };
    let Some(model) = model else { return failure };
    failure.help(match engine {
        Some(engine) => {
            Phrase::new("<option engine={}> makes shards that go with the others", &[&engine])
        }
        None => {
            Phrase::new("<option like={}> makes shards that go with the others", &[&names[model]])
        }
    })
}
