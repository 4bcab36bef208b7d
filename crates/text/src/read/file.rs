//! Reads a puzzle file into a description.

use std::ops::RangeInclusive;

use serde::Deserialize;
use standoff_core::{AllowAttacks, Side, Square, Symmetric, Wrap};
use toml::Spanned;
use toml::de::{DeTable, Deserializer};

use super::catalogue::{Catalogue, Definition};
use super::description::{Description, Entry};
use super::document::{BoardTable, DefineTable, Document, Field, Named, RulesTable, Value};
use super::given::{Given, Who};
use super::picture::Picture;
use super::regions::{self, Regions, plain};
use super::rules::Rules;
use super::size::{self, Size, Sizes};
use super::{fen, foreign, keys, values};
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

const ONE_VALUE: &str = "expected one value here, not a list";

/// Reads the puzzle in the text of a file: TOML, or else a grid alone, of regions or of a board.
pub fn parse(text: &Text) -> Result<Description> {
    let as_toml = parse_toml(text);
    // Rows of colours such as `#ff0000` are comments to TOML.
    let lines =
        || text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    if as_toml.is_ok() && lines().next().is_some() {
        return as_toml;
    }
    foreign::refuse_text(text)?;
    if keys::are_in(text) {
        return as_toml;
    }
    let as_grid = parse_regions(text).and_then(Description::of_grid);
    let most_lines_have =
        |sign: char| 2 * lines().filter(|line| line.contains(sign)).count() > lines().count();
    let is_ours = regions::is_address(text)
        || text.trim_start_matches(['[', ' ', '\n', '\t']).starts_with('{');
    match as_grid.as_ref().map(|puzzle| puzzle.sizes().map_or(0, |sizes| sizes.value.first().width))
    {
        Ok(..4) | Err(_) if as_toml.is_ok() => as_toml,
        Ok(2..) => as_grid,
        _ if !is_ours && (most_lines_have('=') || most_lines_have(':')) => as_toml,
        Ok(_) if !is_ours => as_toml.map_err(|failure| {
            failure.help("a grid of regions has one label for each square, and a row on each line")
        }),
        _ => as_grid,
    }
}

fn parse_toml(text: &Text) -> Result<Description> {
    let file = Reader(text);
    let mut table = DeTable::parse(text).map_err(|error| file.syntax_error(&error))?;
    keys::normalize(text, table.get_mut())?;
    let document = Document::deserialize(Deserializer::from(table))
        .map_err(|error| file.syntax_error(&error))?;
    file.describe(&document)
}

/// Reads a file of regions alone.
pub fn parse_regions(text: &Text) -> Result<Regions> {
    let text = &text.trimmed();
    if !text.starts_with('[') {
        return Regions::parse(text);
    }
    let file = Reader(text);
    let rows = toml::de::ValueDeserializer::parse(text).and_then(Spanned::deserialize);
    match rows {
        Ok(rows) => file.regions(&rows),
        Err(error) => Regions::with_plain_reading(text, Err(file.syntax_error(&error))),
    }
}

/// Turns the values of a document back into text with a place, and parses that.
struct Reader<'a>(&'a Text);

