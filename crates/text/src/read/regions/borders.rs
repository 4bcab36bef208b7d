//! Regions from the borders between squares.

use std::collections::HashMap;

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
    let (labels, width) =
        (Vec::from_iter(grid.squares().map(|(_, label)| label)), grid.size.width as usize);
    let differs = |at: usize, step: usize| labels[at] != labels[at + step];
    let parts = parts(
        grid.size,
        |row, column| differs(row * width + column, 1),
        |row, column| differs(row * width + column, width),
    );
    let mut part_of = HashMap::new();
    let mut squares = labels.iter().zip(parts).filter_map(|(&label, part)| Some((label?, part)));
    squares
        .find(|&(label, part)| *part_of.entry(label).or_insert(part) != part)
        .map(|(label, _)| label)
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
