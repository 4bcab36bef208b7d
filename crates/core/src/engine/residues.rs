//! Refuting by remainders, where the pieces must fill all the lines of a torus, or all but one.
//!
//! Write a choice as a vector, with a 1 for each of its lines. A solution and its empty lines add up
//! to all ones. So all ones, less some empty lines, must be a sum of choices, also with any whole
//! factors and modulo any number. That is linear algebra, and it includes Pólya's proof that n queens
//! on a torus need an n that is prime to 6.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;

use super::line_search::LINES;
use super::method::{Method, Refuted, Started};
use super::offer::{Bid, Offer};
use crate::model::{Axis, Result};
use crate::problem::{Choice, Problem};
use crate::runtime::Run;

/// The work grows as the fourth power of the lines in a direction: a third of a second for so many.
const MOST_LINES: usize = 64;
/// Ranks and files alone refute nothing.
const FEWEST_FAMILIES: usize = 3;

type Vector = Vec<i32>;

pub(super) const METHOD: Method = Method { find: Some(find), ..LINES };

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    // Nearly every problem is seen at a glance to be of another form, so the bid does the work.
    let offer = || Offer::price(0, || Ok(Box::new(Refuted) as _));
    refute(problem, run)?.then(offer).ok_or_else(|| METHOD.refused())
}

