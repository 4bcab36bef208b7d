//! Queens on boards too large for tables, in linear time and memory.
//!
//! A bare board has a closed form. Otherwise the free files are paired with the free ranks, so that
//! only diagonals and holes can be wrong; a random greedy pass gets nearly all the queens right,
//! and swaps mend the rest (Sosič and Gu, 1994).

use std::collections::HashMap;

use fastrand::Rng;
use fixedbitset::FixedBitSet;

use crate::model::{Amount, Axis, Board, Error, Placement, Puzzle, Result, Square, checker};
use crate::runtime::Run;

/// The random ranks that the greedy pass tries for one queen. Sosič and Gu need about three on
/// average, so only the last few queens use them up.
const TRIES: usize = 256;
/// The swaps that are tried before giving up: so many, and so many more for each queen. It ends a
/// hopeless board within seconds, and was not tuned further.
const MOST_SWAPS: (usize, usize) = (20_000_000, 20);

/// A solution of plain queens, or the reason why there is none.
pub(super) fn solve(puzzle: &Puzzle, run: &Run) -> Result<Result<Placement, String>> {
    let (board, kind) = (puzzle.board(), &puzzle.kinds()[0]);

    run.memory().require(20 * board.most_lines())?;
    if let Some(reason) = checker::among_givens(puzzle, |_| true).or_else(|| puzzle.contradiction())
    {
        return Ok(Err(reason));
    }
    let given = kind.given();
    let files = free_lines(board, given, Square::file, board.width(), board.height());
    let ranks = free_lines(board, given, Square::rank, board.height(), board.width());
    let room = (given.len() + files.len().min(ranks.len())) as u64;
    let least = *kind.amount().numbers().start();
    let queens = match kind.amount() {
        Amount::Max => room as usize,
        _ if least > room => {
            return Ok(Err(format!("{}: {least} wanted, but at most {room} fit", kind.name())));
        }
        _ => given.len().max(least as usize),
    };
    let squares =
        if queens > 3 && run.seed().is_none() && given.is_empty() && board.holes().next().is_none()
        {
            closed_form(queens as u32)
        } else {
            let diagonals = [(); 2].map(|()| vec![0; board.most_lines()]);
            let pairing = Pairing {
                board,
                files,
                ranks,
                diagonals,
                random: Rng::with_seed(run.seed().unwrap_or(1)),
            };
            pairing.complete(given, queens - given.len(), run)?
        };
    Ok(Ok(Placement::from_kinds(puzzle, vec![squares])))
}

/// The files or ranks that have no given, and are not all holes.
fn free_lines(
    board: &Board,
    given: &[Square],
    line: fn(Square) -> u32,
    lines: u32,
    length: u32,
) -> Vec<u32> {
    let mut holes: HashMap<u32, u32> = HashMap::new();
    board.holes().for_each(|hole| *holes.entry(line(hole)).or_default() += 1);
    let missing = holes.into_iter().filter(|&(_, holes)| holes == length).map(|(line, _)| line);
    let mut used = FixedBitSet::with_capacity(lines as usize);
    used.extend(given.iter().map(|&square| line(square)).chain(missing).map(|line| line as usize));
    used.zeroes().map(|line| line as u32).collect()
}

/// Knight's steps up the even ranks and then the odd ones, which is right for any n from 4 but for
/// a few queens that change places when n leaves 2 or 3 on division by 6.
fn closed_form(n: u32) -> Vec<Square> {
    let mut ranks: Vec<u32> = (1..n).step_by(2).chain((0..n).step_by(2)).collect();
    let (first, second) = ranks.split_at_mut(n as usize / 2);
    match n % 6 {
        2 => {
            second.swap(0, 1);
            second[2..].rotate_left(1);
        }
        3 => {
            first.rotate_left(1);
            second.rotate_left(2);
        }
        _ => {}
    }
    (0..).zip(ranks).map(|(file, rank)| Square::new(file, rank)).collect()
}

