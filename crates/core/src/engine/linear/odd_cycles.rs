//! Cuts from odd cycles: of 2k + 1 columns that each clash with the next, at most k are taken.
//!
//! Cliques let every column be a half. Where the clashes have odd cycles and no triangles, as those of
//! knights do on a twisted board, only these cuts tell that half the squares cannot be filled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::program::{Constraint, Program};
use crate::runtime::Work;

/// Lengths are whole multiples of one part in so many.
const SCALE: f64 = 10_000.0;
/// A cycle that is longer than this is broken by too little to be worth a row.
const LONGEST: u32 = 8_000;

/// Cycles that the values break. Give a clash the length 1 less its two values: a cycle is broken if it is
/// shorter than 1, so Dijkstra's method finds the worst through each column.
pub(super) fn broken(program: &Program, values: &[f64], work: &mut Work) -> Vec<Constraint> {
    let is_split = |column: &usize| (0.01..0.99).contains(&values[*column]);
    let edges = |a: usize| {
        let length = |b: usize| 1 + ((1.0 - values[a] - values[b]).max(0.0) * SCALE) as u32;
        let edges = program.rivals[a].ones().filter(is_split).map(|b| (b, length(b)));
        edges.filter(|&(_, length)| length < LONGEST).collect_vec()
    };
    let edges = (0..values.len()).map(edges).collect_vec();
    let cycles =
        (0..values.len()).filter(is_split).filter_map(|start| shortest(&edges, start, work));
    let cut = |cycle: Vec<usize>| Constraint {
        least: -(cycle.len() as i64 / 2),
        terms: cycle.into_iter().map(|column| (column as u32, -1)).collect(),
    };
    cycles.filter(|cycle| cycle.iter().all_unique()).unique().map(cut).collect()
}

/// The columns, in ascending order, of the shortest closed walk of odd length.
fn shortest(edges: &[Vec<(usize, u32)>], start: usize, work: &mut Work) -> Option<Vec<usize>> {
    // A node is a column, doubled, and whether the steps to it are odd.
    let mut reached = vec![(LONGEST, 0); 2 * edges.len()];
    let mut waiting = BinaryHeap::from([Reverse((0, 2 * start))]);
    reached[2 * start].0 = 0;
    while let Some(Reverse((length, node))) = waiting.pop() {
        if node == 2 * start + 1 {
            let back = |&node: &usize| Some(reached[node].1).filter(|&before| before != 2 * start);
            return Some(
                std::iter::successors(Some(node), back).map(|node| node / 2).sorted().collect(),
            );
        }
        *work += 30 + 4 * edges[node / 2].len() as Work;
        if length > reached[node].0 {
            continue;
        }
        for &(rival, step) in &edges[node / 2] {
            let next = 2 * rival + 1 - node % 2;
            if length + step < reached[next].0 {
                reached[next] = (length + step, node);
                waiting.push(Reverse((length + step, next)));
            }
        }
    }
    None
}
