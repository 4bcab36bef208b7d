//! The least change of regions that leaves one solution.
//!
//! Regions bind nothing but their numbers of pieces. So a placement that solves one variant is quickly
//! held against any other, and a few hundred of them spare most variants a search.

use std::fmt;

use itertools::Itertools;

use crate::explain::require_size;
use crate::model::{Board, Placement, Puzzle, Result, Square};
use crate::runtime::Run;
use crate::solver::{Completions, Solver};

/// So many solutions are taken from each search. More cost little, and rule out more variants.
const SOLUTIONS_A_SEARCH: usize = 4;

/// A square that goes to another region. It displays as `c3 from region A to region B`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reassignment {
    square: Square,
    from: String,
    to: String,
}

impl Reassignment {
    /// The square.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The label of the region that it goes to.
    pub fn region(&self) -> &str {
        &self.to
    }
}

impl fmt::Display for Reassignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} from region {} to region {}", self.square, self.from, self.to))
    }
}

/// A square, by its index, and the numbers of its old and new regions.
#[derive(Clone, Copy)]
struct Move {
    square: usize,
    from: usize,
    to: usize,
}

/// A placement that keeps every rule but perhaps that on regions.
struct Known {
    is_occupied: Vec<bool>,
    /// For each region of the puzzle as it stands, how many pieces too many it has.
    excess: Vec<i64>,
    /// The sum of their sizes.
    error: i64,
}

impl Known {
    fn solves(&self, moves: &[Move]) -> bool {
        let moved = || moves.iter().filter(|it| self.is_occupied[it.square]);
        let gain = |region| {
            moved().map(|it| i64::from(it.to == region) - i64::from(it.from == region)).sum::<i64>()
        };
        if moved().next().is_none() {
            return self.error == 0;
        }
        self.error <= 4
            && self.excess.iter().enumerate().all(|(region, excess)| excess + gain(region) == 0)
    }
}

struct Variants<'a> {
    puzzle: &'a Puzzle,
    region_of: Vec<Option<usize>>,
    known: Vec<Known>,
    run: &'a Run,
}

impl Solver {
    /// One square, or else two, that leave exactly one solution if they go to another region. No
    /// region falls apart. The list is empty if the puzzle has one solution already, and `None` if no
    /// such change exists, as for any puzzle without a rule on regions. It is for boards up to 30x30.
    pub fn reassignments(&self) -> Result<Option<Vec<Reassignment>>> {
        let (puzzle, run) = (self.puzzle(), self.run());
        require_size(puzzle.board())?;
        if puzzle.rules().per_region().is_none() {
            return Ok(None);
        }
        let board = puzzle.board();
        let region_of = board.all_squares().map(|square| board.region_number(square)).collect();
        let mut variants = Variants { puzzle, region_of, known: Vec::new(), run: &run };
        if variants.is_unique(&[])? {
            return Ok(Some(Vec::new()));
        }
        let singles = variants.moves_after(&[]).into_iter().map(|only| vec![only]).collect_vec();
        let found = match variants.first_unique(&singles)? {
            None => variants.first_unique(&variants.pairs(&singles))?,
            found => found,
        };
        let named = |Move { square, from, to }| Reassignment {
            square: board.square_at(square),
            from: board.regions()[from].clone(),
            to: board.regions()[to].clone(),
        };
        Ok(found.map(|moves| moves.into_iter().map(named).collect()))
    }
}

