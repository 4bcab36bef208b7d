//! A puzzle as the user described it, whether by file or by flags.

use standoff_core::Amount;

use super::size::Sizes;
use super::source::{Located, Text};
use super::values;
use crate::failure::Result;

/// The keys of a puzzle, each read but not yet checked against the others.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// The puzzle's title.
    pub name: Option<String>,
    /// Free text about it.
    pub description: Option<String>,
    /// The size that was stated.
    pub size: Option<Located<Sizes>>,
    /// The kinds and their amounts; empty for the default.
    pub pieces: Vec<Entry>,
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
                .help("repeat the flag, as in -p king=2 -p rook=1"));
        }
        Ok(Self { piece: text.part(piece.trim()), amount: values::amount(&text.part(amount))? })
    }
}
