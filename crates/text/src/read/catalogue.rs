//! Finds the piece that a user means: by a defined name, by a built-in one, or by its moves.

use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use standoff_core::{
    Error, Fairy, Kind, Moves, Piece, Puzzle, Side, Standard, name_stem, same_name,
};

use super::given::Who;
use super::suggest;
use crate::failure::{Failure, Result};
use crate::phrase::Phrase;
use crate::sides;
use crate::source::{Located, Text};
use crate::wording::either;

/// Bounds the depth of definitions that build on each other.
const MOST_DEFINITIONS: usize = 500;

/// A `[define.NAME]` table.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The NAME.
    pub name: Text,
    /// Names and Betza terms.
    pub moves: Text,
    /// Its character on a board.
    pub symbol: Option<Located<char>>,
    /// Its side, if it has one.
    pub side: Option<Side>,
}

/// The pieces that a puzzle can name.
#[derive(Clone, Default)]
pub struct Catalogue {
    /// Pieces from a program, which have no moves to be defined by.
    own: Vec<Arc<dyn Piece>>,
    /// The pieces that the puzzle defines.
    pub definitions: Vec<Definition>,
    /// The places of the definitions, by the stems of their names.
    by_stem: HashMap<String, Vec<usize>>,
    /// For each definition, once it is resolved.
    moves: Vec<Option<Moves>>,
}

impl fmt::Debug for Catalogue {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Catalogue").field("definitions", &self.definitions).finish_non_exhaustive()
    }
}

impl Catalogue {
    /// Checks every definition, used or not.
    pub fn new(definitions: &[Definition]) -> Result<Self> {
        if let Some(excess) = definitions.get(MOST_DEFINITIONS) {
            let message =
                format!("the file defines more pieces than the limit of {MOST_DEFINITIONS}");
            return Err(Failure::limit(message).at(excess.name.place()));
        }
        let mut by_stem = HashMap::<_, Vec<_>>::new();
        for (index, definition) in definitions.iter().enumerate() {
            by_stem.entry(name_stem(&definition.name)).or_default().push(index);
        }
        let moves = vec![None; definitions.len()];
        let mut catalogue =
            Self { own: Vec::new(), definitions: definitions.to_vec(), by_stem, moves };
        for (index, Definition { name, .. }) in definitions.iter().enumerate() {
            if name.is_empty() || name.contains(['+', '=']) {
                return Err(name.error("the name of a piece cannot be empty, or hold `+` or `=`"));
            }
            if catalogue.position(name) != Some(index) {
                return Err(defined_twice(name).help("names ignore letter case and plurals"));
            }
            catalogue.resolve(index, &mut Vec::new())?;
        }
        Ok(catalogue)
    }

    /// The same with a program's own pieces. Each goes by exactly its name, and is no part of a sum or
    /// of a name with a side.
    pub fn with_own(&self, own: Vec<Arc<dyn Piece>>) -> Result<Self> {
        match own.iter().find_map(|piece| self.position(piece.name())) {
            Some(index) => Err(defined_twice(&self.definitions[index].name)),
            None => Ok(Self { own, ..self.clone() }),
        }
    }

    pub(super) fn stated_symbol(&self, name: &str) -> Option<&Located<char>> {
        self.definitions.iter().find(|definition| &*definition.name == name)?.symbol.as_ref()
    }

    fn own(&self, name: &str) -> Option<&Arc<dyn Piece>> {
        self.own.iter().find(|piece| piece.name() == name.trim())
    }

    /// The piece that `text` names or spells out.
    pub fn piece(&self, text: &Text) -> Result<Arc<dyn Piece>> {
        self.own(text).cloned().map_or_else(|| self.piece_with_moves(text), Ok)
    }

