//! Pieces that a user puts on squares, before it is known which kind is meant.

use standoff_core::Square;

use super::values;
use crate::failure::Result;
use crate::source::{Located, Place, Text};

/// Pieces of one kind on their squares.
#[derive(Clone, Debug)]
pub struct Given {
    /// The kind.
    pub who: Who,
    /// Where they stand.
    pub squares: Vec<Located<Square>>,
}

/// How the user referred to one of the puzzle's kinds.
#[derive(Clone, Debug)]
pub enum Who {
    /// By a name, or by its moves.
    Name(Text),
    /// By a symbol or chess glyph.
    Symbol(Located<char>),
    /// Not at all, in this list of squares. That will do where there is one kind.
    Unsaid(Place),
}

impl Who {
    /// Where the user said it.
    pub(super) fn place(&self) -> &Place {
        match self {
            Self::Name(name) => name.place(),
            Self::Symbol(symbol) => &symbol.place,
            Self::Unsaid(place) => place,
        }
    }
}

impl Given {
    /// Reads `queen=b4,d5`, or `b4,d5`.
    pub fn parse(text: &Text) -> Result<Self> {
        let (who, squares) = match text.split_once('=') {
            Some((name, squares)) => (Who::Name(text.part(name.trim())), text.part(squares)),
            None => (Who::Unsaid(text.place().clone()), text.clone()),
        };
        Ok(Self { who, squares: values::squares(&squares)? })
    }
}
