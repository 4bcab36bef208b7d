//! A cover by a few queens: choose the ranks and files that stay empty, before any square.
//!
//! Where an empty rank crosses an empty file, only a diagonal can cover. Crossings that share no
//! diagonal need one each, and k pieces have 2k, so a matching refutes nearly every choice of lines.
//! It applies where each clause is met by just the choices on the four lines through some square, on a
//! flat board or a square torus.

mod crossings;
mod matching;
mod pieces;
mod search;

use self::crossings::Crossings;
use self::search::Search;
use super::line_search::LINES;
use super::method::{Method, Refuted, Started};
use super::offer::{Bid, Offer};
use crate::model::Result;
use crate::problem::Problem;
use crate::runtime::{Run, Work};

/// The diagonals of such a board fit a word.
const LONGEST_SIDE: usize = 32;
/// The squares where the lines of so many pieces cross fit two words.
const MOST_PIECES: u32 = 11;
/// What it says past these limits.
const TOO_LARGE: &str = "it covers up to 32x32, with up to 11 pieces";

pub(super) const METHOD: Method = Method { find: Some(find), ..LINES };

fn find<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Started<'a>> {
    let members = problem.clauses.iter().map(Vec::len).sum::<usize>() as Work;
    Ok(Offer::price(50_000 + 20 * members, || start(problem, run)))
}

fn start<'a>(problem: &'a Problem, run: &Run) -> Result<Started<'a>> {
    let mut board = Crossings::of(problem, run)?.ok_or_else(|| METHOD.refused())?;
    if board.has_too_few_pieces() {
        return Ok(Box::new(Refuted));
    }
    // Where the amount is a range, a solution may lie in the part that is within the limit.
    let is_complete = board.most <= MOST_PIECES;
    board.most = board.most.min(MOST_PIECES);
    let has_none = board.least > board.most || board.has_too_few_pieces();
    if has_none || board.ranks.max(board.files) > LONGEST_SIDE {
        return Err(METHOD.unsuited(TOO_LARGE));
    }
    Ok(Box::new(Search::new(problem, board, is_complete, run)?))
}
