//! The small values that keys and flags share.

use std::fmt::Display;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;
use std::str::FromStr;

use standoff_core::{Amount, Square};

use super::suggest;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

/// How to write what [`range`] reads.
pub const A_RANGE: &str = "write a number, or a range such as \"0..1\"";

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

/// The value of a kind or the weight of a square, which may be below 0.
pub fn worth(text: &Text) -> Result<i32> {
    text.trim().replace(['−', '–'], "-").parse().map_err(|error: std::num::ParseIntError| {
        match error.kind() {
            IntErrorKind::PosOverflow | IntErrorKind::NegOverflow => Failure::limit(format!(
                "{} is past the limit of 1000000 for a value or weight",
                text.quoted()
            ))
            .at(text.place()),
            _ => text.error(format!("expected a whole number, not {}", text.quoted())),
        }
    })
}

/// How many pieces some squares hold.
pub fn amount_of_group(text: &Text) -> Result<Located<Amount>> {
    let advice = "write a number, a range such as \"0..2\", or `any` for no rule";
    match text.trim().parse::<Amount>() {
        Ok(Amount::Exactly(_))
            if let Err(failure) = number(text)
                && text.trim().parse::<u64>().is_ok() =>
        {
            Err(failure)
        }
        Ok(amount) if !amount.is_optimum() => Ok(text.place().holds(amount)),
        Err(error @ standoff_core::Error::EmptyRange { .. }) => {
            Err(Failure::from(error).at(text.place()))
        }
        _ => Err(text
            .error(format!("expected a whole number or a range, not {}", text.quoted()))
            .help(advice)),
    }
}

/// A number, or a range with both its ends: `2`, `0..1`, `2..` or `..2`.
pub fn range(text: &Text) -> Result<RangeInclusive<u32>> {
    let advise = |failure: Failure| failure.help(A_RANGE);
    let Some((least, most)) = text.split_once("..") else {
        return number(text).map(|number| number..=number).map_err(advise);
    };
    let end = |end: &str, absent| {
        if end.trim().is_empty() { Ok(absent) } else { number(&text.part(end)).map_err(advise) }
    };
    let (least, most) = (end(least, 0)?, end(most.strip_prefix('=').unwrap_or(most), u32::MAX)?);
    if least > most {
        return Err(text
            .error("this range is empty")
            .help(format!("did you mean `{most}..{least}`?")));
    }
    Ok(least..=most)
}

/// How many pieces of a kind there are.
pub fn amount(text: &Text) -> Result<Located<Amount>> {
    let amount = text.trim().parse().map_err(|error| Failure::from(error).at(text.place()))?;
    Ok(text.place().holds(amount))
}

/// Whether a rule holds.
pub fn boolean(text: &Text) -> Result<bool> {
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(text.error(format!("expected true or false, not {}", text.quoted()))),
    }
}

/// One of the words of an enum, in any case, with a space or `_` for its hyphens.
pub fn keyword<T: FromStr + Display>(all: &[T]) -> impl Fn(&Text) -> Result<T> {
    |text| {
        let word = text.trim().replace([' ', '_'], "-").replace(['ö', 'Ö'], "o");
        word.parse().map_err(|_| {
            let words = words(all);
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            text.error(format!("unknown word {}", text.quoted()))
                .help(suggest::advice(&word, &words))
        })
    }
}

/// The words that [`keyword`] takes.
pub fn words(all: &[impl Display]) -> Vec<String> {
    all.iter().map(ToString::to_string).collect()
}

/// The items of a list that is split by spaces, commas or semicolons.
pub fn items(text: &Text) -> impl Iterator<Item = Text> {
    text.split(separates).filter(|item| !item.is_empty()).map(|item| text.part(item))
}

/// Whether a character stands between the items of a list.
pub fn separates(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

/// A square in algebraic notation.
pub fn square(text: &Text) -> Result<Located<Square>> {
    let square = text.parse().map_err(|error| {
        let failure = Failure::from(error).at(text.place());
        let rank_end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0);
        match format!("{}{}", &text[rank_end..], &text[..rank_end]).parse::<Square>() {
            Ok(swapped) => failure.help(format!("did you mean `{swapped}`?")),
            Err(_) => failure,
        }
    })?;
    Ok(text.place().holds(square))
}

/// A list of squares.
pub fn squares(text: &Text) -> Result<Vec<Located<Square>>> {
    items(text).map(|item| square(&item)).collect()
}

/// An amount as the value of a key.
pub fn of_amount(amount: Amount) -> serde_json::Value {
    match amount {
        Amount::Exactly(number) if u32::try_from(number).is_ok() => number.into(),
        amount => amount.to_string().into(),
    }
}
