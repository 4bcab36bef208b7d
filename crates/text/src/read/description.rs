//! A puzzle as the user described it, whether by file or by flags.

use std::sync::{Arc, OnceLock};

use standoff_core::{Amount, Shape, Square, Wrap, same_name};

use super::catalogue::Catalogue;
use super::clue::Clue;
use super::document::Value;
use super::given::Given;
use super::groups::GroupEntry;
use super::inferred::Inferred;
use super::of_kind::OfKind;
use super::picture::Picture;
use super::regions::Regions;
use super::rules::{Key, Rules};
use super::sets::{self, Sets};
use super::size::Size;
use super::sizes::Sizes;
use super::values;
use super::weights::Weights;
use crate::failure::Result;
use crate::source::{Located, Text};

/// The keys of a puzzle, each read but not yet checked against the others.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// The puzzle's title.
    pub name: Option<String>,
    /// Free text about it.
    pub description: Option<String>,
    /// The size that was stated.
    pub size: Option<Located<Sizes>>,
    /// The shape that was stated.
    pub shape: Option<Shape>,
    /// The kinds and their amounts; empty for the default.
    pub pieces: Vec<Entry>,
    /// The size of the layout or FEN.
    pub drawn_size: Option<Located<Size>>,
    /// Which edges are joined.
    pub wrap: Option<Wrap>,
    /// Squares that attacks pass over.
    pub holes: Sets,
    /// Squares that end a ride.
    pub walls: Sets,
    /// Walls with a number.
    pub clues: Vec<Clue>,
    /// What each square is worth.
    pub weights: Option<Weights>,
    /// What some kinds are worth.
    pub values: Vec<OfKind<i32>>,
    /// The only squares on which some kinds may stand.
    pub only: Vec<OfKind<Sets>>,
    /// Squares that hold so many pieces.
    pub groups: Vec<GroupEntry>,
    /// The pieces that it can name: its own, and the built-in ones.
    pub catalogue: Arc<Catalogue>,
    /// The pieces that are already placed.
    pub given: Vec<Given>,
    /// The text of the regions, with its readings.
    pub regions: Option<Regions>,
    /// Whether the regions came with no rule, so that they mean stars whatever rule a flag adds.
    pub(super) is_bare_grid: bool,
    /// Whether stars that come with the regions go before `rules.stars`.
    pub(super) prefers_stars_of_regions: bool,
    /// The rules that were stated.
    pub rules: Rules,
    /// The marks of a player, if the puzzle came from a screenshot. They are no part of the puzzle.
    pub played: Option<Played>,
    /// What flags have replaced of the file.
    pub notes: Vec<String>,
    /// The stars of a grid that does not state them, once they have been sought. Clones share it.
    pub(super) inferred: Arc<OnceLock<Inferred>>,
}

/// What a player has put on a board with one kind of piece.
#[derive(Clone, Debug, Default)]
pub struct Played {
    /// The squares with a piece, in order.
    pub pieces: Vec<Square>,
    /// The squares that are crossed out, in order.
    pub crosses: Vec<Square>,
}

/// A line of `[pieces]`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// What the piece was called.
    pub piece: Text,
    /// How many there are.
    pub amount: Located<Amount>,
}

impl Entry {
    /// Reads `queen=8`, or `queen` for n of them.
    pub fn parse(text: &Text) -> Result<Self> {
        let Some((piece, amount)) = text.split_once('=') else {
            return Ok(Self { piece: text.trimmed(), amount: text.place().holds(Amount::Side) });
        };
        if amount.contains('=') {
            return Err(text
                .error("this names several kinds of piece")
                .help("give each by itself, as in <option piece=king=2> <option piece=rook=1>"));
        }
        Ok(Self { piece: text.part(piece.trim()), amount: values::amount(&text.part(amount))? })
    }
}

impl Description {
    /// Takes the size, holes, walls and givens from a picture. A list may add what the picture does
    /// not show, but where both speak it is not clear which is meant.
    pub fn set_picture(&mut self, picture: Picture) -> Result<()> {
        let place = picture.size.place.clone();
        if self.drawn_size.replace(picture.size).is_some() {
            return Err(place
                .error("the board has both a `layout` and a `fen`")
                .help("keep one or the other"));
        }
        let twice = |key| {
            place
                .error(format!("this picture shows {key}, and the file lists them as well"))
                .help("keep one or the other")
        };
        fill(&mut self.holes, sets::of_squares(picture.holes)).ok_or_else(|| twice("holes"))?;
        fill(&mut self.walls, sets::of_squares(picture.walls)).ok_or_else(|| twice("walls"))?;
        fill(&mut self.clues, picture.clues).ok_or_else(|| twice("clues"))?;
        fill(&mut self.given, picture.pieces).ok_or_else(|| twice("given pieces"))
    }

    /// Replaces the regions, and the stars too if the text tells them.
    pub fn replace_regions(&mut self, regions: Regions) {
        self.rules.stars = self.stated_stars();
        (self.is_bare_grid, self.prefers_stars_of_regions) = (self.rules.are_absent(), true);
        (self.regions, self.inferred) = (Some(regions), Arc::default());
    }

    /// Whether it states nothing that binds a solution but the size and `stars`, if those.
    pub fn has_only_size_and_stars(&self) -> bool {
        let Self { pieces, drawn_size, wrap, holes, walls, given, regions, rules, .. } = self;
        let is_star =
            |entry: &Entry| same_name(&entry.piece, "star") && entry.amount.value == Amount::Any;
        pieces.iter().all(is_star)
            && (holes.is_empty() && walls.is_empty() && given.is_empty())
            && (drawn_size.is_none() && regions.is_none() && wrap.unwrap_or_default() == Wrap::None)
            && (self.clues.is_empty() && self.only.is_empty() && self.groups.is_empty())
            && self.shape.unwrap_or_default() == Shape::Rectangle
            && (self.weights.is_none() && self.values.is_empty())
            && Rules { stars: None, ..rules.clone() }.are_absent()
    }

    /// Replaces a rule with the values of its flag, if there are any.
    pub fn replace_rule(&mut self, key: &Key, words: &[Text]) -> Result<()> {
        let Some(value) = Value::of_flag(words) else { return Ok(()) };
        // Stars from a flag go before any others, wherever those came from.
        self.prefers_stars_of_regions &= key.name != "stars";
        (key.read)(&mut self.rules, &value)
    }
}

/// Fails if both have something.
fn fill<T>(listed: &mut Vec<T>, drawn: Vec<T>) -> Option<()> {
    (listed.is_empty() || drawn.is_empty()).then(|| listed.extend(drawn))
}
