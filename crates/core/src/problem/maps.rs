//! Maps of the squares and kinds, and whether one takes a puzzle onto itself, which is found by trying.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::PlacedPiece;
use super::attacks::Attacks;
use crate::model::{
    Amount, Board, Group, GroupOrigin, Kind, Line, Mode, Puzzle, Result, Square, Transform,
};
use crate::runtime::Run;

/// A transform of the board, with the kind that each kind becomes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Map {
    pub(super) transform: Transform,
    pub(super) kinds: Arc<[usize]>,
}

impl Map {
    /// One that leaves the kinds as they are.
    pub(super) fn of_board(transform: Transform, puzzle: &Puzzle) -> Self {
        Self { transform, kinds: (0..puzzle.kinds().len()).collect() }
    }

    pub(super) fn image(&self, board: &Board, piece: PlacedPiece) -> PlacedPiece {
        PlacedPiece {
            kind: self.kinds[piece.kind],
            square: board.image(self.transform, piece.square),
        }
    }

    /// This map and then another.
    pub(super) fn then(&self, next: &Self, board: &Board) -> Self {
        Self {
            transform: board.composed(self.transform, next.transform),
            kinds: self.kinds.iter().map(|&kind| next.kinds[kind]).collect(),
        }
    }

    /// Whether it takes the puzzle onto itself.
    pub(super) fn keeps(&self, puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<bool> {
        let board = puzzle.board();
        Ok(self.keeps_kinds(puzzle)
            && board.is_kept_by(self.transform)
            && puzzle.rules().are_kept_by(self.transform, board)
            && self.keeps_groups(puzzle)
            && self.keeps_attacks(board, attacks, run)?
            && (!puzzle.blocks() || self.keeps_lines(puzzle, run)?))
    }

    /// Their amounts, their givens, their squares, and who may attack whom.
    fn keeps_kinds(&self, puzzle: &Puzzle) -> bool {
        let (kinds, to) = (puzzle.kinds(), |square| puzzle.board().image(self.transform, square));
        let keeps_givens = |(kind, &image): (&Kind, &usize)| {
            kind.given.iter().all(|&square| kinds[image].given.binary_search(&to(square)).is_ok())
                && puzzle.rules().only(kind.name()).is_none_or(|only| {
                    let other = puzzle.rules().only(kinds[image].name());
                    other.is_none_or(|other| {
                        only.iter().all(|&at| other.binary_search(&to(at)).is_ok())
                    })
                })
        };
        let keeps_role = |kind: usize| {
            let may =
                |a, b| puzzle.may_attack(a, b) == puzzle.may_attack(self.kinds[a], self.kinds[b]);
            role(puzzle, &kinds[kind]) == role(puzzle, &kinds[self.kinds[kind]])
                && (0..kinds.len()).all(|other| may(kind, other) && may(other, kind))
        };
        kinds.iter().zip(&*self.kinds).all(keeps_givens)
            && (0..kinds.len()).all(|kind| self.kinds[kind] == kind || keeps_role(kind))
    }

    /// Whether it takes each group to one with the same rule.
    fn keeps_groups(&self, puzzle: &Puzzle) -> bool {
        let (board, rules) = (puzzle.board(), puzzle.rules());
        let is_uniform = rules.divisions().all(|(_, amounts)| amounts.len() == 1);
        if is_uniform
            && rules.per_diagonal.is_none()
            && rules.groups.is_empty()
            && rules.clues.is_empty()
        {
            let binding = |amounts: &[Amount], squares: u32| {
                amounts
                    .first()
                    .map(|it| it.numbers())
                    .filter(|it| *it.start() > 0 || *it.end() < u64::from(squares))
            };
            let (ranks, files) =
                (binding(&rules.per_rank, board.width()), binding(&rules.per_file, board.height()));
            return !self.transform.transposes() || ranks == files;
        }
        // Every map of a flat board takes straight lines to straight lines.
        let groups = puzzle
            .groups()
            .into_iter()
            .filter(|it| it.origin != GroupOrigin::Line)
            .chain(puzzle.complements().into_iter().map(|it| it.rest))
            .collect_vec();
        let under = |map: &Self| {
            let image = |group: &Group| {
                let squares = group.squares().iter().map(|&at| board.image(map.transform, at));
                let kinds = group.counted(puzzle).into_iter().map(|kind| map.kinds[kind]);
                (squares.sorted().collect_vec(), kinds.sorted().collect_vec(), group.numbers())
            };
            let binding = groups.iter().filter(|group| group.binds());
            binding.map(image).collect::<HashSet<_>>()
        };
        under(self) == under(&Self::of_board(Transform::default(), puzzle))
    }

    fn keeps_attacks(&self, board: &Board, attacks: &Attacks, run: &Run) -> Result<bool> {
        let to = board
            .all_squares()
            .map(|at| board.index(board.image(self.transform, at)))
            .collect_vec();
        for (kind, from) in iproduct!(0..attacks.len(), 0..to.len()) {
            if from % 64 == 0 {
                run.check()?;
            }
            let image = attacks[self.kinds[kind]].row(to[from]);
            if !attacks[kind].row(from).ones().all(|target| image.contains(to[target])) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether it takes the lines of each piece to those of its image.
    fn keeps_lines(&self, puzzle: &Puzzle, run: &Run) -> Result<bool> {
        let (board, kinds) = (puzzle.board(), puzzle.kinds());
        let to = |at| if board.contains(at) { board.image(self.transform, at) } else { at };
        let moved = |kind: &Kind, from, to: &dyn Fn(Square) -> Square| {
            // On a small board a rider may be no more than a leaper.
            let leaps = || kind.targets(board, from).map(|at| Line::ride([at])).collect();
            let lines = kind.lines(board, from).unwrap_or_else(leaps);
            let lines = lines.into_iter().filter(|line| {
                line.squares.len() > usize::from(matches!(line.mode, Mode::Hop | Mode::Cannon))
            });
            let moved = |Line { mode, squares }| Line {
                mode,
                squares: squares.into_iter().map(to).collect(),
            };
            lines.map(moved).sorted().dedup().collect_vec()
        };
        for (from, kind) in iproduct!(board.squares(), 0..kinds.len()) {
            run.check()?;
            if moved(&kinds[kind], from, &to) != moved(&kinds[self.kinds[kind]], to(from), &|at| at)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// What two kinds must share to change places.
pub(super) fn role(puzzle: &Puzzle, kind: &Kind) -> impl Eq + std::hash::Hash + use<> {
    let Kind { amount, given, is_blocker, piece: _, symbol: _, is_crowned: _ } = kind;
    let rules = puzzle.rules();
    let is_sought = puzzle.open_amount().filter(|_| puzzle.has_optimum()) == Some(*amount);
    let name = kind.name();
    let counts = [rules.attacks_of(name), rules.attacked_by_of(name)];
    let is_unbound = *is_blocker && rules.counts_attacks();
    let squares = rules.only(name).map_or(puzzle.board().area(), |only| only.len() as u64);
    let by_name = (counts, squares, rules.value(name));
    (amount.numbers(), is_sought, rules.equal && amount.is_open(), given.len(), is_unbound, by_name)
}
