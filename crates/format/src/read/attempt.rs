//! Reads a user's own placement: a FEN, a layout, or squares as `solve` prints them.

use standoff_core::{Error, Placement, Puzzle, Square};

use super::catalogue::Catalogue;
use super::given::{Given, Who};
use super::picture::Picture;
use super::size::Size;
use super::{fen, values};
use crate::failure::{Failure, Result};
use crate::source::Text;

/// Reads a placement for `puzzle`, which may break any of its rules.
pub fn parse(text: &Text, puzzle: &Puzzle, catalogue: &Catalogue) -> Result<Placement> {
    let groups = if text.contains('.') {
        drawn(Picture::parse(text)?, puzzle)?
    } else if text.contains('/') {
        drawn(fen::parse(text)?, puzzle)?
    } else if puzzle.board().height() == 1 {
        // The FEN of one rank has no `/` to be known by.
        fen::parse(text)
            .and_then(|picture| drawn(picture, puzzle))
            .and_then(|groups| {
                groups.iter().try_for_each(|group| catalogue.kind(&group.who, puzzle).map(drop))?;
                Ok(groups)
            })
            .or_else(|_| listed(text, puzzle))?
    } else {
        listed(text, puzzle)?
    };
    let mut pieces = Vec::new();
    for group in &groups {
        let kind = catalogue.kind(&group.who, puzzle)?;
        pieces.extend(group.squares.iter().map(|square| (kind, square.value)));
    }
    Placement::new(puzzle, pieces).map_err(|error| {
        let mut squares = groups.iter().flat_map(|group| &group.squares);
        let mention = match &error {
            Error::OffBoard { square, .. } | Error::Occupied { square, .. } => {
                squares.rfind(|listed| listed.value == *square)
            }
            _ => None,
        };
        Failure::from(error).at(mention.map_or(text.place(), |listed| &listed.place))
    })
}

fn drawn(picture: Picture, puzzle: &Puzzle) -> Result<Vec<Given>> {
    let board = puzzle.board();
    if picture.size.value != (Size { width: board.width(), height: board.height() }) {
        return Err(picture
            .size
            .place
            .error(format!("this picture is {}, but the board is {board}", picture.size.value)));
    }
    // Players cross out the squares that they have ruled out, so an `x` may stand anywhere.
    match picture.walls.iter().find(|wall| board.is_usable(wall.value)) {
        Some(wall) => Err(wall.place.error(format!("the puzzle has no wall on {}", wall.value))),
        None => Ok(picture.pieces),
    }
}

/// Reads `a1 b5`, `Qa1 Nc2`, or `queen=a1,b5 knight=c2`.
fn listed(text: &Text, puzzle: &Puzzle) -> Result<Vec<Given>> {
    let mut groups = Vec::new();
    let mut who = Who::Unsaid(text.clone());
    let mut sections = text.split('=').peekable();
    while let Some(section) = sections.next() {
        let (squares, next_name) = match sections.peek() {
            Some(_) => split_off_name(section.trim_end(), puzzle),
            None => (section, &section[..0]),
        };
        for item in values::items(&text.part(squares)) {
            groups.push(piece(&item, &who, puzzle)?);
        }
        who = Who::Name(text.part(next_name));
    }
    Ok(groups)
}

/// Splits `a1,b5 knight` before the name, which has spaces of its own if it is `rook + king`.
fn split_off_name<'a>(section: &'a str, puzzle: &Puzzle) -> (&'a str, &'a str) {
    let before_kind = puzzle.kinds().iter().filter_map(|kind| section.strip_suffix(kind.name()));
    let before_kind =
        before_kind.filter(|before| before.is_empty() || before.ends_with(values::separates));
    let before = before_kind
        .min_by_key(|before| before.len())
        .unwrap_or_else(|| section.trim_end_matches(|c| !values::separates(c)));
    section.split_at(before.len())
}

/// Reads `a1`, or `Qa1` where that is no square of the board.
fn piece(item: &Text, who: &Who, puzzle: &Puzzle) -> Result<Given> {
    let is_on_board = item.parse::<Square>().is_ok_and(|square| puzzle.board().contains(square));
    let (symbol, rest) = item.split_at(item.ceil_char_boundary(1));
    match symbol.parse::<char>() {
        Ok(letter)
            if !is_on_board && !letter.is_ascii_lowercase() && rest.parse::<Square>().is_ok() =>
        {
            Ok(Given {
                who: Who::Symbol(item.part(symbol).place().holds(letter)),
                squares: vec![values::square(&item.part(rest))?],
            })
        }
        _ => Ok(Given { who: who.clone(), squares: vec![values::square(item)?] }),
    }
}
