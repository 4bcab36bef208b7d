//! Recognises n queens in a problem, whatever the pieces are called.

use crate::engine::method::{Method, Plan};
use crate::engine::offer::{Basis, Offer};
use crate::model::{Axis, Result, Square};
use crate::problem::{Choice, Problem};
use crate::runtime::Work;
use crate::runtime::jobs::Jobs;

/// A problem that is n queens on an n by n board.
pub(super) struct Ranks {
    /// For each rank, the files that its queen may use.
    pub(super) open: Vec<u32>,
    /// The choices that are open or taken, with their squares.
    pub(super) squares: Vec<(Choice, Square)>,
    givens: usize,
}

/// What a kernel was timed at, on one thread with AVX2.
pub(super) struct Times {
    /// The milliseconds for 16 to 20 queens. Fewer are taken to cost as much as 16.
    pub(super) milliseconds: [f64; 5],
    /// The factor for each further queen.
    pub(super) growth: f64,
    /// The factor for each given. The first also costs the symmetry.
    pub(super) given: f64,
}

impl Times {
    /// About what the kernel costs.
    pub(super) fn price(&self, ranks: &Ranks, factor: f64) -> Work {
        let beyond = ranks.open.len().saturating_sub(16);
        let bare =
            self.milliseconds[beyond.min(4)] * self.growth.powi(beyond.saturating_sub(4) as i32);
        let givens = match ranks.givens {
            0 => 1.0,
            givens => 6.0 * self.given.powi(givens as i32),
        };
        (1e6 * factor * bare * givens) as Work
    }
}

/// How many pieces the problem places, if it asks for nothing else.
fn side(problem: &Problem) -> Option<usize> {
    let missing = match &problem.cardinalities[..] {
        [] if problem.open.is_clear() => 0,
        [all] if all.is_exact() && all.choices().eq(problem.open.ones()) => all.least,
        _ => return None,
    };
    Some(problem.taken.len() + missing as usize)
}

impl Ranks {
    pub(super) fn of(problem: &Problem, widest: usize, method: &Method) -> Result<Self> {
        let side = side(problem).filter(|side| (1..=widest).contains(side));
        side.and_then(|side| Self::recognise(problem, side)).ok_or_else(|| method.refused())
    }

    fn recognise(problem: &Problem, side: usize) -> Option<Self> {
        let square = |choice| match problem.pieces(choice) {
            [piece]
                if piece.square.is_planar()
                    && piece.square.file().max(piece.square.rank()) < side as u32 =>
            {
                Some((choice, piece.square))
            }
            _ => None,
        };
        let choices = problem.open.ones().chain(problem.taken.iter().copied());
        let squares: Vec<_> = choices.map(square).collect::<Option<_>>()?;
        let as_queens = squares.iter().enumerate().all(|(place, &(a, from))| {
            let clashes = problem.clashes(a);
            squares[..place]
                .iter()
                .all(|&(b, to)| from != to && clashes.contains(b) == Axis::any_joins(from, to))
        });
        let mut ranks = vec![0; side];
        squares.iter().for_each(|(_, square)| ranks[square.rank() as usize] |= 1 << square.file());
        as_queens.then_some(Self { open: ranks, squares, givens: problem.taken.len() })
    }

    /// The offer of a kernel. Many givens or holes help a search more than they help a kernel, so only
    /// on a bare board has it no rival.
    pub(super) fn offer<'a>(
        self,
        price: Work,
        cut: impl FnOnce(Self) -> Result<Box<dyn Jobs>> + Send + 'a,
    ) -> Offer<'a, Plan> {
        let is_bare = self.open.iter().all(|files| files.count_ones() as usize == self.open.len());
        let basis = if is_bare { Basis::Unrivalled } else { Basis::Estimate };
        Offer::Price(price, basis, Box::new(|| cut(self).map(Plan::Jobs)))
    }
}
