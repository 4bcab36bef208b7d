//! What a page needs to know of a puzzle to show it and edit it.

use serde::Serialize;
use serde_json::{Value, json};
use standoff_text::Failure;
use standoff_text::failure::Result;
use standoff_text::question::Subject;

use standoff_text::write::diagram::{Cell, Diagram, Ground};
use standoff_text::write::keys::Keys;
use standoff_text::write::{caption, json, position};

use crate::command::Arguments;
use crate::message::Complaint;
use crate::request::Source;

/// A larger board is counted, but its squares would be too small to click.
const LONGEST_SIDE: u32 = 64;
/// Far more than any puzzle has, and few enough to sort.
const MOST_KEYS: usize = 5000;

/// Text that is no puzzle is an answer too, as the page goes on showing it.
#[derive(Serialize)]
pub struct Reading {
    text: String,
    keys: Option<Keys>,
    puzzle: Option<Value>,
    failure: Option<Complaint>,
    /// The key to blame, if the text was made of keys.
    key: Option<Vec<String>>,
}

impl Reading {
    pub fn of_text(source: Source) -> Self {
        let (keys, puzzle, failure) = match source.subject() {
            Ok(subject) => {
                let keys = subject.description.keys(&subject.puzzle);
                let puzzle = outline(&subject, &keys);
                (Some(keys), Some(puzzle), None)
            }
            Err(failure) => (Keys::as_typed(&source.0), None, Some((&failure).into())),
        };
        Self { text: source.0, keys, puzzle, failure, key: None }
    }

    pub fn of_keys(keys: &Keys) -> Result<Self> {
        if keys.0.len() > MOST_KEYS {
            return Err(Failure::limit(format!(
                "the puzzle has more keys than the limit of {MOST_KEYS}"
            )));
        }
        let reading = Self::of_text(Source(keys.to_string()));
        let line = reading.failure.as_ref().and_then(Complaint::line_number);
        Ok(Self { key: line.and_then(|line| keys.on_line(line)).map(Into::into), ..reading })
    }
}

fn outline(subject: &Subject, keys: &Keys) -> Value {
    let (puzzle, board) = (&subject.puzzle, subject.puzzle.board());
    let kinds = puzzle.kinds().iter().zip(standoff_render::figures(puzzle.kinds()));
    let kinds = kinds.map(|(kind, svg)| json!({"name": kind.name(), "svg": svg}));
    let diagram =
        (board.width().max(board.height()) <= LONGEST_SIDE).then(|| Diagram::new(puzzle)).flatten();
    let address = standoff_format::to_url(puzzle);
    let is_inferred = subject.description.inferred_stars().is_ok_and(|stars| stars.is_some());
    json!({
        "name": subject.description.name,
        "summary": subject.summary(),
    "with_stars": is_inferred.then(|| keys.to_string()),
        "instructions": caption::instructions(puzzle),
        "hints": subject.hints(),
        "width": board.width(),
        "height": board.height(),
        "wrap": board.wrap().to_string(),
        "stars": caption::stars(puzzle),
        "kinds": Vec::from_iter(kinds),
        "given": json::Pieces(&position::givens(puzzle)),
        "diagram": diagram.as_ref().map(squares),
        "arguments": Arguments::of(keys, address.as_deref()),
        "address": address,
    })
}

/// In reading order.
fn squares(diagram: &Diagram) -> Value {
    let ground = |cell: &Cell| match cell.ground {
        Ground::Light => "light",
        Ground::Dark => "dark",
        Ground::Hole => "hole",
        Ground::Wall => "wall",
    };
    let cells = || diagram.rows().flatten();
    let regions = diagram.regions().iter().map(|region| {
        json!({"label": region.label, "colour": region.is_named.then(|| format!("#{:06x}", region.colour))})
    });
    let labelled = diagram.label_places().into_iter();
    json!({
        "grounds": Vec::from_iter(cells().map(ground)),
        "region_of": Vec::from_iter(cells().map(|cell| cell.region)),
        "targets": Vec::from_iter(cells().map(|cell| cell.target)),
        "labelled": Vec::from_iter(labelled.map(|(row, column, _)| row * diagram.width() as usize + column)),
        "regions": Vec::from_iter(regions),
    })
}
