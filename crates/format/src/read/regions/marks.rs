//! A player's marks below a grid of regions.

use super::Grid;

/// In a grid of marks: an empty square, a piece, and what else players note.
const EMPTY: [&str; 7] = [".", "_", "-", "·", "□", "⬜", "⬛"];
const PIECES: [&str; 9] = ["Q", "q", "S", "*", "★", "♛", "♕", "👑", "⭐"];
const OTHER_MARKS: [&str; 9] = ["x", "X", "×", "0", "1", "o", "O", "+", "#"];

pub(super) fn is_mark(label: &str) -> bool {
    EMPTY.iter().chain(&PIECES).chain(&OTHER_MARKS).any(|&mark| mark == label)
}

/// Takes the pieces of a grid of marks as givens, if it shows nothing but those.
pub(super) fn add(mut grid: Grid, below: &[&[&str]]) -> Grid {
    if below.is_empty() {
        return grid;
    }
    let marks = Grid::of_rows(below).filter(|marks| {
        let others: Vec<_> =
            marks.labels().iter().filter(|label| !EMPTY.contains(&label.as_str())).collect();
        marks.size == grid.size
            && marks.labels().len() > others.len()
            && others.len() <= 1
            && others.iter().all(|label| PIECES.contains(&label.as_str()))
    });
    let Some(marks) = marks else {
        return grid
            .with_note(Some("what stands below the grid was left out; --given places pieces"));
    };
    let is_piece = |label: Option<&str>| label.is_some_and(|label| PIECES.contains(&label));
    grid.given = marks.squares().filter(|&(_, label)| is_piece(label)).map(|(at, _)| at).collect();
    grid
}
