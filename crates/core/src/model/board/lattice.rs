//! The endless grids that boards are cut from, and the directions in which a leap can go on each.

use std::ops::RangeInclusive;

use itertools::Itertools;

/// How the cells lie beside each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lattice {
    /// Squares, or cubes in any dimension.
    Cubic,
    /// Hexagons, whose neighbours are at ±(1, 0), ±(0, 1) and ±(1, −1).
    Hexagonal,
}

impl Lattice {
    /// Visits each image of a leap under the lattice's rotations and reflections, once. `room` has an entry
    /// for each dimension, and an image that does not fit it may be left out.
    pub(super) fn images(
        self,
        leap: &[i32],
        room: &[RangeInclusive<i32>],
        visit: &mut dyn FnMut(&[i32]),
    ) {
        let mut legs =
            leap.iter().filter(|&&leg| leg != 0).map(|leg| leg.saturating_abs()).collect_vec();
        if legs.len() > room.len() || legs.is_empty() {
            return;
        }
        legs.resize(room.len(), 0);
        match self {
            Self::Cubic => arrange(&mut legs, 0, room, visit),
            Self::Hexagonal => {
                let [x, y] = [0, 1].map(|axis| leap.get(axis).copied().unwrap_or(0));
                let turn = |&[x, y]: &[i32; 2]| Some([y.saturating_neg(), x.saturating_add(y)]);
                let turns = std::iter::successors(Some([x, y]), turn).take(6);
                turns
                    .flat_map(|[x, y]| [[x, y], [y, x]])
                    .sorted_unstable()
                    .dedup()
                    .for_each(|step| visit(&step));
            }
        }
    }
}

/// Every signed permutation of the legs from `done` on, none of which is negative.
fn arrange(
    legs: &mut [i32],
    done: usize,
    room: &[RangeInclusive<i32>],
    visit: &mut dyn FnMut(&[i32]),
) {
    let Some(range) = room.get(done) else { return visit(legs) };
    for next in done..legs.len() {
        let leg = legs[next];
        if !legs[done..next].contains(&leg) {
            legs.swap(done, next);
            for signed in [leg, -leg].into_iter().dedup().filter(|signed| range.contains(signed)) {
                legs[done] = signed;
                arrange(legs, done + 1, room, visit);
            }
            legs[done] = leg;
            legs.swap(done, next);
        }
    }
}
