//! Regions from the borders between squares.

use super::Grid;
use crate::read::size::Size;

/// `right` and `below` say whether a square, by its row from the top and its column, has a border
/// on that side. They are asked only where the square has a neighbour there.
pub(super) fn regions(
    size: Size,
    right: impl Fn(usize, usize) -> bool,
    below: impl Fn(usize, usize) -> bool,
) -> Grid {
    let (width, height) = (size.width as usize, size.height as usize);
    let neighbours = |at: usize| {
        let (row, column) = (at / width, at % width);
        [
            (column > 0 && !right(row, column - 1)).then(|| at - 1),
            (column + 1 < width && !right(row, column)).then(|| at + 1),
            (row > 0 && !below(row - 1, column)).then(|| at - width),
            (row + 1 < height && !below(row, column)).then(|| at + width),
        ]
    };
    const UNSEEN: u32 = u32::MAX;
    let (mut regions, mut next, mut reached) = (vec![UNSEEN; width * height], 0, Vec::new());
    for start in 0..regions.len() {
        if regions[start] != UNSEEN {
            continue;
        }
        regions[start] = next;
        reached.push(start);
        while let Some(at) = reached.pop() {
            for neighbour in neighbours(at).into_iter().flatten() {
                if std::mem::replace(&mut regions[neighbour], next) == UNSEEN {
                    reached.push(neighbour);
                }
            }
        }
        next += 1;
    }
    Grid::numbered(size, regions)
}
