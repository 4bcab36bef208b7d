//! Two armies at peace: give each line to an army, rather than each piece a square.
//!
//! It applies to so many pieces of each of two kinds, which clash just when they differ and share a
//! line: queens, rooks or bishops, with any holes and walls, on a flat or a wrapped board. Swapping
//! equal armies is a symmetry too. It tries every way to share out the ranks and files, at most about
//! 4^n / 8 on n by n, and a flow over the diagonals refutes nearly every way at once. The cost hardly
//! depends on the number of pieces.

mod bounds;
mod grid;
mod search;

use self::grid::Grid;
use self::search::Search;
use super::line_search::LINES;
use super::method::{Method, Refuted, Started};
use super::offer::{Bid, Offer};
use crate::model::Result;
use crate::problem::Problem;
use crate::problem::armies::Armies;
use crate::runtime::Run;

pub(super) const METHOD: Method = Method { find: Some(find), ..LINES };

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    if !problem.clauses.is_empty() {
        return Err(METHOD.refused());
    }
    // Armies are told from other problems at a glance, and their bound should not wait.
    Ok(Offer::price(0, || start(problem, run)))
}

fn start<'a>(problem: &'a Problem, run: &Run) -> Result<Started<'a>> {
    let armies = Armies::of(problem, run)?.ok_or_else(|| METHOD.refused())?;
    if !bounds::have_enough_lines(&armies) {
        return Ok(Box::new(Refuted));
    }
    let grid = Grid::new(&armies)
        .ok_or_else(|| METHOD.unsuited("the board has more than 64 lines in one direction"))?;
    Ok(Box::new(Search::new(problem, armies, grid, run)?))
}
