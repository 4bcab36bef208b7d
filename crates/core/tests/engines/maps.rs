//! The maps of a board onto itself, found by turning the whole lattice and seeing which turns fit.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use standoff_core::{Board, Square, Wrap};

type Point = Vec<i32>;

/// A point under each rotation and reflection of the lattice, always in the same order.
fn images(point: &Point, board: &Board) -> Vec<Point> {
    if board.extent().shape().has_hexagonal_cells() {
        let turns =
            std::iter::successors(Some(point.clone()), |at| Some(vec![-at[1], at[0] + at[1]]));
        return turns.take(6).flat_map(|at| [vec![at[1], at[0]], at]).collect();
    }
    let signed =
        |point: Vec<&i32>| point.into_iter().map(|&part| [part, -part]).multi_cartesian_product();
    point.iter().permutations(point.len()).flat_map(signed).collect()
}

pub fn of(board: &Board, with_shifts: bool) -> BTreeSet<BTreeMap<Square, Square>> {
    let point = |at: Square| at.coordinates().map(|part| part as i32).collect_vec();
    let all = board.all_squares().map(|at| images(&point(at), board)).collect_vec();
    let (extent, axes) = (board.extent(), board.dimensions());
    let wrapped = match board.wrap() {
        Wrap::Cylinder if with_shifts => 1,
        Wrap::Torus if with_shifts => axes,
        _ => 0,
    };
    let sides = extent.sides()[..wrapped].iter().map(|&side| side as i32).collect_vec();
    let fit = |turn: usize| {
        let corner = |axis: usize| all.iter().map(|images| images[turn][axis]).min().unwrap();
        let moved = |images: &Vec<Point>| {
            (0..axes).map(|axis| images[turn][axis] - corner(axis)).collect_vec()
        };
        let moved = all.iter().map(moved).collect_vec();
        let swaps_the_way_round = wrapped == 1 && images(&vec![1, 0], board)[turn][0] == 0;
        (moved.iter().cloned().sorted().eq(board.all_squares().map(point)) && !swaps_the_way_round)
            .then_some(moved)
    };
    let shifted = |(moved, shift): (Vec<Point>, Point)| {
        let image = |mut at: Point| {
            (0..wrapped).for_each(|axis| at[axis] = (at[axis] + shift[axis]) % sides[axis]);
            Square::at(&at.into_iter().map(|part| part as u32).collect_vec()).unwrap()
        };
        board.all_squares().zip(moved.into_iter().map(image)).collect()
    };
    let shifts = sides.iter().map(|&side| 0..side).multi_cartesian_product();
    iproduct!((0..all[0].len()).filter_map(fit), shifts).map(shifted).collect()
}
