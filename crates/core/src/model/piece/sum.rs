//! Reading moves from names and Betza terms that are joined by `+`.

use std::ops::Range;
use std::str::FromStr;

use super::betza::{self, refusal};
use super::{Moves, Standard};
use crate::model::{Error, Result};

impl Moves {
    /// Reads moves as [`str::parse`] does, but asks `defined` first for each of the parts.
    pub fn parse_with(text: &str, mut defined: impl FnMut(&str) -> Option<Self>) -> Result<Self> {
        let (mut moves, mut has_terms) = (Self::none(), false);
        for span in spans(text) {
            let part = &text[span.clone()];
            let named = defined(part).or_else(|| Some(Standard::named(part)?.as_moves().clone()));
            has_terms |= named.is_none();
            match named {
                Some(named) => moves.add_all(named),
                None => betza::read(text, span, &mut moves)?,
            }
        }
        if moves.are_none() && has_terms {
            let reason = "`m` moves without capturing, so this piece attacks nothing";
            return Err(refusal(text, 0..text.len(), reason.into()));
        }
        Ok(moves)
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_with(text, |_| None)
    }
}

fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split('+').scan(0, |offset, part| {
        let start = *offset + part.len() - part.trim_start().len();
        *offset += part.len() + 1;
        Some(start..start + part.trim().len())
    })
}