    fn piece_with_moves(&self, text: &Text) -> Result<Arc<dyn Piece>> {
        let text = text.trimmed();
        if let Some(index) = self.position(&text) {
            let Definition { name, symbol, side, .. } = &self.definitions[index];
            let piece = side
                .iter()
                .copied()
                .fold(Fairy::new(name.to_string(), self.parse(name)?), Fairy::with_side);
            return Ok(Arc::new(
                symbol.iter().fold(piece, |piece, symbol| piece.with_symbol(symbol.value)),
            ));
        }
        if let Some((side, rest)) = sides::split(&text) {
            if sides::split(rest).is_some() && self.position(rest).is_none() {
                return Err(text.error("a piece has only one side"));
            }
            return Ok(Arc::new(side.of(self.piece_with_moves(&text.part(rest))?)));
        }
        match Standard::named(&text) {
            Some(piece) => Ok(Arc::new(piece)),
            None => Ok(Arc::new(Fairy::new(text.to_string(), self.parse(&text)?))),
        }
    }

    /// The index of the puzzle's kind that `who` refers to.
    pub fn kind(&self, who: &Who, puzzle: &Puzzle) -> Result<usize> {
        let kinds = puzzle.kinds();
        let listed =
            || either(kinds.iter().map(|kind| format!("{} ({})", kind.name(), kind.symbol())));
        match who {
            // A piece from Rust has a name that no catalogue knows.
            Who::Name(name) if let Some(kind) = kinds.iter().position(|k| k.name() == &**name) => {
                Ok(kind)
            }
            Who::Name(name) => self.called(self.piece(name)?.name(), kinds).ok_or_else(|| {
                name.error(format!("{} is not among the puzzle's pieces", name.quoted()))
                    .help(format!("expected {}", listed()))
            }),
            Who::Symbol(Located { value, place }) => {
                self.drawn_as(*value, kinds).ok_or_else(|| {
                    place
                        .error(format!("`{value}` is not the symbol of any of the puzzle's pieces"))
                        .help(format!(
                            "expected {}; `.` is empty, `x` a hole and `#` a wall",
                            listed()
                        ))
                })
            }
            Who::Unsaid(_) if kinds.len() == 1 => Ok(0),
            Who::Unsaid(squares) => Err(squares
                .error("the puzzle has several kinds of piece, so say which stands here")
                .help(format!("write PIECE=SQUARES, with {}", listed()))),
        }
    }

    fn called(&self, name: &str, kinds: &[Kind]) -> Option<usize> {
        let spelling = self.spelling(name);
        let exact = kinds.iter().position(|kind| kind.name() == name);
        // Everyone calls the pieces of the daily puzzle queens.
        let is_daily = name == "queen" && matches!(kinds, [only] if only.name() == "star");
        exact
            .or_else(|| kinds.iter().position(|kind| self.spelling(kind.name()) == spelling))
            .or(is_daily.then_some(0))
    }

    fn drawn_as(&self, symbol: char, kinds: &[Kind]) -> Option<usize> {
        let glyph = match symbol {
            '★' | '☆' | '⭐' => Some(Standard::Star),
            '👑' => Some(Standard::Queen),
            'Q' | 'q' if kinds.len() == 1 && kinds[0].name() == "star" => Some(Standard::Star),
            glyph => Standard::named(&glyph.to_string()).filter(|_| !glyph.is_ascii()),
        };
        let side = if ('♔'..='♙').contains(&symbol) { Side::White } else { Side::Black };
        let is_drawn = |kind: &Kind| {
            glyph.is_some()
                && kind.side() == Some(side)
                && sides::chess_piece(kind.piece()) == glyph
        };
        let drawn = |symbol: char| kinds.iter().position(|kind| kind.symbol() == symbol);
        // Where there is only one kind, people write its initial: `k` for a knight.
        let initial = symbol.to_ascii_lowercase();
        let is_initial = kinds.len() == 1
            && kinds[0].side().is_none()
            && kinds[0].name().to_lowercase().starts_with(initial);
        // Case and colour mean nothing for a kind without a side.
        drawn(symbol)
            .or_else(|| drawn(symbol.to_ascii_uppercase()).filter(|&it| kinds[it].side().is_none()))
            .or_else(|| kinds.iter().position(is_drawn))
            .or_else(|| self.called(glyph?.name(), kinds))
            .or(is_initial.then_some(0))
    }

