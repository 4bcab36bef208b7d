//! How an input was understood.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use standoff_core::{Board, Placement, Square};
use standoff_text::failure::Result;
use standoff_text::read::several::SEPARATOR;
use standoff_text::write::json::{Pieces, Squares};
use standoff_text::write::{Format, caption, squares};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::report::Report;
use crate::subject::Subject;

/// Asks for each puzzle as a file, or as JSON.
#[derive(Deserialize, TS)]
pub struct Restate {}

/// A puzzle, with the marks that a screenshot had. It is either regions and stars, or a whole file.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Restated<'a> {
    /// A character for each square, and a line for each rank from the top.
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<String>>,
    /// What those characters stand for, where the labels are longer.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<char, &'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toml: Option<String>,
    placement: Pieces<'a>,
    excluded: Squares<'a>,
}

impl Ask for Restate {
    type Answer<'a> = Restated<'a>;

    const FORMATS: &[Format] = &[Format::Toml, Format::Json];

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Restated) -> Result<()>,
    ) -> Result<Report> {
        context.refuse_engine("nothing is solved")?;
        let subjects = context
            .input
            .descriptions()?
            .into_iter()
            .map(Subject::new)
            .collect::<Result<Vec<_>>>()?;
        for (number, subject) in subjects.iter().enumerate() {
            let Subject { description, puzzle } = subject;
            let (keys, played) =
                (description.keys(puzzle), description.played.clone().unwrap_or_default());
            if context.format() == Format::Toml {
                let gap = if number > 0 { format!("\n{SEPARATOR}\n\n") } else { String::new() };
                let marks = [("pieces", &played.pieces), ("crosses", &played.crosses)].into_iter();
                let marks = marks.filter(|it| !it.1.is_empty()).map(|(name, all)| {
                    format!("# The player's {name}: {}\n", squares::listed(all))
                });
                let marks = String::from_iter(marks);
                (context.save)(&|out| write!(out, "{gap}{marks}{keys}"))?;
                continue;
            }
            let is_plain = keys
                .0
                .iter()
                .all(|(path, _)| path.len() == 1 || ["regions", "stars"].contains(&&*path[1]));
            let lettered =
                lettered(puzzle.board()).filter(|_| is_plain && caption::stars(puzzle).is_some());
            let (stars, toml) = if lettered.is_some() {
                (caption::stars(puzzle), None)
            } else {
                (None, Some(keys.to_string()))
            };
            let (regions, labels) = lettered.unzip();
            let pieces = Placement::new(puzzle, played.pieces.iter().map(|&square| (0, square)))?;
            let (labels, placement, excluded) =
                (labels.unwrap_or_default(), Pieces(&pieces), Squares(&played.crosses));
            show(Restated { regions, labels, stars, toml, placement, excluded })?;
        }
        let summary = subjects.iter().map(Subject::title).collect::<Vec<_>>().join("; ");
        let remarks = subjects.iter().flat_map(|subject| subject.description.remarks());
        Ok(Report { summary: Some(summary), ..Report::silent(()) }.hint(remarks))
    }
}

/// The rows of the regions with a character for each square, and the labels that those replace.
fn lettered(board: &Board) -> Option<(Vec<String>, BTreeMap<char, &str>)> {
    let labels = Some(board.regions()).filter(|labels| !labels.is_empty())?;
    let own: Option<Vec<char>> = labels.iter().map(|label| label.parse().ok()).collect();
    let letters = own.clone().unwrap_or_else(|| ('A'..='Z').chain('a'..='z').collect());
    let letter =
        |at: Square| letters.get(labels.iter().position(|it| Some(&**it) == board.region(at))?);
    let rows = board.rows().map(|row| row.map(letter).collect()).collect::<Option<_>>()?;
    let replaced =
        letters.iter().copied().zip(labels.iter().map(String::as_str)).filter(|_| own.is_none());
    Some((rows, replaced.collect()))
}
