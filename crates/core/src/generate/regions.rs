//! Drawing regions round a solution, until deductions of a grade find it.
//!
//! The solution stays one through every change. So once deductions leave no square open, it is the
//! only one, and nothing needs to be counted.

use itertools::Itertools;

use super::layout::{Layout, Transfer};
use super::random::Random;
use super::shape::Shape;
use super::stars::scatter;
use crate::explain::{Grade, Groups, Position, Rounds, Set, WhatIf};
use crate::model::{Puzzle, Result, Square};
use crate::runtime::Run;
use crate::solver::Completions;

/// How many changes each stage may try, for each square of the board.
const TRIES_TO_SHAPE: usize = 10;
const TRIES_TO_MEND: usize = 100;
const TRIES_TO_HARDEN: usize = 30;
const TRIES_TO_POLISH: usize = 3;

/// After so many tries that gain nothing, mending goes on from another solution. This and the numbers
/// in `mend` were chosen by the times for 26x26 with 1 star, 20x20 with 2 and 21x21 with 5.
const REPLANT_EVERY: usize = 50;

/// A puzzle in the making.
struct Draft<'a> {
    blank: &'a Puzzle,
    side: usize,
    layout: Layout,
    /// The same regions, for the deductions.
    groups: Groups,
    shape: Shape,
    random: &'a mut Random,
    run: &'a Run,
}

/// One try at regions for a puzzle that has the same number in each rank and file. What comes of it
/// has one solution, and is at most of the grade.
pub(super) fn draw(
    blank: &Puzzle,
    grade: Grade,
    random: &mut Random,
    run: &Run,
) -> Result<Option<Puzzle>> {
    let (side, each) = (blank.board().width() as usize, stars(blank) as usize);
    let solution = scatter(side, each, random, run)?;
    let Some(layout) = (0..100).find_map(|_| Layout::around(&solution, side, each, random)) else {
        return Ok(None);
    };
    let groups = Groups::of(&with_regions(blank, &layout)?, None, run)?;
    let shape = Shape::new(side, each, grade, random);
    let mut draft = Draft { blank, side, layout, groups, shape, random, run };
    draft.shape();
    // Counts and what-ifs take a hundred times as long, so they are only asked to confirm.
    if !draft.mend(grade.min(Grade::Medium))? {
        return Ok(None);
    }
    draft.harden(grade)?;
    with_regions(blank, &draft.layout).map(Some)
}

