//! Min-conflicts: all the pieces stand from the start, and one that is in conflict keeps moving to a better square.
//!
//! It never takes a piece back, and so keeps no record of what it has tried. It is quick on large boards, but it
//! cannot show that there is no solution.

use fastrand::Rng;
use itertools::Itertools;

use super::board::Board;
use super::domains::domains;
use super::order::Scope;
use crate::problem::Choice;
use crate::runtime::pick;

/// It starts afresh after so many moves, and so many more for each piece, that set no new record. On 8 to 200 queens
/// a search that is not stuck ends well within that.
const PATIENCE: (usize, usize) = (30, 4);
/// It gives up after so many starts.
const MOST_STARTS: usize = 200;

/// One thing that it does.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// All the pieces are put on random squares, for the first time or again.
    Start {
        is_first: bool,
    },
    /// A piece moves, or stays where no square is as good. The numbers are its conflicts before and after.
    Move {
        from: Choice,
        to: Choice,
        conflicts: [u32; 2],
    },
    Solution,
}

pub(super) struct MinConflicts {
    pub(super) board: Board,
    /// The squares that pieces may move among. Queens each have a file.
    domains: Vec<Vec<Choice>>,
    /// Each piece that is no given, with its domain.
    pieces: Vec<(Choice, usize)>,
    /// For each choice, the standing pieces that clash with it or stand on it.
    clashes: Vec<u32>,
    /// For each requirement, the standing pieces that it counts.
    held: Vec<u64>,
    random: Rng,
    starts: usize,
    /// The fewest conflicts since the last start, and the moves since then.
    record: (u32, usize),
    is_over: bool,
}

impl Iterator for MinConflicts {
    type Item = Turn;

    fn next(&mut self) -> Option<Turn> {
        if self.is_over {
            return None;
        }
        if self.starts == 0 || self.record.1 > PATIENCE.0 + PATIENCE.1 * self.pieces.len() {
            let start = (self.starts < MOST_STARTS).then(|| self.start()).flatten();
            self.is_over = start.is_none();
            return start;
        }
        let in_conflict = self.in_conflict();
        let number = in_conflict.len() as u32;
        self.record =
            if number < self.record.0 { (number, 0) } else { (self.record.0, self.record.1 + 1) };
        self.is_over = in_conflict.is_empty();
        Some(
            pick(&mut self.random, &in_conflict)
                .map_or(Turn::Solution, |&piece| self.repair(piece)),
        )
    }
}