/// Whether the problem is seen to have no solution.
fn refute(problem: &Problem, run: &Run) -> Result<bool> {
    let [cardinality] = &problem.cardinalities[..] else { return Ok(false) };
    let least = cardinality.least as usize;
    if least == 0 || least > MOST_LINES || !cardinality.is_unweighted() {
        return Ok(false);
    }
    let choices = cardinality.choices().collect_vec();
    let family = |axis| Family::along(axis, problem, &choices, least + 1);
    let families = Axis::ALL.into_iter().filter_map(family).collect_vec();
    if families.len() < FEWEST_FAMILIES {
        return Ok(false);
    }
    let starts =
        (0..=families.len()).map(|k| families[..k].iter().map(|f| f.lines).sum()).collect_vec();
    let (size, lines) = (starts[families.len()], families.iter().map(|family| family.lines));
    // Squares of sums need twice the side.
    let mut sums = Lattice::new(size, 2 * lines.clone().max().unwrap_or(1) as i32);
    for member in 0..choices.len() {
        run.check()?;
        let mut vector = vec![0; size];
        families
            .iter()
            .zip(&starts)
            .for_each(|(family, start)| vector[start + family.line_of[member]] = 1);
        sums.insert(vector);
    }
    for pieces in least..=lines.min().unwrap_or(0).min(cardinality.most as usize) {
        let short = (0..families.len()).filter(|&family| families[family].lines > pieces);
        let short = short.map(|family| starts[family]..starts[family + 1]).collect_vec();
        // The empty lines of some families on one side of the equation, and the rest on the other.
        let (some, rest) = short.split_at(short.len() / 2);
        let remainders = |families: &[Range<usize>], base: i32, sign: i32| {
            let remainder = |empty: Vec<usize>| {
                let mut vector = vec![base; size];
                empty.into_iter().for_each(|line| vector[line] += sign);
                run.check().map(|()| sums.remainder(vector))
            };
            let empty_lines = families.iter().cloned().multi_cartesian_product();
            empty_lines.map(remainder).collect::<Result<HashSet<_>>>()
        };
        if !remainders(some, 0, 1)?.is_disjoint(&remainders(rest, 1, -1)?) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Parallel lines, each a clique.
struct Family {
    lines: usize,
    /// For each choice in turn.
    line_of: Vec<usize>,
}

impl Family {
    /// Those along an axis, taken round the board, if they are no more than `most`.
    fn along(axis: Axis, problem: &Problem, choices: &[Choice], most: usize) -> Option<Self> {
        let square = |choice: Choice| problem.pieces(choice)[0].square;
        let corner = square(problem.choices().checked_sub(1)?);
        let side = i64::from(corner.file().max(corner.rank())) + 1;
        let (mut lines, mut line_of) = (Vec::<(i64, Vec<Choice>)>::new(), Vec::new());
        for &choice in choices {
            let number = axis.line(square(choice)).rem_euclid(side);
            let line = lines.iter().position(|(other, _)| *other == number).unwrap_or(lines.len());
            lines.extend((line == lines.len()).then_some((number, Vec::new())));
            if lines.len() > most
                || !lines[line].1.iter().all(|&c| problem.clashes(choice).contains(c))
            {
                return None;
            }
            lines[line].1.push(choice);
            line_of.push(line);
        }
        Some(Self { lines: lines.len(), line_of })
    }
}

/// The sums of some vectors with whole factors, modulo a number, in Hermite's form: row i starts at
/// place i, with a divisor of the modulus.
struct Lattice {
    rows: Vec<Vector>,
    modulus: i32,
}

impl Lattice {
    fn new(size: usize, modulus: i32) -> Self {
        let row = |place| (0..size).map(|other| if other == place { modulus } else { 0 }).collect();
        Self { rows: (0..size).map(row).collect(), modulus }
    }

    /// Takes as many of a row from a vector as fit at the row's first place.
    fn subtract(vector: &mut Vector, row: &Vector, place: usize, modulus: i32) {
        let times = vector[place].div_euclid(row[place]);
        if times != 0 {
            vector[place] -= times * row[place];
            for (entry, other) in vector.iter_mut().zip(row).skip(place + 1) {
                *entry = (*entry - times * other).rem_euclid(modulus);
            }
        }
    }

    fn insert(&mut self, mut vector: Vector) {
        for (place, row) in self.rows.iter_mut().enumerate() {
            // Euclid's algorithm, which leaves the common divisor in the row.
            Self::subtract(&mut vector, row, place, self.modulus);
            while vector[place] != 0 {
                std::mem::swap(row, &mut vector);
                Self::subtract(&mut vector, row, place, self.modulus);
            }
        }
    }

    /// The same for two vectors just if they differ by one of the sums.
    fn remainder(&self, mut vector: Vector) -> Vector {
        for (place, row) in self.rows.iter().enumerate() {
            Self::subtract(&mut vector, row, place, self.modulus);
        }
        vector
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;
    use crate::engine::goal;
    use crate::model::{Board, Engine, Fairy, Puzzle, Square, Wrap};
    use crate::problem::Compiled;
    use crate::runtime::Settings;

    fn is_refuted(board: Board, moves: &str, pieces: u32) -> (bool, Problem) {
        let run = &Run::new(&Settings::default());
        let piece = Fairy::new("piece", moves.parse().unwrap());
        let puzzle = Puzzle::builder(board.with_wrap(Wrap::Torus)).piece(piece, u64::from(pieces));
        let problem = Compiled::new(&puzzle.build().unwrap(), run).unwrap().problem;
        (refute(&problem, run).unwrap(), problem)
    }

    #[test]
    fn a_remainder_is_the_same_just_for_vectors_that_differ_by_a_sum() {
        let random = &mut fastrand::Rng::with_seed(5);
        for modulus in [4, 6, 8, 12].into_iter().cycle().take(60) {
            let mut lattice = Lattice::new(3, modulus);
            let vectors = [(); 2].map(|()| (0..3).map(|_| random.i32(0..modulus)).collect_vec());
            vectors.iter().for_each(|vector| lattice.insert(vector.clone()));
            let sum = |(a, b)| {
                (0..3).map(|i| (a * vectors[0][i] + b * vectors[1][i]) % modulus).collect()
            };
            let sums: HashSet<Vector> = iproduct!(0..modulus, 0..modulus).map(sum).collect();
            let start = (0..3).map(|_| random.i32(0..modulus)).collect_vec();
            for step in std::iter::repeat_n(0..modulus, 3).multi_cartesian_product() {
                let moved = start.iter().zip(&step).map(|(a, b)| a + b).collect();
                assert_eq!(
                    lattice.remainder(moved) == lattice.remainder(start.clone()),
                    sums.contains(&step)
                );
            }
        }
    }

    #[test]
    fn queens_on_a_torus_are_refuted_just_past_their_most() {
        // OEIS A085801, from 4 on.
        let most = [2, 5, 4, 7, 6, 7, 9, 11, 10, 13, 13, 13, 14, 17, 16, 19, 18, 19, 21, 23, 22];
        for (side, most) in (4..).zip(most) {
            for pieces in side - 1..=side {
                assert_eq!(
                    is_refuted(Board::square(side).unwrap(), "Q", pieces).0,
                    pieces > most,
                    "{side}"
                );
            }
        }
    }

    #[test]
    fn nothing_is_refuted_that_has_a_solution() {
        let (random, run) = (&mut fastrand::Rng::with_seed(6), &Run::new(&Settings::default()));
        let mut refuted = 0;
        for (side, moves, fewer, holes) in
            iproduct!(2..=9, ["Q", "RfrBblB", "QN"], 0..=1, [0, 3, 20])
        {
            let holes = (0..holes).map(|_| Square::new(random.u32(..side), random.u32(..side)));
            let (is_refuted, problem) = is_refuted(
                Board::square(side).unwrap().with_holes(holes).unwrap(),
                moves,
                side - fewer,
            );
            if is_refuted {
                let plan = Engine::Backtrack.reach(&goal::count(&problem, run)).unwrap();
                assert!(plan.count(run).unwrap().is_zero(), "{side} {moves} {fewer}");
                refuted += 1;
            }
        }
        assert!(refuted > 30, "{refuted}");
    }
}