impl Draft<'_> {
    /// Brings the regions near their look, with no thought of solutions.
    fn shape(&mut self) {
        let mut distance = self.shape.distance(&self.layout);
        for _ in 0..TRIES_TO_SHAPE * self.side.pow(2) {
            let Some(transfer) = self.move_border() else { continue };
            match self.shape.distance(&self.layout) {
                new if new <= distance + self.random.below(4) => distance = new,
                _ => self.undo([transfer]),
            }
        }
    }

    /// Moves squares that deductions leave open to other regions, until they leave none.
    fn mend(&mut self, grade: Grade) -> Result<bool> {
        let area = self.side.pow(2);
        // On a large board, the look must give way.
        let weight = (area / 5).max(10);
        let mut open = self.deduce(grade)?.open;
        let (mut distance, mut idle) = (self.shape.distance(&self.layout), 0);
        for _ in 0..TRIES_TO_MEND * area {
            if open.is_empty() {
                break;
            }
            idle += 1;
            if idle % REPLANT_EVERY == 0 {
                self.replant(&open, grade)?;
            }
            let transfers = self.shrink_a_region(&open);
            let new_distance = self.shape.distance(&self.layout);
            // The longer nothing is gained, the more may be lost.
            let slack = self.random.below(weight * (1 + idle * idle / (10 * area)));
            if !transfers.is_empty()
                && new_distance <= distance + slack + 3 * weight * transfers.len()
            {
                let new = self.deduce(grade)?.open;
                let cost = |open: &Set, distance| weight * open.len() as usize + distance;
                if cost(&new, new_distance) <= cost(&open, distance) + slack {
                    if new.len().abs_diff(open.len()) > 1 {
                        idle = 0;
                    }
                    (open, distance) = (new, new_distance);
                    continue;
                }
            }
            self.undo(transfers);
        }
        Ok(open.is_empty() && self.shape.allows(&self.layout))
    }

    /// Takes some open squares from a region that has few, and so is near to telling something.
    fn shrink_a_region(&mut self, open: &Set) -> Vec<Transfer> {
        if self.random.below(5) == 0 {
            return self.move_border().into_iter().collect();
        }
        let mut regions = vec![Vec::new(); self.side];
        open.iter().for_each(|square| regions[self.layout.region_of[square]].push(square));
        regions.retain(|squares| !squares.is_empty());
        let draws = 1 + self.random.below(self.side / 3 + 1);
        let drawn = (0..draws).map(|_| &regions[self.random.below(regions.len())]);
        let squares = drawn.min_by_key(|squares| squares.len()).cloned().unwrap_or_default();
        let (region, most) =
            (self.layout.region_of[squares[0]], 1 + self.random.below(1 + self.side.pow(2) / 30));
        let mut transfers = Vec::new();
        for square in self.random.shuffled(squares).into_iter().take(most) {
            if self.layout.region_of[square] == region {
                transfers.extend(self.move_square(square));
            }
        }
        transfers
    }

    /// Takes another solution for the one to keep, if a guess finds one. The stars of the old one can
    /// then be moved, where the squares of its rival could not.
    fn replant(&mut self, open: &Set, grade: Grade) -> Result<()> {
        let mut rounds = Rounds::new(&self.groups, self.deduce(grade)?);
        for square in self.random.shuffled(open.iter()) {
            if rounds.position.open.contains(square) {
                rounds.position.place(&self.groups, square);
                if rounds.finish(&self.groups, grade).is_err() {
                    return Ok(());
                }
            }
        }
        self.layout.is_star =
            (0..self.side.pow(2)).map(|it| rounds.position.chosen.contains(it)).collect();
        Ok(())
    }

    /// Moves borders while the grade still solves the puzzle, until the one below does not. The changes
    /// after that only better its look.
    fn harden(&mut self, grade: Grade) -> Result<()> {
        let below = Grade::ALL[..grade as usize].last().copied();
        let is_too_easy = |this: &Self| below.map_or(Ok(false), |below| this.is_solved(below));
        let (mut distance, mut was_too_easy) =
            (self.shape.distance(&self.layout), is_too_easy(self)?);
        let area = self.side.pow(2);
        for turn in 0..TRIES_TO_HARDEN * area {
            if !was_too_easy && turn >= TRIES_TO_POLISH * area {
                break;
            }
            let Some(transfer) = self.move_border() else { continue };
            let new = self.shape.distance(&self.layout);
            if new < distance + if was_too_easy { self.random.below(8) } else { 0 } {
                let too_easy = is_too_easy(self)?;
                let is_kept = if too_easy { was_too_easy } else { self.is_solved(grade)? };
                if is_kept {
                    (distance, was_too_easy) = (new, too_easy);
                    continue;
                }
            }
            self.undo([transfer]);
        }
        Ok(())
    }

    /// All that direct deductions find, up to a grade.
    fn deduce(&self, grade: Grade) -> Result<Position> {
        self.run.check()?;
        let mut rounds = Rounds::new(&self.groups, Position::empty(&self.groups));
        // There is a solution, and so no conflict.
        _ = rounds.finish(&self.groups, grade);
        Ok(rounds.position)
    }

    fn is_solved(&self, grade: Grade) -> Result<bool> {
        let (groups, position) = (&self.groups, self.deduce(grade)?);
        if position.open.is_empty() || grade < Grade::Expert {
            return Ok(position.open.is_empty());
        }
        // Most changes let in a second solution, which a search finds before what-ifs give up.
        let puzzle = with_regions(self.blank, &self.layout)?;
        if groups.solutions(&Completions::of(&puzzle, self.run)?, &position, 2)?.len() > 1 {
            return Ok(false);
        }
        let mut rounds = Rounds::new(groups, position);
        while grade == Grade::Expert && !rounds.position.open.is_empty() {
            let found = WhatIf::find(
                groups,
                &rounds.position,
                &groups.placing_each(&rounds.position.open),
                self.run,
            )?;
            if found.is_empty() {
                return Ok(false);
            }
            found.iter().for_each(|what_if| rounds.position.open -= &what_if.supposed.place);
            _ = rounds.finish(groups, grade);
        }
        Ok(true)
    }

    fn move_border(&mut self) -> Option<Transfer> {
        let square = self.random.below(self.side.pow(2));
        let transfer = self.layout.border_transfer(square, self.random)?;
        self.try_transfer(transfer)
    }

    fn move_square(&mut self, square: usize) -> Option<Transfer> {
        let transfer = self.layout.any_transfer(square, self.random)?;
        self.try_transfer(transfer)
    }

    /// Makes it, unless it takes sizes that are within their bounds out of them.
    fn try_transfer(&mut self, transfer: Transfer) -> Option<Transfer> {
        let was_allowed = self.shape.allows(&self.layout);
        self.apply(&transfer);
        if was_allowed && !self.shape.allows(&self.layout) {
            self.undo([transfer]);
            return None;
        }
        Some(transfer)
    }

    fn apply(&mut self, transfer: &Transfer) {
        self.layout.apply(transfer);
        // The regions come after the ranks and the files.
        let [from, to] = [transfer.from, transfer.to].map(|region| 2 * self.side + region);
        transfer.squares.iter().for_each(|&square| self.groups.transfer(square, from, to));
    }

    fn undo(
        &mut self,
        transfers: impl IntoIterator<Item = Transfer, IntoIter: DoubleEndedIterator>,
    ) {
        transfers.into_iter().rev().for_each(|transfer| self.apply(&transfer.reversed()));
    }
}

fn stars(blank: &Puzzle) -> u32 {
    blank.rules().per_rank().unwrap_or(1)
}

/// The regions keep their numbers, and are lettered in reading order.
fn with_regions(blank: &Puzzle, layout: &Layout) -> Result<Puzzle> {
    let board = blank.board();
    let region = |square: Square| layout.region_of[board.index(square)];
    let mut labels = vec![String::new(); layout.sizes.len()];
    for (number, region) in (0..).zip(board.rows().flatten().map(region).unique()) {
        labels[region] = Square::file_name(number).to_uppercase();
    }
    let squares = board.squares().sorted_by_key(|&square| region(square));
    let board =
        board.clone().with_regions(squares.map(|square| (square, &labels[region(square)])))?;
    blank.to_builder().on(board).per_region(stars(blank)).build()
}
