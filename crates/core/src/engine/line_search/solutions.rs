//! From what a search comes to, to solutions: every way to pick the armies, and every image.

use std::collections::HashSet;

use itertools::Itertools;

use super::symmetry::Generator;
use crate::model::Result;
use crate::runtime::Lease;

/// The squares of each army, in order. A cover has only the first.
pub(crate) type Positions = [Vec<usize>; 2];

/// The solutions that are waiting to be shown, and those that have been.
pub(crate) struct Solutions {
    generators: Vec<Generator>,
    picks: Box<dyn Iterator<Item = Positions> + Send>,
    /// Images of solutions, which the search will not come to.
    images: Vec<Positions>,
    /// A solution that leaves a line empty turns up whichever army has the line.
    seen: HashSet<Positions>,
}

impl Solutions {
    pub(crate) fn new(generators: Vec<Generator>) -> Self {
        let picks = Box::new(std::iter::empty());
        Self { generators, picks, images: Vec::new(), seen: HashSet::new() }
    }

    /// Goes on to the solutions in which each army keeps to its own squares.
    pub(crate) fn pick_from(&mut self, mut squares: Positions, amounts: [u32; 2]) {
        squares.iter_mut().for_each(|squares| squares.sort_unstable());
        let [white, black] = squares;
        let [whites, blacks] = amounts.map(|amount| amount as usize);
        let with_black = move |white: Vec<usize>| {
            black.clone().into_iter().combinations(blacks).map(move |black| [white.clone(), black])
        };
        self.picks = Box::new(white.into_iter().combinations(whites).flat_map(with_black));
    }

    /// Adds one solution.
    pub(crate) fn add(&mut self, solution: Positions) {
        self.images.push(solution);
    }

    /// The next solution, which may be an old one.
    pub(crate) fn next(&mut self) -> Option<Positions> {
        self.images.pop().or_else(|| self.picks.next())
    }

    /// Whether a solution is new. If so, its images come next.
    pub(crate) fn note(&mut self, solution: &Positions, lease: &Lease) -> Result<bool> {
        if !self.seen.insert(solution.clone()) {
            return Ok(false);
        }
        for Generator { squares, swaps } in &self.generators {
            let moved = |army: &Vec<usize>| army.iter().map(|&at| squares[at]).sorted().collect();
            let mut image: Positions = solution.each_ref().map(moved);
            image.rotate_left(usize::from(*swaps));
            self.images.push(image);
        }
        let bytes = 150 + 8 * (solution[0].len() + solution[1].len());
        lease.grow(bytes * (1 + self.generators.len())).map(|()| true)
    }
}
