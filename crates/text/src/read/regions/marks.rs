//! A second grid, of marks, below the grid of regions.

use super::Grid;

/// In a grid of marks: an empty square, a piece, and what else players note.
const EMPTY: [&str; 7] = [".", "_", "-", "·", "□", "⬜", "⬛"];
const PIECES: [&str; 9] = ["Q", "q", "S", "*", "★", "♛", "♕", "👑", "⭐"];
const OTHER_MARKS: [&str; 9] = ["x", "X", "×", "0", "1", "o", "O", "+", "#"];

pub(super) fn is_mark(label: &str) -> bool {
    EMPTY.iter().chain(&PIECES).chain(&OTHER_MARKS).any(|&mark| mark == label)
}

/// The grid with these rows of marks, if their meaning is plain. A whole solution only tells the
/// stars, as givens would hide any other. Fewer pieces, among empty squares, are givens.
pub(super) fn add(grid: &Grid, rows: &[&[&str]]) -> Option<Grid> {
    let marks = Grid::of_rows(rows).filter(|marks| marks.size == grid.size)?;
    let labels = Vec::from_iter(marks.labels.iter().map(String::as_str));
    let in_each_row = |piece: &&str| {
        let in_rows =
            Vec::from_iter(rows.iter().map(|row| row.iter().filter(|it| it == &piece).count()));
        let is_solution = (1..rows[0].len().div_ceil(2)).contains(&in_rows[0])
            && in_rows.iter().all(|&it| it == in_rows[0]);
        is_solution.then_some(in_rows[0] as u32)
    };
    if !labels.iter().all(|label| is_mark(label)) || rows.iter().any(|row| row.contains(&"#")) {
        return None;
    }
    if let Some(stars) =
        labels.iter().filter(|label| !EMPTY.contains(label)).filter_map(in_each_row).min()
    {
        let note = "the solution below the grid was left out";
        return Some(grid.clone().with_stars(Some(stars)).with_note(Some(note)));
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
