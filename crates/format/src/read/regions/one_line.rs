//! A whole grid on one line.

use super::{Grid, row};
use crate::read::size::Size;

/// Every way to take the line.
pub(super) fn read(line: &str) -> Vec<Grid> {
    let line = line.trim();
    if let Some(grid) = after_size(line) {
        return vec![grid];
    }
    let split = |separator: char| {
        let rows = line.split(separator).map(row::labels).filter(|row| !row.is_empty());
        line.contains(separator).then(|| Grid::of_rows(&rows.collect::<Vec<_>>()))?
    };
    let in_rows = ['/', '|', ';', ',', '\t', ' '].into_iter().filter_map(split);
    let in_rows = in_rows.filter(|grid| grid.is_square() && grid.size.width > 1);
    let flat = Grid::of_run(&row::labels(line)).filter(|_| !line.contains('/'));
    in_rows.chain(flat).collect()
}

/// `10x2.AAAB…`: the side and the stars, and then a flat run.
fn after_size(line: &str) -> Option<Grid> {
    let (prefix, run) = line.split_once('.')?;
    let (side, stars) = prefix.split_once(['x', 'X', '×'])?;
    let (side, stars): (u32, u32) = (side.parse().ok()?, stars.parse().ok()?);
    // More fields may follow, each after a full stop.
    let (run, rest) = run.split_once('.').unwrap_or((run, ""));
    let grid = Grid::of_run(&row::labels(run))
        .filter(|grid| grid.size == Size { width: side, height: side })?;
    let left_out = (!rest.is_empty()).then_some("what follows the regions was left out");
    // `10x10.` is a size alone.
    Some(grid.with_stars(Some(stars).filter(|&stars| stars != side)).with_note(left_out))
}