impl Reader<'_> {
    fn describe(&self, document: &Document) -> Result<Description> {
        let prose = |text: &Text| Ok(text.trim().to_owned());
        let mut puzzle = Description {
            name: self.field(&document.name, prose)?.filter(|name| !name.is_empty()),
            description: self.field(&document.description, prose)?,
            size: self.size(&document.board)?,
            wrap: self.field(&document.board.wrap, values::keyword(Wrap::ALL))?,
            holes: document
                .board
                .holes
                .as_ref()
                .map_or(Ok(Vec::new()), |list| self.squares(list))?,
            walls: document
                .board
                .walls
                .as_ref()
                .map_or(Ok(Vec::new()), |list| self.squares(list))?,
            rules: self.rules(&document.rules)?,
            ..Description::default()
        };
        if let Some(pieces) = &document.pieces {
            puzzle.pieces = self.pieces(pieces)?;
        }
        let defined = self.in_order(&document.define).into_iter();
        let defined = defined.map(|(name, table)| self.definition(name, table));
        puzzle.catalogue = Catalogue::new(&defined.collect::<Result<Vec<_>>>()?)?.into();
        for (name, squares) in self.in_order(&document.given) {
            puzzle.given.push(Given { who: Who::Name(name), squares: self.squares(squares)? });
        }
        let pictures = [
            self.field(&document.board.layout, Picture::parse)?,
            self.field(&document.board.fen, fen::parse)?,
        ];
        for picture in pictures.into_iter().flatten() {
            puzzle.set_picture(picture)?;
        }
        let regions = document.board.regions.as_ref().map(|rows| self.regions(rows)).transpose()?;
        puzzle.regions = regions.map(|regions| Regions { is_key: true, ..regions });
        Ok(puzzle)
    }

    fn size(&self, board: &BoardTable) -> Result<Option<Located<Sizes>>> {
        let side = |text: &Text| Ok(text.place().holds(size::side(text)?));
        let size = board.size.as_ref().map(|size| self.sizes(size)).transpose()?;
        match (size, self.field(&board.width, side)?, self.field(&board.height, side)?) {
            (size, None, None) => Ok(size),
            (None, Some(width), Some(height)) => Ok(Some(
                width.place.holds(Size { width: width.value, height: height.value }.into()),
            )),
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
    fn sizes(&self, value: &Spanned<Value>) -> Result<Located<Sizes>> {
        let [one, other] = items(value) else { return Sizes::parse(&self.word(value)?) };
        let (width, height) = (size::side(&self.word(one)?)?, size::side(&self.word(other)?)?);
        let typed = self.0.slice(value.span());
        if width == height {
            return Ok(typed.place().holds(Size { width, height }.into()));
        }
        Err(typed.error("a pair of numbers does not say which is the width").help(format!(
            "write \"{width}x{height}\" for {width} files and {height} ranks, or \"{height}x{width}\""
        )))
    }

    fn pieces(&self, table: &Spanned<Named<Spanned<Value>>>) -> Result<Vec<Entry>> {
        if table.get_ref().is_empty() {
            return Err(self
                .0
                .slice(table.span())
                .error("[pieces] lists no piece")
                .help("add a line such as queen = 8"));
        }
        let entry = |(piece, amount): (Text, _)| match self
            .word(amount)
            .and_then(|amount| values::amount(&amount))
        {
            Ok(amount) => Ok(Entry { piece, amount }),
            Err(failure) if standoff_core::Standard::named(&piece).is_some() => Err(failure),
            // A key that is added at the end of a file lands in the last table.
            Err(failure) => Err(keys::home(&piece).into_iter().fold(failure, Failure::help)),
        };
        self.in_order(table.get_ref()).into_iter().map(entry).collect()
    }

    fn definition(&self, name: Text, table: &DefineTable) -> Result<Definition> {
        let Some(moves) = &table.moves else {
            return Err(name
                .error(format!("the piece {} has no `moves`", name.quoted()))
                .help("for example, moves = \"rook + king\""));
        };
        let symbol = self.field(&table.symbol, |text| {
            let symbol = text.trim().trim_end_matches(super::picture::is_glyph_style).parse();
            match symbol {
                Ok('0'..='9' | '/') => Err(text.error(
                    "a symbol cannot be a digit or `/`, which mean something else in a FEN",
                )),
                Ok(symbol) => Ok(text.place().holds(symbol)),
                Err(_) => {
                    Err(text.error(format!("a symbol is one character, not {}", text.quoted())))
                }
            }
        })?;
        let side = self.field(&table.side, values::keyword(Side::ALL))?;
        Ok(Definition { name: name.trimmed(), moves: self.word(moves)?, symbol, side })
    }

    /// A list of squares, or one string that lists them.
    fn squares(&self, value: &Spanned<Value>) -> Result<Vec<Located<Square>>> {
        let mut squares = Vec::new();
        for item in items(value) {
            squares.extend(values::squares(&self.word(item)?)?);
        }
        Ok(squares)
    }

    fn regions(&self, value: &Spanned<Value>) -> Result<Regions> {
        let Value::List(rows) = value.get_ref() else {
            return Regions::parse(&self.word(value)?);
        };
        let whole = self.0.slice(value.span());
        let row = |row| Ok(self.0.slice(Spanned::span(row)).place().holds(self.labels(row)?));
        let rows: Result<Vec<_>> = rows.iter().map(row).collect();
        Regions::with_plain_reading(
            &whole,
            rows.and_then(|rows| plain::from_rows(whole.place(), &rows)),
        )
    }

    /// The labels of a row: a string of them, or a list.
    fn labels<'v>(&self, row: &'v Spanned<Value>) -> Result<Vec<&'v str>> {
        let label = |label: &'v Spanned<Value>| match label.get_ref() {
            Value::Word(word) => Ok(word.as_str()),
            Value::List(_) => Err(self.0.slice(label.span()).error(ONE_VALUE)),
        };
        match row.get_ref() {
            Value::Word(word) => Ok(plain::labels(word)),
            Value::List(labels) => labels.iter().map(label).collect(),
        }
    }

    fn rules(&self, table: &RulesTable) -> Result<Rules> {
        let mut rules = Rules {
            per_rank: self.field(&table.per_rank, values::number_or_any)?,
            per_file: self.field(&table.per_file, values::number_or_any)?,
            per_region: self.field(&table.per_region, values::number_or_any)?,
            stars: self.field(&table.stars, values::number)?,
            cover: None,
            total_cover: false,
            cover_times: self.field(&table.cover_times, values::number)?,
            targets: table.targets.as_ref().map(|list| self.squares(list)).transpose()?,
            attacks: self.range(&table.attacks)?,
            attacked_by: self.range(&table.attacked_by)?,
            allow_attacks: self.field(&table.allow_attacks, values::keyword(AllowAttacks::ALL))?,
            symmetric: self.field(&table.symmetric, values::keyword(Symmetric::ALL))?,
            equal: self.field(&table.equal, values::boolean)?,
            see_through: self.field(&table.see_through, values::boolean)?,
        };
        table.cover.iter().try_for_each(|cover| rules.set_cover(&self.word(cover)?))?;
        Ok(rules)
    }

    fn field<T>(&self, field: &Field, parse: impl Fn(&Text) -> Result<T>) -> Result<Option<T>> {
        field.as_ref().map(|value| parse(&self.word(value)?)).transpose()
    }

    fn range(&self, field: &Field) -> Result<Option<RangeInclusive<u32>>> {
        let word = |value| self.word(value).map_err(|failure| failure.help(values::A_RANGE));
        field.as_ref().map(|value| values::range(&word(value)?)).transpose()
    }

    fn word(&self, value: &Spanned<Value>) -> Result<Text> {
        let typed = self.0.slice(value.span());
        match value.get_ref() {
            Value::Word(word) => Ok(typed.spelling(word)),
            Value::List(_) => Err(typed.error(ONE_VALUE)),
        }
    }

    /// The entries of a table as they stand in the file.
    fn in_order<'t, T>(&self, table: &'t Named<T>) -> Vec<(Text, &'t T)> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        entries
            .into_iter()
            .map(|(key, value)| (self.0.slice(key.span()).spelling(key.get_ref()), value))
            .collect()
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Failure {
        let typed = self.0.slice(error.span().unwrap_or_default());
        let failure = typed.error(error.message());
        let line = typed.place().line().text;
        let key = line.split_once('=').map(|(key, _)| key.trim());
        if line.contains(['“', '”', '‘', '’', '„']) {
            failure.help("use straight quotes (\"), not curly ones")
        } else if key.is_some_and(|key| key.contains(['+', '(', ' ']) && !key.contains(['"', '\'']))
        {
            failure.help("a key with spaces or signs needs quotes, as in \"rook + king\" = 2")
        } else if let Some((_, value)) = line.split_once('=')
            && value.contains("..")
            && !value.contains(['"', '\''])
        {
            failure.help(format!("a range needs quotes: write \"{}\"", value.trim()))
        } else if error.message().contains("must be quoted") {
            failure.help(format!("write \"{}\"", &*typed))
        } else if key.is_none() && line.contains(':') {
            failure.help("puzzle files are TOML: write key = value")
        } else {
            failure
        }
    }
}

/// The items of a list; a single value is a list of one.
fn items(value: &Spanned<Value>) -> &[Spanned<Value>] {
    match value.get_ref() {
        Value::Word(_) => std::slice::from_ref(value),
        Value::List(items) => items,
    }
}
