//! A whole grid on one line.

use super::{Grid, margin, row};
use crate::failure::Result;
use crate::source::Text;

/// Every way to take the line.
pub(super) fn read(line: &Text) -> Vec<Result<Grid>> {
    let line = &line.trimmed();
    if let Some(grid) = after_stars(line) {
        return vec![grid];
    }
    let split = |separator: char| {
        let rows = line.split(separator).map(row::labels).filter(|row| !row.is_empty());
        line.contains(separator).then(|| Grid::of_rows(&rows.collect::<Vec<_>>()))?
    };
    let in_rows = ['/', '|', ';', ',', '\t', ' '].into_iter().filter_map(split);
    let in_rows = in_rows.filter(|grid| grid.is_square() && grid.size.width > 1);
    let flat = Grid::of_run(&row::labels(line)).filter(|_| !line.contains('/'));
    in_rows.chain(flat).map(Ok).collect()
}

/// A flat run after the stars, as in `2*1,1,2…`, or after the side and the stars, as in `10x2.AAB…`.
fn after_stars(line: &Text) -> Option<Result<Grid>> {
    let (prefix, run) = line.split_once(['.', '*'])?;
    let (side, stars) = match prefix.split_once(['x', 'X', '×']) {
        Some((side, stars)) => (Some(side.parse::<u32>().ok()?), stars),
        None => (None, Some(prefix).filter(|_| line[prefix.len()..].starts_with('*'))?),
    };
    let stars: u32 = stars.trim().parse().ok()?;
    // More fields may follow, each after a full stop.
    let mut fields = run.split('.');
    let grid = Grid::of_run(&row::labels(fields.next()?))
        .filter(|grid| side.is_none_or(|side| side == grid.size.width))?;
    // `10x10.` is a size alone.
    let stars = Some(stars).filter(|&stars| stars != grid.size.width);
    Some(margin::read(grid.with_stars(stars), fields.map(|field| line.part(field))))
}
