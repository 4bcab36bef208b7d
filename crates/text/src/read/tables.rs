//! What the tables of a puzzle file say.

use standoff_core::{Shape, Side, Wrap};

use super::catalogue::{Catalogue, Definition};
use super::clue::Clue;
use super::description::{Description, Entry};
use super::document::{Content, Value};
use super::given::{Given, Who};
use super::groups::GroupEntry;
use super::keys::{self, Table};
use super::of_kind::OfKind;
use super::picture::Picture;
use super::regions::{Regions, plain};
use super::rules::Rules;
use super::size::{self, Size};
use super::sizes::Sizes;
use super::weights::Weights;
use super::{fen, values};
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

const A_DEFINITION: &str = "[define.dragon] and then moves = \"rook + king\"";

pub fn describe(document: &Value) -> Result<Description> {
    // A key in the wrong place explains many a wrong value, so all tables are opened first.
    let top = Table::new(document.entries("board = 8")?, keys::TOP)?;
    let board = match top.get("board") {
        Some(Value { content: Content::Table(entries), .. }) => Table::new(entries, keys::BOARD)?,
        Some(size) => Table::with_only("size", size),
        None => Table::default(),
    };
    let mut defined = Vec::new();
    for (name, table) in top.entries("define", A_DEFINITION)? {
        defined.push((name, Table::new(table.entries(A_DEFINITION)?, keys::DEFINE)?));
    }
    let given = top.entries("given", "[given] and then queen = [\"b4\", \"d5\"]")?;
    let rules = Table::new(top.entries("rules", "[rules] and then stars = 1")?, keys::RULES)?;

    let only = top.entries("only", "[only] and then queen = \"diagonal\"")?;
    let worths = top.entries("values", "[values] and then queen = 9")?;
    let clues = board.entries("clues", "clues = { c3 = 2 }")?;
    let prose = |text: &Text| Ok(text.trim().to_owned());
    let squares = |key| board.get(key).map_or(Ok(Vec::new()), Value::sets);
    let mut puzzle = Description {
        name: top.read("name", prose)?.filter(|name| !name.is_empty()),
        description: top.read("description", prose)?,
        size: board_size(&board)?,
        shape: board.read("shape", values::keyword(Shape::ALL))?,
        wrap: board.read("wrap", values::keyword(Wrap::ALL))?,
        holes: squares("holes")?,
        walls: squares("walls")?,
        clues: clues
            .iter()
            .map(|(wall, pieces)| Clue::new(wall, pieces.word()?))
            .collect::<Result<_>>()?,
        weights: board.get("weights").map(Weights::of).transpose()?,
        values: OfKind::all_of(worths, |value| values::worth(value.word()?))?,
        only: OfKind::all_of(only, Value::sets)?,
        groups: top.get("group").map_or(Ok(Vec::new()), GroupEntry::all_of)?,
        rules: Rules::read(|name| rules.get(name))?,
        pieces: top.get("pieces").map_or(Ok(Vec::new()), pieces)?,
        ..Description::default()
    };
    let defined = defined.iter().map(|(name, table)| definition(name, table));
    puzzle.catalogue = Catalogue::new(&defined.collect::<Result<Vec<_>>>()?)?.into();
    for (name, squares) in given {
        puzzle.given.push(Given { who: Who::Name(name.clone()), squares: squares.squares()? });
    }
    let pictures = [board.read("layout", Picture::parse)?, board.read("fen", fen::parse)?];
    for picture in pictures.into_iter().flatten() {
        puzzle.set_picture(picture)?;
    }
    if let Some(rows) = board.get("regions") {
        rows.require_no_table()?;
        puzzle.regions = Some(Regions { is_key: true, ..regions(rows)? });
    }
    Ok(puzzle)
}

