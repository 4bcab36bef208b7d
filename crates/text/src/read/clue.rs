//! The numbered walls of Akari.

use standoff_core::Square;

use super::values;
use crate::failure::Result;
use crate::source::{Located, Text};

/// A wall with a number.
#[derive(Clone, Debug)]
pub struct Clue {
    /// Where it stands.
    pub wall: Located<Square>,
    /// How many pieces stand on the four squares beside it.
    pub pieces: u32,
}

impl Clue {
    /// Reads `c3=2`, or a list of such.
    pub fn parse(text: &Text) -> Result<Vec<Self>> {
        let clue = |item: Text| match item.split_once('=') {
            Some((wall, pieces)) => Self::new(&item.part(wall), &item.part(pieces)),
            None => {
                Err(item.error("this clue has no number").help("write SQUARE=NUMBER, as in c3=2"))
            }
        };
        values::items(text).map(clue).collect()
    }

    pub(super) fn new(wall: &Text, pieces: &Text) -> Result<Self> {
        match values::number(pieces)? {
            pieces @ ..=4 => Ok(Self { wall: values::square(wall)?, pieces }),
            _ => {
                Err(pieces.error("a clue counts the four squares beside it, so it is from 0 to 4"))
            }
        }
    }
}
