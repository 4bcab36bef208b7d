//! A placement as a list of squares.

use standoff_core::{Puzzle, Square};

use crate::failure::Result;
use crate::read::given::{Given, Who};
use crate::read::values;
use crate::source::Text;

/// Reads `a1 b5`, `Qa1 Nc2`, or `queen=a1,b5 knight=c2`.
pub(super) fn read(text: &Text, puzzle: &Puzzle) -> Result<Vec<Given>> {
    let mut groups = Vec::new();
    let mut who = Who::Unsaid(text.place().clone());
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
    let is_black =
        |letter| puzzle.kinds().iter().any(|kind| kind.symbol() == letter && kind.side().is_some());
    let is_symbol = |letter: char| !letter.is_ascii_lowercase() || is_black(letter);
    match symbol.parse::<char>() {
        Ok(letter) if !is_on_board && is_symbol(letter) && rest.parse::<Square>().is_ok() => {
            let who = Who::Symbol(item.part(symbol).place().holds(letter));
            Ok(Given { who, squares: vec![values::square(&item.part(rest))?] })
        }
        _ => Ok(Given { who: who.clone(), squares: vec![values::square(item)?] }),
    }
}
