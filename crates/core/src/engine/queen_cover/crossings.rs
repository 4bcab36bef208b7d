//! Recognising a cover by queens in a problem, whatever the pieces are called.

use itertools::{Itertools, iproduct};

use crate::engine::line_search::from_the_ends;
use crate::model::Result;
use crate::problem::{Choice, Problem};
use crate::runtime::{Lease, Run};

/// Where a rank crosses a file.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossing {
    /// Its two diagonals, each numbered among those of its direction.
    pub(super) diagonals: [usize; 2],
    /// The place in [`Crossings::choices`] of the open choice that stands here.
    pub(super) choice: Option<usize>,
    /// Whether one of its lines must have a piece.
    pub(super) is_target: bool,
}

/// The board. Its ranks and files are numbered from the edges inwards.
pub(super) struct Crossings {
    pub(super) ranks: usize,
    pub(super) files: usize,
    pub(super) is_wrapped: bool,
    /// Rank by rank.
    crossings: Vec<Crossing>,
    /// The open choices.
    pub(super) choices: Vec<Choice>,
    /// How many of them a solution has.
    pub(super) least: u32,
    pub(super) most: u32,
    _lease: Lease,
}

impl Crossings {
    /// The board of a problem, if it has that form.
    pub(super) fn of(problem: &Problem, run: &Run) -> Result<Option<Self>> {
        for is_wrapped in [false, true] {
            if let Some(mut board) = Self::without_targets(problem, is_wrapped, run)?
                && board.mark_targets(&problem.clauses, run)?
            {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    /// `None` unless the problem has one amount, and at most one open choice on a square.
    fn without_targets(problem: &Problem, is_wrapped: bool, run: &Run) -> Result<Option<Self>> {
        let choices = problem.open.ones().collect_vec();
        let [cardinality] = &problem.cardinalities[..] else { return Ok(None) };
        let squares = (0..problem.choices()).flat_map(|c| problem.pieces(c)).map(|p| p.square);
        let (ranks, files) = squares.fold((0, 0), |(ranks, files), square| {
            (ranks.max(square.rank() as usize + 1), files.max(square.file() as usize + 1))
        });
        if cardinality.members.len() != choices.len() || is_wrapped && ranks != files {
            return Ok(None);
        }
        let _lease = run.memory().lease(200 * ranks * files)?;
        let period = if is_wrapped { ranks } else { ranks + files };
        let crossing = |(rank, file): (usize, usize)| Crossing {
            diagonals: [(file + rank) % period, (file + ranks - 1 - rank) % period],
            ..Crossing::default()
        };
        let [rank_order, file_order] = [ranks, files].map(|n| from_the_ends(n).collect_vec());
        let mut crossings =
            iproduct!(rank_order.clone(), file_order.clone()).map(crossing).collect_vec();
        let [rank_places, file_places] = [rank_order, file_order]
            .map(|order| (0..order.len()).sorted_by_key(|&place| order[place]).collect_vec());
        for (place, &choice) in choices.iter().enumerate() {
            let square = problem.pieces(choice)[0].square;
            let at =
                files * rank_places[square.rank() as usize] + file_places[square.file() as usize];
            if crossings[at].choice.replace(place).is_some() {
                return Ok(None);
            }
        }
        let (least, most) = (cardinality.least, cardinality.most);
        Ok(Some(Self { ranks, files, is_wrapped, crossings, choices, least, most, _lease }))
    }

    /// Finds the square of each clause. False if one has none.
    fn mark_targets(&mut self, clauses: &[Vec<Choice>], run: &Run) -> Result<bool> {
        let lines = self.lines();
        let mut square_of = vec![0; self.choices.last().map_or(0, |last| last + 1)];
        for (square, crossing) in self.crossings.iter().enumerate() {
            crossing.choice.iter().for_each(|&place| square_of[self.choices[place]] = square);
        }
        for clause in clauses {
            run.check()?;
            let squares = || clause.iter().map(|&choice| square_of[choice]);
            let is_its_square = |&square: &usize| {
                let own = self.lines_through(square);
                let is_aligned =
                    |other| self.lines_through(other).iter().zip(own).any(|(&a, b)| a == b);
                let aligned = || (0..4).flat_map(|family| &lines[family][own[family]]);
                !self.crossings[square].is_target
                    && squares().all(is_aligned)
                    && aligned().all(|&place| clause.binary_search(&self.choices[place]).is_ok())
            };
            // The square is most often one of the clause's own.
            match squares().chain(0..self.crossings.len()).find(is_its_square) {
                Some(square) => self.crossings[square].is_target = true,
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// The rank, the file and the diagonals of a crossing.
    fn lines_through(&self, square: usize) -> [usize; 4] {
        let [first, second] = self.crossings[square].diagonals;
        [square / self.files, square % self.files, first, second]
    }

    /// For the ranks, the files and either direction of diagonals, the open choices on each line.
    pub(super) fn lines(&self) -> [Vec<Vec<usize>>; 4] {
        let diagonals = self.ranks + self.files;
        let mut lines = [self.ranks, self.files, diagonals, diagonals].map(|n| vec![Vec::new(); n]);
        for (square, crossing) in self.crossings.iter().enumerate() {
            for (family, line) in lines.iter_mut().zip(self.lines_through(square)) {
                family[line].extend(crossing.choice);
            }
        }
        lines
    }

    #[inline(always)]
    pub(super) fn at(&self, rank: usize, file: usize) -> &Crossing {
        &self.crossings[self.files * rank + file]
    }

    /// The bound of Raghavan and Venkatesan. On a whole flat board, the crossings of the empty ranks
    /// and files have a rim, of which a diagonal has at most two squares, and a piece four.
    pub(super) fn has_too_few_pieces(&self) -> bool {
        let pieces = self.most as usize;
        let [ranks, files] = [self.ranks, self.files].map(|lines| lines.saturating_sub(pieces));
        let is_whole = !self.is_wrapped && self.crossings.iter().all(|crossing| crossing.is_target);
        is_whole && ranks.min(files) >= 2 && 2 * (ranks + files) - 4 > 4 * pieces
    }
}