impl MinConflicts {
    /// Fails with the reason unless a placement without a conflict is sure to be a solution.
    pub(super) fn new(board: Board, seed: u64) -> Result<Self, &'static str> {
        let (domains, numbers): (Vec<_>, Vec<_>) = domains(&board)?.into_iter().unzip();
        let pieces = numbers
            .into_iter()
            .enumerate()
            .flat_map(|(domain, number)| vec![(0, domain); number])
            .collect_vec();
        let is_over = board.is_impossible || pieces.len() > domains.iter().map(Vec::len).sum();
        let (clashes, held) =
            (vec![0; board.compiled.problem.choices()], vec![0; board.order.requirements.len()]);
        Ok(Self {
            board,
            domains,
            pieces,
            clashes,
            held,
            random: Rng::with_seed(seed),
            starts: 0,
            record: (0, 0),
            is_over,
        })
    }

    /// Moves a piece to the square with the fewest conflicts. Of equally good squares it takes one at random, but rather
    /// not the one where the piece stands.
    fn repair(&mut self, piece: usize) -> Turn {
        let (from, domain) = self.pieces[piece];
        let best = self
            .free(domain, &self.pieces)
            .into_iter()
            .min_set_by_key(|&to| self.conflicts(to, Some(from)));
        let before = self.conflicts(from, Some(from));
        let to = pick(&mut self.random, &best)
            .copied()
            .filter(|&to| self.conflicts(to, Some(from)) <= before)
            .unwrap_or(from);
        let conflicts = [before, self.conflicts(to, Some(from))];
        self.count(from, -1);
        self.count(to, 1);
        self.pieces[piece].0 = to;
        Turn::Move { from, to, conflicts }
    }

    /// The givens, and the other pieces once they stand.
    pub(super) fn standing(&self) -> impl Iterator<Item = Choice> {
        let placed = self.pieces.iter().filter(|_| self.starts > 0);
        self.board.order.givens.iter().copied().chain(placed.map(|piece| piece.0))
    }

    /// The conflicts that a piece would have on a square, if it came `from` where it stands. Each piece that it clashes
    /// with is one, and so is each piece too many in a group.
    fn conflicts(&self, choice: Choice, from: Option<Choice>) -> u32 {
        let order = &self.board.order;
        let with_itself = from.is_some_and(|from| {
            from == choice || self.board.compiled.problem.clashes(from).contains(choice)
        });
        let excess = |&it: &usize| {
            let others = self.held[it]
                - u64::from(from.is_some_and(|from| order.counted_by[from].contains(&it)));
            (others + 1).saturating_sub(*order.requirements[it].wanted.end()) as u32
        };
        let groups = order.counted_by[choice]
            .iter()
            .filter(|&&it| order.requirements[it].scope != Scope::Kinds);
        self.clashes[choice] - u32::from(with_itself) + groups.map(excess).sum::<u32>()
    }

    /// For each square of a domain, the conflicts that its piece would have there. Where several pieces share a domain,
    /// only the squares that they stand on take account of that.
    pub(super) fn conflicts_everywhere(&self) -> impl Iterator<Item = (Choice, u32)> {
        self.domains.iter().enumerate().flat_map(move |(number, domain)| {
            let own = self.pieces.iter().filter(|it| it.1 == number).map(|it| it.0).collect_vec();
            let from = move |choice: Choice| {
                own.iter().copied().find(|&it| own.len() == 1 || it == choice)
            };
            domain.iter().map(move |&choice| (choice, self.conflicts(choice, from(choice))))
        })
    }

    /// The pieces that have a conflict, by their places.
    pub(super) fn in_conflict(&self) -> Vec<usize> {
        self.pieces
            .iter()
            .positions(|&(choice, _)| self.conflicts(choice, Some(choice)) > 0)
            .collect()
    }

    fn count(&mut self, choice: Choice, change: i32) {
        let rivals = self.board.compiled.problem.clashes(choice).ones().filter(|&it| it != choice);
        rivals
            .chain([choice])
            .for_each(|it| self.clashes[it] = self.clashes[it].wrapping_add_signed(change));
        for &it in &self.board.order.counted_by[choice] {
            self.held[it] = self.held[it].wrapping_add_signed(change.into());
        }
    }

    /// The squares of a domain on which no other piece stands.
    fn free(&self, domain: usize, others: &[(Choice, usize)]) -> Vec<Choice> {
        let taken =
            others.iter().map(|piece| piece.0).chain(self.board.order.givens.iter().copied());
        let taken =
            taken.map(|choice| self.board.piece(choice).square).sorted_unstable().collect_vec();
        let is_free =
            |&choice: &Choice| taken.binary_search(&self.board.piece(choice).square).is_err();
        self.domains[domain].iter().copied().filter(is_free).collect()
    }

    fn start(&mut self) -> Option<Turn> {
        self.clashes.fill(0);
        self.held.fill(0);
        for piece in 0..self.pieces.len() {
            let free = self.free(self.pieces[piece].1, &self.pieces[..piece]);
            self.pieces[piece].0 = *pick(&mut self.random, &free)?;
        }
        (self.starts, self.record) = (self.starts + 1, (u32::MAX, 0));
        self.standing().collect_vec().into_iter().for_each(|choice| self.count(choice, 1));
        Some(Turn::Start { is_first: self.starts == 1 })
    }
}
