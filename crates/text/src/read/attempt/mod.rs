//! Reads a user's own placement: a FEN, a grid, squares as `solve` prints them, or a rank for each file.

mod indices;
mod listed;
mod printed;

use standoff_core::{Error, Placement, Puzzle, Square};

use super::catalogue::Catalogue;
use super::fen;
use super::given::Given;
use super::picture::Picture;
use super::size::Size;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

/// Reads a placement for `puzzle`, which may break any of its rules.
pub fn parse(text: &Text, puzzle: &Puzzle, catalogue: &Catalogue) -> Result<Placement> {
    let text = &match text.contains('\r') {
        true => text.spelling(&text.replace("\r\n", "\n").replace('\r', "\n")),
        false => text.clone(),
    };
    let place = |groups: Result<Vec<Given>>| placement(text, &groups?, puzzle, catalogue);
    let as_fen = || place(fen::parse(text).and_then(|picture| drawn(picture, puzzle)));
    let as_list = || place(listed::read(text, puzzle));
    if !puzzle.board().is_rectangle() {
        let is_drawn =
            text.contains('/') || text.split_whitespace().any(|word| word.starts_with('.'));
        return match puzzle.board().require_rectangle("a picture or a FEN") {
            Err(error) if is_drawn => {
                Err(Failure::from(error).at(text.place()).help("list the squares, as in `a1 b3`"))
            }
            _ => as_list(),
        };
    }
    let own_form = if text.contains('.') {
        place(Picture::parse(text).and_then(|picture| drawn(picture, puzzle)))
    } else if text.contains('/') {
        as_fen()
    } else if puzzle.board().height() == 1 {
        // The FEN of one rank has no `/` to be known by.
        as_fen().or_else(|_| as_list())
    } else {
        as_list()
    };
    let Err(failure) = own_form else { return own_form };

    let as_grid = printed::read(text, puzzle).map(|grid| {
        let (size, pieces) = grid?;
        require_size(&size, puzzle).map(|()| pieces)
    });
    let attempts = indices::read(text, puzzle).into_iter().chain(as_grid).map(place);
    let (read, failures): (Vec<_>, Vec<_>) = attempts.partition(Result::is_ok);
    // Text with a square or a `.` in it was meant in one of our own forms, whose complaint stands.
    let is_own = text.contains(['.', '/', '='])
        || text.split_whitespace().any(|word| word.parse::<Square>().is_ok());
    read.into_iter().chain(failures.into_iter().filter(|_| !is_own)).next().unwrap_or(Err(failure))
}

fn placement(
    text: &Text,
    groups: &[Given],
    puzzle: &Puzzle,
    catalogue: &Catalogue,
) -> Result<Placement> {
    let mut pieces = Vec::new();
    for group in groups {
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

fn require_size(size: &Located<Size>, puzzle: &Puzzle) -> Result<()> {
    let board = puzzle.board();
    if Some([size.value.width, size.value.height]) == board.extent().as_rectangle() {
        return Ok(());
    }
    Err(size.place.error(format!("this picture is {}, but the board is {board}", size.value)))
}

fn drawn(picture: Picture, puzzle: &Puzzle) -> Result<Vec<Given>> {
    require_size(&picture.size, puzzle)?;
    let board = puzzle.board();
    // Players cross out the squares that they have ruled out, so an `x` may stand anywhere.
    let mut walls = picture.walls.iter().chain(picture.clues.iter().map(|clue| &clue.wall));
    match walls.find(|wall| board.is_usable(wall.value)) {
        Some(wall) => Err(wall.place.error(format!("the puzzle has no wall on {}", wall.value))),
        None => Ok(picture.pieces),
    }
}

/// The squares that a grid or a FEN crosses out, where the board has no hole.
pub fn crosses(text: &Text, puzzle: &Puzzle) -> Vec<Square> {
    let picture = if text.contains('/') { fen::parse(text) } else { Picture::parse(text) };
    let picture = picture.ok().filter(|picture| require_size(&picture.size, puzzle).is_ok());
    let holes = picture.into_iter().flat_map(|picture| picture.holes).map(|hole| hole.value);
    holes.filter(|&square| puzzle.board().is_usable(square)).collect()
}
