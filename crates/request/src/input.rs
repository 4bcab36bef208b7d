//! What a question is about.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;
use standoff_core::{Placement, Square};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::description::Description;
use standoff_text::read::{attempt, several, values};
use standoff_text::source::Text;
use standoff_text::write::{Format, position};
use ts_rs::TS;

use crate::complaint::PUZZLE;
use crate::subject::Subject;

/// The part of a request that all questions share.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
#[ts(rename = "RequestInput")]
pub struct Input {
    /// The puzzle, in any form that the command reads.
    #[ts(as = "String")]
    pub puzzle: Puzzles,
    /// A player's pieces.
    pub placement: Option<Attempt>,
    /// The squares that a player has crossed out.
    pub excluded: Vec<Text>,
    /// Pictures and files for other programs come whole. For any other format the front end lays out the
    /// answers, which have their sentences with them unless the format is JSON.
    pub format: Format,
    /// Whether a second method must confirm the answer.
    pub verify: bool,
}

/// The puzzle of a request. Only a drawing and a comparison take several.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Puzzles {
    /// The text of one.
    Text(String),
    /// What the front end has read from its files, flags or keywords.
    #[serde(skip)]
    Read(Vec<Description>),
}

impl Default for Puzzles {
    fn default() -> Self {
        Self::Read(vec![Description::default()])
    }
}

impl From<Description> for Puzzles {
    fn from(only: Description) -> Self {
        Self::Read(vec![only])
    }
}

/// Reads the text of a puzzle that came in a request.
pub(crate) fn describe(text: &str) -> Result<Description> {
    several::read_one(PUZZLE, text.as_bytes())
}

/// Pieces that someone has placed.
#[derive(Clone, Deserialize, TS)]
#[serde(untagged)]
pub enum Attempt {
    /// What was clicked on a board, on which the givens already stood.
    Marks {
        /// Each with the number of its kind.
        pieces: Vec<(usize, String)>,
        /// The squares that are crossed out.
        crosses: Vec<Text>,
        /// The squares on which only the kind of that number is ruled out.
        #[serde(default)]
        barred: Vec<(usize, String)>,
    },
    /// A FEN, a grid or a list of squares, givens included.
    Text(Text),
    /// The same, already read.
    #[serde(skip)]
    Read(Placement),
}

impl Attempt {
    /// The pieces, on the board of this puzzle.
    pub fn read(&self, Subject { description, puzzle }: &Subject) -> Result<Placement> {
        let pieces: Vec<_> = match self {
            Self::Text(text) => return attempt::parse(text, puzzle, &description.catalogue),
            Self::Read(pieces) => {
                let of_kind = |kind| pieces.squares(kind).iter().map(move |&at| (kind, at));
                (0..pieces.puzzle().kinds().len()).flat_map(of_kind).collect()
            }
            Self::Marks { pieces, .. } => {
                let marks = pieces.iter().map(|(kind, at)| Ok((at.parse()?, *kind)));
                let mut marks: BTreeMap<Square, usize> = marks.collect::<Result<_>>()?;
                marks.extend(position::given_pieces(puzzle).map(|(kind, at)| (at, kind)));
                marks.into_iter().map(|(at, kind)| (kind, at)).collect()
            }
        };
        Ok(Placement::new(puzzle, pieces)?)
    }
}

impl Input {
    pub(crate) fn descriptions(&self) -> Result<Vec<Description>> {
        match &self.puzzle {
            Puzzles::Text(text) => Ok(vec![describe(text)?]),
            Puzzles::Read(descriptions) => Ok(descriptions.clone()),
        }
    }

    /// The one puzzle, on one board or on a range.
    pub(crate) fn description(&self) -> Result<Description> {
        let one = <[_; 1]>::try_from(self.descriptions()?).map(|[only]| only);
        one.map_err(|all| Failure::input(format!("this takes one puzzle, not {}", all.len())))
    }

    /// The one puzzle, on one board.
    pub(crate) fn subject(&self) -> Result<Subject> {
        Subject::new(self.description()?)
    }

    /// Fails if there is a placement, unless it is for just one puzzle.
    pub fn allow_placement(&self, puzzles: usize) -> Result<()> {
        match self.placement.is_some() && puzzles != 1 {
            true => Err(Failure::input(format!("a placement is for one puzzle, not {puzzles}"))),
            false => Ok(()),
        }
    }

    pub(crate) fn attempt(&self, subject: &Subject) -> Result<Option<Placement>> {
        self.placement.as_ref().map(|attempt| attempt.read(subject)).transpose()
    }

    /// The crosses that rule out one kind, each with its number.
    pub(crate) fn barred(&self) -> Result<Vec<(Option<usize>, Square)>> {
        let Some(Attempt::Marks { barred, .. }) = &self.placement else { return Ok(Vec::new()) };
        barred.iter().map(|(kind, square)| Ok((Some(*kind), square.parse()?))).collect()
    }

    /// A player's pieces, or else the givens, and the squares of the crosses. Each replaces those of a screenshot.
    pub(crate) fn position(&self, subject: &Subject) -> Result<(Placement, Vec<Square>)> {
        let (puzzle, board) = (&subject.puzzle, subject.puzzle.board());
        let (mut crosses, lists) = match &self.placement {
            Some(Attempt::Text(text)) => (attempt::crosses(text, puzzle), &[][..]),
            Some(Attempt::Marks { crosses, .. }) => (Vec::new(), &crosses[..]),
            _ => Default::default(),
        };
        let placed = match &self.placement {
            Some(Attempt::Text(text)) if text.trim().is_empty() => None,
            _ => self.attempt(subject)?,
        };
        for list in lists.iter().chain(&self.excluded).filter(|list| !list.trim().is_empty()) {
            for square in values::squares(list)? {
                if !board.contains(square.value) {
                    return Err(square
                        .place
                        .error(format!("{} is off the {board} board", square.value)));
                }
                crosses.push(square.value);
            }
        }
        let played = subject.description.played.clone().unwrap_or_default();
        if crosses.is_empty() && self.excluded.is_empty() {
            crosses = played.crosses;
        }
        let shown = played.pieces.into_iter().map(|square| (0, square));
        let shown = position::given_pieces(puzzle).chain(shown).collect::<BTreeSet<_>>();
        Ok((placed.map_or_else(|| Placement::new(puzzle, shown), Ok)?, crosses))
    }
}
