//! What can be asked. `web/types.d.ts` has the same shapes, and those of the answers.

use serde::Deserialize;
use standoff_core::{Placement, Square};
use standoff_text::failure::Result;
use standoff_text::question::Subject;
use standoff_text::read::description::Description;
use standoff_text::read::{decode, several};
use standoff_text::write::keys::Keys;
use standoff_text::write::position;

/// What messages call the text of a puzzle.
pub const SOURCE: &str = "the puzzle";

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Request {
    /// The examples, the built-in pieces, and the words that keys take.
    Catalogue,
    /// The text of a file, whose bytes are in base 64.
    Open {
        name: String,
        bytes: String,
    },
    /// What a puzzle's text means.
    Read {
        puzzle: Source,
    },
    /// The same for keys, with the text that they make.
    Write {
        keys: Keys,
    },
    Count {
        puzzle: Source,
        distinct: bool,
        by_square: bool,
    },
    Solve {
        puzzle: Source,
        distinct: bool,
        nth: Option<String>,
        seed: Option<u64>,
    },
    /// What some pieces attack, and then their faults.
    Position {
        puzzle: Source,
        marks: Marks,
    },
    /// A solution that agrees with the marks, and then how many do.
    Complete {
        puzzle: Source,
        marks: Marks,
    },
    Hint {
        puzzle: Source,
        marks: Marks,
    },
    /// With `suggest`, several solutions are followed by a search for a change that leaves one.
    Check {
        puzzle: Source,
        suggest: bool,
    },
    Grade {
        puzzle: Source,
    },
    Generate {
        puzzle: Source,
        grade: Option<String>,
        seed: u64,
    },
    /// The steps of the search after the first `from`, up to number `to`.
    Trace {
        puzzle: Source,
        from: u64,
        to: u64,
    },
    /// A row for each piece on the puzzle's board; and for a range, a chart at the end.
    Compare {
        puzzle: Source,
        pieces: Vec<String>,
    },
    /// The marks, or with `heat` the count of each square, as a file in base 64.
    Picture {
        puzzle: Source,
        marks: Marks,
        heat: bool,
        distinct: bool,
        format: PictureFormat,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PictureFormat {
    Svg,
    Png,
    Pdf,
}

/// A puzzle in any form that the command reads.
#[derive(Deserialize)]
pub struct Source(pub String);

impl Source {
    pub fn describe(&self) -> Result<Description> {
        several::parse_one(&decode::decode(SOURCE, self.0.as_bytes())?)
    }

    pub fn subject(&self) -> Result<Subject> {
        Subject::new(self.describe()?)
    }
}

/// A player's pieces, each with the number of its kind, and crosses.
#[derive(Deserialize)]
pub struct Marks {
    pieces: Vec<(usize, String)>,
    crosses: Vec<String>,
}

impl Marks {
    /// With the givens, which go before any other piece on their squares.
    pub fn placed(&self, subject: &Subject) -> Result<Placement> {
        let mut pieces = Vec::from_iter(position::given_pieces(&subject.puzzle));
        let givens: std::collections::HashSet<Square> =
            pieces.iter().map(|piece| piece.1).collect();
        for (kind, square) in &self.pieces {
            pieces
                .extend(Some((*kind, square.parse()?)).filter(|piece| !givens.contains(&piece.1)));
        }
        Ok(Placement::new(&subject.puzzle, pieces)?)
    }

    pub fn excluded(&self) -> Result<Vec<Square>> {
        self.crosses.iter().map(|square| Ok(square.parse()?)).collect()
    }
}
