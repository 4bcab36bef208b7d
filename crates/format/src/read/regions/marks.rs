//! A second grid, of marks, below the grid of regions.

use super::Grid;

/// In a grid of marks: an empty square, a piece, and what else players note.
const EMPTY: [&str; 7] = [".", "_", "-", "·", "□", "⬜", "⬛"];
const PIECES: [&str; 9] = ["Q", "q", "S", "*", "★", "♛", "♕", "👑", "⭐"];
const OTHER_MARKS: [&str; 9] = ["x", "X", "×", "0", "1", "o", "O", "+", "#"];

pub(super) fn is_mark(label: &str) -> bool {
    EMPTY.iter().chain(&PIECES).chain(&OTHER_MARKS).any(|&mark| mark == label)
}

/// The grid with these rows of marks, if their meaning is plain. A whole solution is left out, as
/// givens would hide any other. Fewer pieces, among empty squares, are givens.
pub(super) fn add(grid: &Grid, rows: &[&[&str]]) -> Option<Grid> {
    let marks = Grid::of_rows(rows).filter(|marks| marks.size == grid.size)?;
    let labels = Vec::from_iter(marks.labels().iter().map(String::as_str));
    let is_solution = |piece: &&str| {
        let in_rows =
            Vec::from_iter(rows.iter().map(|row| row.iter().filter(|it| it == &piece).count()));
        (1..rows[0].len().div_ceil(2)).contains(&in_rows[0])
            && in_rows.iter().all(|&it| it == in_rows[0])
    };
    if !labels.iter().all(|label| is_mark(label)) || rows.iter().any(|row| row.contains(&"#")) {
        return None;
    }
    if labels.iter().filter(|label| !EMPTY.contains(label)).any(is_solution) {
        return Some(grid.clone().with_note(Some("the solution below the grid was left out")));
    }
    let (pieces, rest): (Vec<&str>, Vec<_>) =
        labels.iter().partition(|label| PIECES.contains(label));
    let is_plain =
        pieces.len() <= 1 && !rest.is_empty() && rest.iter().all(|it| EMPTY.contains(it));
    let given = marks.squares().filter(|(_, label)| label.is_some_and(|it| pieces.contains(&it)));
    let mut grid = grid.clone();
    grid.given = given.map(|(square, _)| square).collect();
    is_plain.then_some(grid)
}
