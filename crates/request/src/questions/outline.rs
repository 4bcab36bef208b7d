//! What a page needs to know of a puzzle to show it.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;
use standoff_core::{Board, SquareSet};
use standoff_text::phrase::Vocabulary;
use standoff_text::write::diagram::{Diagram, Layout};
use standoff_text::write::json::Pieces;
use standoff_text::write::keys::Keys;
use standoff_text::write::{caption, position};
use ts_rs::TS;

use super::grid::Grid;
use crate::shell::Arguments;
use crate::subject::Subject;

/// A larger board is counted, but its squares would be too small to click.
const LONGEST_SIDE: u32 = 64;

#[derive(Serialize, TS)]
#[ts(rename = "Puzzle")]
pub struct Outline {
    name: Option<String>,
    summary: String,
    /// The same for any two texts of one puzzle, whatever they call it and its regions.
    identity: String,
    /// Whether only the best placements are solutions.
    is_optimum: bool,
    /// What is maximised or minimised, unless that is a number of pieces.
    #[ts(type = r#""covered" | "score" | null"#)]
    objective: Option<String>,
    /// Set if squares need cover. Under a total cover, a piece does not cover its own square.
    #[ts(type = r#""usual" | "total" | null"#)]
    cover: Option<&'static str>,
    /// The puzzle as a file, if its text does not state its stars.
    with_stars: Option<String>,
    instructions: String,
    hints: Vec<String>,
    /// Such as `8x8`, `4x4x4` or `hexagon 6`.
    board: String,
    is_rectangle: bool,
    width: u32,
    height: u32,
    wrap: String,
    stars: Option<u32>,
    kinds: Vec<Figure>,
    #[ts(as = "Pieces")]
    given: Value,
    /// A very large board has none.
    diagram: Option<Grid>,
    /// The squares of each set in the keys, such as `corners`, if the board has a diagram.
    #[ts(type = "Record<string, Square[]>")]
    sets: BTreeMap<String, Vec<String>>,
    arguments: Arguments,
    address: Option<String>,
}

#[derive(Serialize, TS)]
struct Figure {
    name: String,
    /// What a player calls it.
    noun: String,
    amount: String,
    svg: String,
}

impl Outline {
    /// `typed` are the keys as the text spells them, if it is a file.
    pub fn new(subject: &Subject, keys: &Keys, typed: Option<&Keys>, words: Vocabulary) -> Self {
        let (puzzle, board) = (&subject.puzzle, subject.puzzle.board());
        let kinds = puzzle.kinds().iter().zip(standoff_render::figures(puzzle.kinds()));
        let layout = Layout::new(board).filter(|layout| layout.longest_side() <= LONGEST_SIDE);
        let is_small = layout.is_some();
        let is_inferred = subject.description.inferred_stars().is_ok_and(|stars| stars.is_some());
        let (rules, spellings) = (puzzle.rules(), typed.into_iter().chain([keys]));
        let address = standoff_format::to_url(puzzle);
        Self {
            name: subject.description.name.clone(),
            summary: subject.summary(),
            identity: identity(keys),
            is_optimum: puzzle.seeks_best(),
            objective: rules.objective().map(|objective| objective.to_string()),
            cover: rules.cover().then(|| if rules.total_cover() { "total" } else { "usual" }),
            with_stars: is_inferred.then(|| keys.to_string()),
            instructions: caption::instructions(puzzle),
            hints: subject.hints(words),
            board: board.to_string(),
            is_rectangle: board.is_rectangle(),
            width: board.width(),
            height: board.height(),
            wrap: board.wrap().to_string(),
            stars: caption::stars(puzzle),
            kinds: kinds
                .map(|(kind, svg)| Figure {
                    name: kind.name().into(),
                    noun: kind.noun().into(),
                    amount: kind.amount().to_string(),
                    svg,
                })
                .collect(),
            given: serde_json::json!(Pieces(&position::givens(puzzle))),
            diagram: layout.map(|layout| Grid::new(&Diagram::laid_out(puzzle, layout))),
            sets: sets(spellings.filter(|_| is_small), board),
            arguments: Arguments::of(keys, address.as_deref()),
            address,
        }
    }
}

/// The items of lists that stand for anything but the square of that very name.
fn sets<'a>(keys: impl Iterator<Item = &'a Keys>, board: &Board) -> BTreeMap<String, Vec<String>> {
    let lists = keys.flat_map(|keys| &keys.0).filter_map(|(_, value)| value.as_array());
    let items = BTreeSet::from_iter(lists.flatten().filter_map(Value::as_str));
    let spelled_out = |item: &str| {
        let squares = item.parse::<SquareSet>().ok()?.on(board).ok()?;
        let names = Vec::from_iter(squares.iter().map(ToString::to_string));
        (names != [item]).then(|| (item.to_owned(), names))
    };
    items.into_iter().filter_map(spelled_out).collect()
}

/// The keys without the title and the crowns, and with the regions numbered as they come.
fn identity(keys: &Keys) -> String {
    let (mut keys, mut numbers) = (keys.clone(), BTreeMap::new());
    keys.0.retain(|(path, _)| path.len() > 1 && *path != ["rules", "crowns"]);
    let regions = keys.0.iter_mut().filter(|(path, _)| *path == ["board", "regions"]);
    let rows = regions.filter_map(|(_, rows)| rows.as_array_mut()).flatten();
    for label in rows.filter_map(|row| row.as_array_mut()).flatten() {
        let next = numbers.len();
        *label = numbers.entry(label.to_string()).or_insert(next).to_string().into();
    }
    keys.to_string()
}
