#![doc = include_str!("../README.md")]

use standoff_core::{Kind, Placement, Puzzle};
pub use standoff_text::Failure;
use standoff_text::{read, source, write};

/// Reads the contents of a puzzle file, however an editor saved it, or those of a screenshot.
pub fn read_puzzle(contents: impl AsRef<[u8]>) -> Result<Puzzle, Failure> {
    read::several::read_one("puzzle", contents.as_ref())?.puzzle()
}

/// Reads an attempt at a puzzle: a FEN, a grid, or squares such as `a2 b4` or `king=a1 rook=b3`.
pub fn read_placement(text: &str, puzzle: &Puzzle) -> Result<Placement, Failure> {
    read::attempt::parse(&source::Text::new("placement", text), puzzle, &read::Catalogue::default())
}

/// The first field of a FEN, with `x` for a hole and `#` for a wall. Only a rectangle has a FEN, so on
/// another board it is empty.
pub fn to_fen(placement: &Placement) -> String {
    write::to_line(|out| write::fen::write(out, placement))
}

/// A JSON object with the squares of each kind, by the kind's name.
pub fn to_json(placement: &Placement) -> String {
    write::to_line(|out| write::json::write(out, &write::json::Pieces(placement)))
}

/// A puzzle file for the puzzle, unless the name of some piece does not tell its moves.
pub fn to_toml(puzzle: &Puzzle) -> Option<String> {
    let text = write::keys::Keys::of(puzzle).to_string();
    let is_alike = |(ours, read): (&Kind, &Kind)| {
        let moves = ours.piece().moves().zip(read.piece().moves());
        ours.side() == read.side() && moves.is_some_and(|(a, b)| a.are_alike(&b, puzzle.board()))
    };
    let read = read_puzzle(&text).ok().filter(|read| read.kinds().len() == puzzle.kinds().len())?;
    puzzle.kinds().iter().zip(read.kinds()).all(is_alike).then_some(text)
}

/// The address of a Queens or Star Battle puzzle on puzz.link, if regions and stars are all it has,
/// and each region is in one part.
pub fn to_url(puzzle: &Puzzle) -> Option<String> {
    let regions = |puzzle: &Puzzle| puzzle.board().regions().len();
    let is_faithful =
        |address: &String| read_puzzle(address).is_ok_and(|read| regions(&read) == regions(puzzle));
    write::puzzlink::address(puzzle).filter(is_faithful)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_only_given_for_the_puzzle_that_it_holds() {
        let address = |text: &str| to_url(&read_puzzle(text).unwrap());
        let file = "board.regions = 'AABB/AABB/CCDD/CCDD'\nrules.stars = 1\n";
        assert_eq!(address(file).unwrap(), "https://puzz.link/p?starbattle/4/4/1/94g1s0");
        for other in [
            &file.replace("CCDD'", "CCDA'"),
            &format!("{file}define.star.moves = 'W'"),
            "board = 4\nrules.stars = 1",
        ] {
            assert_eq!(address(other), None, "{other}");
        }
    }
}