impl Variants<'_> {
    fn board(&self) -> &Board {
        self.puzzle.board()
    }

    fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> {
        let (board, from) = (self.board(), self.board().square_at(square));
        let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
        steps.filter_map(move |step| Some(board.index(board.leap(from, step)?)))
    }

    fn region_after(&self, moves: &[Move], square: usize) -> Option<usize> {
        moves.iter().find(|it| it.square == square).map(|it| it.to).or(self.region_of[square])
    }

    /// The ways in which one more square can go to a region beside it.
    fn moves_of(&self, square: usize, moves: &[Move]) -> Vec<Move> {
        let from = self.region_of[square].filter(|_| moves.iter().all(|it| it.square != square));
        let beside = self.neighbours(square).filter_map(|next| self.region_after(moves, next));
        beside
            .unique()
            .filter_map(|to| Some(Move { square, from: from.filter(|&it| it != to)?, to }))
            .collect()
    }

    fn moves_after(&self, moves: &[Move]) -> Vec<Move> {
        (0..self.region_of.len()).flat_map(|square| self.moves_of(square, moves)).collect()
    }

    fn pairs(&self, singles: &[Vec<Move>]) -> Vec<Vec<Move>> {
        let apart = singles.iter().array_combinations().map(|[a, b]| vec![a[0], b[0]]);
        // The second square may reach its new region only by way of the first.
        let in_turn = singles.iter().flat_map(|first| {
            let seconds =
                self.neighbours(first[0].square).flat_map(|next| self.moves_of(next, first));
            seconds.filter(|second| second.to == first[0].to).map(|second| vec![first[0], second])
        });
        // A region that gives up its only square may take one anywhere.
        let is_last = |it: &Move| self.parts(it.from, &[*it]) == 0;
        let elsewhere = singles.iter().map(|first| first[0]).filter(is_last).flat_map(|first| {
            let squares = self.region_of.iter().enumerate();
            squares.filter_map(move |(square, &from)| {
                Some(vec![first, Move { square, from: from?, to: first.from }])
            })
        });
        in_turn
            .chain(apart.chain(elsewhere).filter(|pair| pair[0].square != pair[1].square))
            .collect()
    }

    /// A change that keeps just one of the known solutions is the likeliest, so those come first.
    fn first_unique(&mut self, changes: &[Vec<Move>]) -> Result<Option<Vec<Move>>> {
        let mut later = Vec::new();
        for moves in changes {
            match self.known_solutions(moves)? {
                0 => later.push(moves),
                1 if self.keeps_regions_whole(moves) && self.is_unique(moves)? => {
                    return Ok(Some(moves.clone()));
                }
                _ => {}
            }
        }
        for moves in later {
            if self.known_solutions(moves)? < 2
                && self.keeps_regions_whole(moves)
                && self.is_unique(moves)?
            {
                return Ok(Some(moves.clone()));
            }
        }
        Ok(None)
    }

    /// Up to 2.
    fn known_solutions(&self, moves: &[Move]) -> Result<usize> {
        self.run.check()?;
        Ok(self.known.iter().filter(|known| known.solves(moves)).take(2).count())
    }

    fn keeps_regions_whole(&self, moves: &[Move]) -> bool {
        let mut regions = moves.iter().flat_map(|it| [it.from, it.to]);
        regions.all(|region| (1..=self.parts(region, &[])).contains(&self.parts(region, moves)))
    }

    fn parts(&self, region: usize, moves: &[Move]) -> usize {
        let squares = 0..self.region_of.len();
        let mut is_left =
            squares.map(|it| self.region_after(moves, it) == Some(region)).collect_vec();
        let mut parts = 0;
        while let Some(start) = is_left.iter().position(|&is_left| is_left) {
            let mut waiting = vec![start];
            while let Some(square) = waiting.pop() {
                if std::mem::take(&mut is_left[square]) {
                    waiting.extend(self.neighbours(square));
                }
            }
            parts += 1;
        }
        parts
    }

    fn is_unique(&mut self, moves: &[Move]) -> Result<bool> {
        let board = self.puzzle.board();
        let label = |square: Square| {
            Some((square, &board.regions()[self.region_after(moves, board.index(square))?]))
        };
        let changed = board.clone().with_regions(board.all_squares().filter_map(label))?;
        let variant = self.puzzle.to_builder().on(changed).build()?;
        let solutions = Completions::of(&variant, self.run)?.find([], [], SOLUTIONS_A_SEARCH)?;
        // Under `max` or `min`, what is best for one variant need not be for another.
        for solution in solutions.iter().filter(|_| !variant.has_optimum()) {
            self.remember(solution);
        }
        Ok(solutions.len() == 1)
    }

    fn remember(&mut self, solution: &Placement) {
        let each = i64::from(self.puzzle.rules().per_region().unwrap_or(0));
        let mut excess = vec![-each; self.board().regions().len()];
        let mut is_occupied = vec![false; self.region_of.len()];
        for square in solution.pieces().map(|(_, square)| self.board().index(square)) {
            is_occupied[square] = true;
            self.region_of[square].into_iter().for_each(|region| excess[region] += 1);
        }
        // Two kinds can trade squares, and are then taken for one solution, which only costs a search.
        if self.known.iter().all(|known| known.is_occupied != is_occupied) {
            let error = excess.iter().map(|excess| excess.abs()).sum();
            self.known.push(Known { is_occupied, excess, error });
        }
    }
}