/// Queen `i` stands on `files[i]` and `ranks[i]`. The lines after the last queen are spare.
struct Pairing<'a> {
    board: &'a Board,
    files: Vec<u32>,
    ranks: Vec<u32>,
    /// The queens on each rising and each falling diagonal.
    diagonals: [Vec<u16>; 2],
    random: Rng,
}

impl Pairing<'_> {
    fn complete(mut self, given: &[Square], queens: usize, run: &Run) -> Result<Vec<Square>> {
        given.iter().for_each(|&square| self.mark(square, 1));
        let mut conflicted = Vec::new();
        for queen in 0..queens {
            if queen % 4096 == 0 {
                run.check()?;
                run.advance(queen as f64 / queens as f64);
            }
            let safe = (0..TRIES).any(|_| {
                let other = self.random.u32(queen as u32..self.ranks.len() as u32);
                self.ranks.swap(queen, other as usize);
                self.conflicts(self.square(queen)) == 0
            });
            conflicted.extend((!safe).then_some(queen));
            self.mark(self.square(queen), 1);
        }
        // Of any two queens that clash, one is listed.
        for attempt in 0..MOST_SWAPS.0 + MOST_SWAPS.1 * queens {
            if conflicted.is_empty() {
                let placed = (0..queens).map(|queen| self.square(queen));
                return Ok(placed.chain(given.iter().copied()).collect());
            }
            if attempt % 4096 == 0 {
                run.check()?;
            }
            let place = self.random.u32(..conflicted.len() as u32) as usize;
            // A queen meets itself on both its diagonals.
            if self.conflicts(self.square(conflicted[place])) == 2 {
                conflicted.swap_remove(place);
            } else if let Some(other) = self.try_swap(conflicted[place], queens) {
                conflicted.extend(Some(other).filter(|other| !conflicted.contains(other)));
            }
        }
        Err(Error::GaveUp)
    }

    /// Swaps a queen's file or rank with a random one, and takes it back if that is worse.
    /// Gives the other queen, if one moved.
    fn try_swap(&mut self, queen: usize, queens: usize) -> Option<usize> {
        let by_file = self.random.bool();
        let lines = if by_file { self.files.len() } else { self.ranks.len() };
        let other = self.random.u32(..lines as u32) as usize;
        let moved = [queen, other];
        let moved = &moved[..if other < queens && other != queen { 2 } else { 1 }];
        let mut swap = || {
            let mut change = 0;
            for &queen in moved {
                self.mark(self.square(queen), -1);
                change -= self.conflicts(self.square(queen));
            }
            if by_file { &mut self.files } else { &mut self.ranks }.swap(queen, other);
            for &queen in moved {
                change += self.conflicts(self.square(queen));
                self.mark(self.square(queen), 1);
            }
            change
        };
        if swap() > 0 {
            swap();
            return None;
        }
        moved.get(1).copied()
    }

    fn square(&self, queen: usize) -> Square {
        Square::new(self.files[queen], self.ranks[queen])
    }

    fn diagonals_of(&self, square: Square) -> [usize; 2] {
        [Axis::Rising, Axis::Falling].map(|axis| self.board.line_number(axis, square))
    }

    /// The queens on a square's diagonals, and one more if it is a hole.
    fn conflicts(&self, square: Square) -> i32 {
        let [rising, falling] = self.diagonals_of(square);
        i32::from(self.diagonals[0][rising])
            + i32::from(self.diagonals[1][falling])
            + i32::from(self.board.is_hole(square))
    }

    fn mark(&mut self, square: Square, change: i16) {
        for (family, line) in self.diagonals_of(square).into_iter().enumerate() {
            self.diagonals[family][line] = self.diagonals[family][line].wrapping_add_signed(change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Standard;

    #[test]
    fn the_staircase_is_right_for_every_remainder() {
        for n in 4..=200 {
            let board = Board::square(n).unwrap();
            let puzzle =
                Puzzle::builder(board).piece(Standard::Queen, Amount::Side).build().unwrap();
            assert_eq!(
                checker::faults(&Placement::from_kinds(&puzzle, vec![closed_form(n)])),
                [],
                "{n}"
            );
        }
    }
}
