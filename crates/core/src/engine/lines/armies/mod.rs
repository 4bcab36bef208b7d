//! Two armies at peace: give each line to an army, rather than each piece a square.
//!
//! It applies to so many pieces of each of two kinds, which clash just when they differ and share a
//! line: queens, rooks or bishops, with any holes and walls, on a flat or a wrapped board. Swapping
//! equal armies is a symmetry too. The cost hardly depends on the number of pieces.

mod bounds;
mod grid;
mod search;

use self::grid::Grid;
use self::search::Search;
use super::{PROFILE, Refuted};
use crate::engine::method::Finder;
use crate::model::Result;
use crate::problem::Problem;
use crate::problem::armies::Armies;
use crate::runtime::Run;

/// Starts the search, if the problem has this form.
pub(super) fn finder<'a>(problem: &'a Problem, run: &Run) -> Result<Box<dyn Finder + 'a>> {
    let armies = Armies::of(problem, run)?.ok_or_else(|| PROFILE.unsuited(PROFILE.refusal))?;
    if !bounds::have_enough_lines(&armies) {
        return Ok(Box::new(Refuted));
    }
    let grid = Grid::new(&armies)
        .ok_or_else(|| PROFILE.unsuited("the board has more than 64 lines in one direction"))?;
    Ok(Box::new(Search::new(problem, armies, grid, run)?))
}
