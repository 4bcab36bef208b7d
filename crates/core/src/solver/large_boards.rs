//! One solution on a board where a table of attacks would cost more than the solution does.

use fastrand::Rng;

use super::witness::checked;
use super::{Assumptions, Solver};
use crate::engine::goal;
use crate::model::{Board, Engine, Error, Placement, Puzzle, Result, Square, Wrap};
use crate::plan;
use crate::problem::Compiled;
use crate::runtime::Run;

/// A table of so many attacks takes about a tenth of a second.
const CHEAP_TABLE: u64 = 2_000_000;
/// The sides of the parts of a board that are tried. Each has about twice the area of the one before.
const CORNERS: [u32; 6] = [8, 12, 16, 24, 32, 48];

impl Solver {
    /// The answer of [`Self::solve`], if a table is dear and the answer is found without one.
    pub(super) fn solve_without_table(&self, run: &Run) -> Result<Option<Option<Placement>>> {
        let may_try = self.up_to.is_none() && run.allows(Engine::Repair) && is_dear(&self.puzzle);
        let Some(puzzle) = may_try.then(|| self.with_assumptions_as_givens()).flatten() else {
            return Ok(None);
        };
        let outcome = match Engine::Repair.reach(&goal::place(&puzzle, run)) {
            Err(Error::Unsuited { .. }) => match solve_in_a_corner(&puzzle, run)? {
                Some(found) => Ok(found),
                None => return Ok(None),
            },
            outcome => outcome?,
        };
        if run.verifies() && (outcome.is_err() || puzzle.has_optimum()) {
            let unverified = Error::Unverified { engine: Engine::Repair };
            return if puzzle.is_large() && puzzle.is_plain_queens() {
                Err(unverified)
            } else {
                Ok(None)
            };
        }
        match outcome {
            Ok(placement) => {
                let solution = checked(placement)?;
                let is_own = self.assumptions.is_none();
                let solution = if is_own { solution } else { solution.moved_to(&self.puzzle)? };
                run.check().map(|()| Some(Some(solution)))
            }
            Err(reason) => {
                run.note(|summary| summary.reason = Some(reason));
                Ok(Some(None))
            }
        }
    }

    /// The puzzle with what is assumed as givens, if that has the same solutions.
    fn with_assumptions_as_givens(&self) -> Option<Puzzle> {
        let Some(Assumptions { placed, empty }) = self.assumptions.as_deref() else {
            return Some(self.puzzle.clone());
        };
        let kinds = self.puzzle.kinds();
        let new =
            placed.iter().filter(|it| kinds[it.kind].given().binary_search(&it.square).is_err());
        let builder = new.fold(self.puzzle.to_builder(), |builder, piece| {
            builder.given(kinds[piece.kind].name(), [piece.square])
        });
        // Givens could change an optimum, and assumptions do not.
        (empty.is_empty() && !self.puzzle.seeks_best()).then(|| builder.build().ok())?
    }
}

/// A solution on a small part of the board. On a bare rectangle, and under rules on attacks alone, that is
/// one of the whole, wherever the part lies. A seed varies both the solution and its place.
fn solve_in_a_corner(puzzle: &Puzzle, run: &Run) -> Result<Option<Placement>> {
    let board = puzzle.board();
    let is_plain = puzzle.plain_amounts().is_some() && puzzle.uniform_moves().is_some();
    if !is_plain || board.wrap() != Wrap::None || run.forced().is_some() {
        return Ok(None);
    }
    for side in CORNERS {
        let corner = Board::new(board.width().min(side), board.height().min(side))?;
        if 4 * corner.area() > board.area() {
            break;
        }
        let compiled = Compiled::new(&puzzle.to_builder().on(corner.clone()).build()?, run)?;
        let Some(found) = plan::find_if_easy(&compiled.problem, run)? else { continue };
        let Some(mut random) = run.seed().map(Rng::with_seed) else {
            return compiled.placement(&found).moved_to(puzzle).map(Some);
        };
        let found = compiled.placement(&plan::vary(&compiled.problem, found, &mut random, run)?);
        let files = random.u32(..=board.width() - corner.width());
        let ranks = random.u32(..=board.height() - corner.height());
        let shifted = |at: &Square| Square::new(at.file() + files, at.rank() + ranks);
        let squares =
            (0..puzzle.kinds().len()).map(|kind| found.squares(kind).iter().map(shifted).collect());
        return Ok(Some(Placement::from_kinds(puzzle, squares.collect())));
    }
    Ok(None)
}

fn is_dear(puzzle: &Puzzle) -> bool {
    let board = puzzle.board();
    let centre = board.centre();
    let moves = puzzle.kinds().iter().filter(|kind| kind.piece().moves().is_some());
    let attacks = || moves.map(|kind| kind.targets(board, centre).count() as u64).sum::<u64>();
    puzzle.is_large() || puzzle.choices() * attacks() > CHEAP_TABLE
}