fn board_size(board: &Table) -> Result<Option<Located<Sizes>>> {
    let side = |text: &Text| Ok(text.place().holds(size::side(text)?));
    let size = board.get("size").map(sizes).transpose()?;
    match (size, board.read("width", side)?, board.read("height", side)?) {
        (size, None, None) => Ok(size),
        (None, Some(width), Some(height)) => {
            Ok(Some(width.place.holds(Size { width: width.value, height: height.value }.into())))
        }
        (Some(size), ..) => Err(size
            .place
            .error("the board has both `size` and `width` or `height`")
            .help("keep one or the other")),
        (None, Some(width), None) => {
            Err(width.place.error("the board has a `width` but no `height`"))
        }
        (None, None, Some(height)) => {
            Err(height.place.error("the board has a `height` but no `width`"))
        }
    }
}

/// A size, or `[8, 8]`. People write either side first, so only equal ones are taken so.
fn sizes(value: &Value) -> Result<Located<Sizes>> {
    if let [_, _, _, ..] = value.items() {
        let sides =
            value.items().iter().map(|side| Ok(&**side.word()?)).collect::<Result<Vec<_>>>()?;
        return Err(value
            .typed
            .error("a list of numbers is no size")
            .help(format!("for a box, write \"{}\"", sides.join("x"))));
    }
    let [one, other] = value.items() else { return Sizes::parse(value.word()?) };
    let (width, height) = (size::side(one.word()?)?, size::side(other.word()?)?);
    if width == height {
        return Ok(value.typed.place().holds(Size { width, height }.into()));
    }
    Err(value.typed.error("a pair of numbers does not say which is the width").help(format!(
        "write \"{width}x{height}\" for {width} files and {height} ranks, or \"{height}x{width}\""
    )))
}

fn pieces(table: &Value) -> Result<Vec<Entry>> {
    let entries = table.entries("[pieces] and then queen = 8")?;
    if entries.is_empty() {
        return Err(table
            .typed
            .error("[pieces] lists no piece")
            .help("add a line such as queen = 8"));
    }
    let entry = |(piece, amount): &(Text, Value)| match amount.word().and_then(values::amount) {
        Ok(amount) => Ok(Entry { piece: piece.clone(), amount }),
        Err(failure) if standoff_core::Standard::named(piece).is_some() => Err(failure),
        // A key that is added at the end of a file lands in the last table.
        Err(failure) => Err(keys::home(piece).into_iter().fold(failure, Failure::help)),
    };
    entries.iter().map(entry).collect()
}

fn definition(name: &Text, table: &Table) -> Result<Definition> {
    let Some(moves) = table.get("moves") else {
        return Err(name
            .error(format!("the piece {} has no `moves`", name.quoted()))
            .help("for example, moves = \"rook + king\""));
    };
    let symbol = table.read("symbol", |text| {
        let symbol = text.trim().trim_end_matches(super::picture::is_glyph_style).parse();
        match symbol {
            Ok('0'..='9' | '/') => {
                Err(text
                    .error("a symbol cannot be a digit or `/`, which mean something else in a FEN"))
            }
            Ok(symbol) => Ok(text.place().holds(symbol)),
            Err(_) => Err(text.error(format!("a symbol is one character, not {}", text.quoted()))),
        }
    })?;
    let side = table.read("side", values::keyword(Side::ALL))?;
    Ok(Definition { name: name.trimmed(), moves: moves.word()?.clone(), symbol, side })
}

/// A grid as one string, or as a list of rows.
pub fn regions(value: &Value) -> Result<Regions> {
    let Content::List(rows) = &value.content else { return Regions::parse(value.word()?) };
    let rows = rows.iter().map(|row| Ok(row.typed.place().holds(labels(row)?)));
    let rows: Result<Vec<_>> = rows.collect();
    let plain = rows.and_then(|rows| plain::from_rows(value.typed.place(), &rows));
    Ok(Regions { is_list: true, ..Regions::with_plain_reading(&value.typed, plain)? })
}

/// The labels of a row: a string of them, or a list.
fn labels(row: &Value) -> Result<Vec<&str>> {
    match &row.content {
        Content::List(labels) => labels.iter().map(|label| Ok(&**label.word()?)).collect(),
        _ => Ok(plain::labels(row.word()?)),
    }
}