    /// What all the ways to type one name or sum have in common: `Rook+Kings` is `rook + king`.
    pub fn spelling(&self, name: &str) -> Vec<String> {
        if self.own(name).is_some() {
            return vec![name.into()];
        }
        let main_name = |part: &str| match (self.position(part), Standard::named(part)) {
            (Some(index), _) => self.definitions[index].name.to_string(),
            (None, Some(piece)) => piece.name().to_owned(),
            (None, None) => part.replace(' ', ""),
        };
        match sides::split(name).filter(|_| self.position(name).is_none()) {
            Some((side, rest)) => {
                [format!("{side}-")].into_iter().chain(parts(rest).map(main_name)).collect()
            }
            None => parts(name).map(main_name).collect(),
        }
    }

    fn position(&self, name: &str) -> Option<usize> {
        let mut alike = self.by_stem.get(&name_stem(name))?.iter().copied();
        alike.find(|&index| same_name(&self.definitions[index].name, name))
    }

    /// Works out the moves of a definition, after those that it builds on. `waiting` holds the
    /// definitions that need it.
    fn resolve(&mut self, index: usize, waiting: &mut Vec<usize>) -> Result<()> {
        if self.moves[index].is_some() {
            return Ok(());
        }
        let moves = self.definitions[index].moves.clone();
        waiting.push(index);
        for part in parts(&moves) {
            let Some(needed) = self.position(part) else { continue };
            if waiting.contains(&needed) {
                let part = moves.part(part);
                let failure =
                    part.error(format!("the piece {} is defined by itself", part.quoted()));
                return Err(match Standard::named(&part) {
                    Some(_) => failure.help(
                        "a definition hides the built-in piece of its name, so give yours another",
                    ),
                    None => failure,
                });
            }
            self.resolve(needed, waiting)?;
        }
        waiting.pop();
        self.moves[index] = Some(self.parse(&moves)?);
        Ok(())
    }

    fn parse(&self, text: &Text) -> Result<Moves> {
        let defined = |name: &str| self.moves[self.position(name)?].clone();
        Moves::parse_with(text, defined).map_err(|error| {
            let failure = Failure::from(error.clone());
            match error {
                Error::UnknownPiece { span, .. } => {
                    let (name, usual) =
                        (text.slice(span), "<ask pieces> lists the built-in names".into());
                    failure
                        .at(name.place())
                        .help(self.suggestion(&name).map_or(usual, Phrase::from))
                }
                Error::BadMoves { span, .. } => failure.at(text.slice(span).place()),
                _ => failure.at(text.place()),
            }
        })
    }

    fn suggestion(&self, typed: &str) -> Option<String> {
        if let Some((side, _)) = sides::split(typed) {
            return Some(format!(
                "a side is that of the whole piece: write `{side}-` once, at the start"
            ));
        }
        if let Some((word, name)) = typed.split_once(['-', ' ', '_'])
            && let Some(side) = suggest::nearest(word, ["white", "black"])
            && Standard::named(name).is_some()
        {
            return Some(format!("did you mean `{side}-{name}`?"));
        }
        let names = Standard::ALL
            .iter()
            .flat_map(|piece| piece.aliases().iter().copied().chain([piece.name()]));
        let defined = self.definitions.iter().map(|definition| &*definition.name);
        let nearest =
            suggest::usual_name(typed).or_else(|| suggest::nearest(typed, defined.chain(names)));
        nearest.map(|name| format!("did you mean `{name}`?"))
    }
}

/// The names and terms of a sum.
fn parts(moves: &str) -> impl Iterator<Item = &str> {
    moves.split('+').map(str::trim)
}

fn defined_twice(name: &Text) -> Failure {
    name.error(format!("the piece {} is defined twice", name.quoted()))
}
