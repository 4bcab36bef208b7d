//! Lists of squares in which an item may be a whole set, such as `corners` or `a1:d4`.

use standoff_core::{Board, Error, Square, SquareSet};

use super::{suggest, values};
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

/// The items of a list. It means their union.
pub type Sets = Vec<Located<SquareSet>>;

/// Reads a list that is part of a flag, where an empty one is more likely a slip.
pub fn parse_some(text: &Text) -> Result<Sets> {
    let sets = Some(parse(text)?).filter(|sets| !sets.is_empty());
    sets.ok_or_else(|| {
        text.error("the squares are missing here").help("name some, such as a1,b2 or dark")
    })
}

/// Reads a list. The word `not` belongs to the item after it.
pub fn parse(text: &Text) -> Result<Sets> {
    let (mut sets, mut is_negated) = (Vec::new(), false);
    for item in values::items(text) {
        if item.eq_ignore_ascii_case("not") {
            is_negated = !is_negated;
            continue;
        }
        let set = item.parse().map_err(|_| unknown(&item))?;
        let set = if std::mem::take(&mut is_negated) { SquareSet::Not(Box::new(set)) } else { set };
        sets.push(item.place().holds(set));
    }
    if is_negated {
        return Err(text.error("`not` needs a set after it").help("for example, `not corners`"));
    }
    Ok(sets)
}

fn unknown(item: &Text) -> Failure {
    let corner = item.split(':').find_map(|corner| values::square(&item.part(corner)).err());
    match corner.filter(|_| item.contains(|c: char| c.is_ascii_digit() || c == ':')) {
        Some(failure) if item.contains('-') || item.contains("..") => {
            failure.help("a rectangle is written as `a1:d4`")
        }
        Some(failure) => failure,
        None => {
            let words = values::words(SquareSet::NAMED);
            let advice = suggest::advice(item, &Vec::from_iter(words.iter().map(String::as_str)));
            item.error(format!("{} is not a square, and no set has that name", item.quoted()))
                .help(advice)
        }
    }
}

/// Single squares as such a list.
pub(super) fn of_squares(squares: Vec<Located<Square>>) -> Sets {
    squares.into_iter().map(|square| square.place.holds(SquareSet::One(square.value))).collect()
}

/// The squares of a list on a board. Those that come only from sets must pass `keeps`.
pub(super) fn on(
    sets: &Sets,
    board: &Board,
    keeps: impl Fn(Square) -> bool,
) -> Result<Vec<Square>> {
    let mut squares = Vec::new();
    for Located { value: set, place } in sets {
        let own = set.on(board).map_err(|error| match error {
            Error::OffBoard { square, .. } => {
                let nearest = board.nearest(square);
                Failure::from(error)
                    .at(place)
                    .help(format!("the nearest square on the board is `{nearest}`"))
            }
            error => Failure::from(error).at(place),
        })?;
        squares.extend(
            own.into_iter().filter(|&square| matches!(set, SquareSet::One(_)) || keeps(square)),
        );
    }
    Ok(squares)
}

/// The items in their usual spelling, if any is more than one square, and so may differ from board to board.
pub(crate) fn spelled(sets: &Sets) -> Option<Vec<String>> {
    let has_set = sets.iter().any(|set| !matches!(set.value, SquareSet::One(_)));
    has_set.then(|| sets.iter().map(|set| set.value.to_string()).collect())
}
