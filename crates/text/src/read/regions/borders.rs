//! Regions from the borders between squares.

use std::collections::HashSet;

use super::Grid;
use crate::read::size::Size;

/// `right` and `below` say whether a square, by its row from the top and its column, has a border
/// on that side. They are asked only where the square has a neighbour there.
pub(super) fn regions(
    size: Size,
    right: impl Fn(usize, usize) -> bool,
    below: impl Fn(usize, usize) -> bool,
) -> Grid {
    Grid::numbered(size, parts(size, right, below))
}

/// The label of a region whose squares do not all hang together, as after a slip.
pub fn region_in_parts(grid: &Grid) -> Option<&str> {
    let (labels, mut seen) =
        (Vec::from_iter(grid.squares().map(|(_, label)| label)), HashSet::new());
    let mut of_parts = part_starts(grid.size, &labels).into_iter().filter_map(|at| labels[at]);
    of_parts.find(|&label| !seen.insert(label))
}

/// The first square of each connected area of equal labels, in reading order.
fn part_starts(size: Size, labels: &[impl PartialEq]) -> Vec<usize> {
    let width = size.width as usize;
    let differs = |step: usize| {
        move |row: usize, column: usize| {
            labels[row * width + column] != labels[row * width + column + step]
        }
    };
    let (parts, mut starts) = (parts(size, differs(1), differs(width)), Vec::new());
    for (at, part) in parts.into_iter().enumerate() {
        starts.extend((part as usize == starts.len()).then_some(at));
    }
    starts
}

/// For each square in reading order, the number of the part that the borders put it in.
fn parts(
    size: Size,
    right: impl Fn(usize, usize) -> bool,
    below: impl Fn(usize, usize) -> bool,
) -> Vec<u32> {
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
    regions
}
