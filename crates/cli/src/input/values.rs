//! The small values that keys and flags share.

use std::num::IntErrorKind;

use standoff_core::Amount;

use super::source::{Located, Text};
use crate::failure::{Failure, Result};

/// A whole number from 0.
pub fn number(text: &Text) -> Result<u32> {
    text.trim().parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => {
            Failure::limit(format!("{} is past the limit for a number", text.quoted()))
                .at(text.place())
        }
        _ => text.error(format!("expected a whole number, not {}", text.quoted())),
    })
}

/// How many pieces of a kind there are.
pub fn amount(text: &Text) -> Result<Located<Amount>> {
    let amount = text.trim().parse().map_err(|error| Failure::from(error).at(text.place()))?;
    if !matches!(amount, Amount::Exactly(_) | Amount::Side) {
        return Err(text.error(format!("the amount {} is not supported", text.quoted())));
    }
    Ok(text.place().holds(amount))
}
